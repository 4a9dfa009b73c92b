// What the host's compiler gets to see of a CUDA source: the text without comments, blank lines,
// and the bodies of kernels and of functions that are only __device__.
//
// Two sources with the same outline have the same host code, though perhaps on other lines. A body
// is left in whenever there is doubt: in a lambda or a macro's argument, with a deduced return
// type, or with a directive whose effect could reach outside it.
#pragma once

#include "base/buffer.h"
#include "base/mem.h"

// What is known of a program's macros. Outlining a source adds those that it defines.
typedef struct {
    Strings telling; // they give the line that they stand on, which then is part of the outline
    Strings hosting; // they give __host__
} Macros;

typedef struct {
    Buffer text;
    LIST(int) lines; // where each line of the text is in the source
} Outline;

Macros macros_new(void);
void macros_free(Macros *macros);

Outline outline_make(const char *source, Macros *macros);
void outline_free(Outline *outline);
