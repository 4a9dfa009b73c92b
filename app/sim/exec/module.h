// A loaded PTX file, and what a launch needs to know of one of its kernels.
#pragma once

#include "sim/exec/memory.h"
#include "sim/ptx/code.h"

typedef struct {
    const char *name; // mangled; NULL if the kernel has no array in this window
    uint32_t offset;  // in the block's shared memory
    uint32_t bytes;
} SharedArray;

struct Kernel {
    const Module *module;
    const Routine *routine;
    // The rest covers every function that it can reach.
    SharedArray shared[SHARED_WINDOW_COUNT];
    uint32_t static_shared_bytes;
    uint32_t scratch_bytes;
    bool asserts;
    bool ordered, has_atomics;
    unsigned spread_axes;
    Reach reach;
    const char *too_much; // what it has more of than the simulator can hold, or NULL
};

struct Module {
    Source source;
    uint64_t *addresses;            // of each variable
    const Allocation **allocations; // of each variable; NULL unless it is global or constant
    Routine *routines;              // of each function, decoded when a kernel first needs it
    Kernel **kernels;               // likewise
    Module *earlier;                // the one loaded before it
};
