// A program of the learner's own, in the form of a lesson, so that knobs can drive it.
//
// Its knobs are the block and the grid of one kernel, and a choice of kernel if it has several. A
// block of all zeros is the program's own. A grid on auto keeps the program's number of threads.
#pragma once

#include "course/setup.h"

typedef struct {
    char *name;        // "" until a launch has been seen
    Shape grid, block; // of its first launch, as the program wrote it; all zeros if unknown
} OwnKernel;

struct Own {
    Request program;
    LIST(OwnKernel) kernels; // at least one
};

// Takes over the request. An override in it gives the first positions of the knobs.
Lesson *own_open(Request *program, Setup *setup);
void own_free(Own *own);

// Takes over a request with newer sources.
void own_replace(Lesson *lesson, Request *program);
// A short text that changes whenever a source does. The caller frees it.
char *own_version(const Lesson *lesson);
// Learns the kernels from a run, keeping the setup's choice. False if that kernel is gone: then the
// setup is the default.
bool own_learn(Lesson *lesson, const Report *report, Setup *setup);

const OwnKernel *own_kernel(const Lesson *lesson, const Setup *setup);
bool own_is_overridden(const Setup *setup);

// What setup.h's functions of these names do for such a lesson.
Shape own_grid(const Lesson *lesson, const Setup *setup);
char *own_arithmetic(const Lesson *lesson, const Setup *setup);
void own_request(const Lesson *lesson, const Setup *setup, Request *request);
