// On a GPU, other threads run on for a moment after one fails an assertion, and all that fail one
// print their line. This gives those lines.
#pragma once

#include "sim/exec/machine.h"

enum {
    AFTERMATH_BLOCKS = 32 // so many blocks of a kernel with assertions go to one worker together
};

// For a worker that has escaped from an assertion. Runs the rest of the faulty block's warps as far
// as their next barrier, and then the blocks up to `end`, which nobody else may have started. Adds
// to the worker's errors, and leaves its fault and findings as they were.
void aftermath_run(Worker *worker, uint64_t end);
