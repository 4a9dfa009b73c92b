// A whole file of code, with remarks under its lines.
#pragma once

#include "text/text.h"

typedef struct {
    int line;    // from 1
    Style style; // of the mark that points at the line
    Line words;
} Remark;

typedef LIST(Remark) Remarks;

// Adds a remark, and gives its words to be filled in.
Line *remarks_add(Remarks *remarks, int line, Style style);
// Appends the code as a lesson shows it. Each line's origin is its line in the code.
void remarks_layout(const Remarks *remarks, const char *code, int width, Text *out);
void remarks_free(Remarks *remarks);
