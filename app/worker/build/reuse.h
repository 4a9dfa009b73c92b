// A quick build for the simulator: when only device code differs from an earlier build's, that
// one's shared object serves again, and nvcc makes only the PTX and ptxas's report.
//
// The sources' outlines (see outline.h) find the earlier build. What nvcc makes then confirms it:
// the host code must be the same after preprocessing, and so must the stubs that register and
// launch the kernels. Otherwise there is a whole build.
#pragma once

#include <stdbool.h>

#include "worker/build/nvcc.h"

// Adds to a whole build what a later one needs in order to reuse it.
bool reuse_offer(const Order *order, const Scratch *scratch, const char *folder, Error *error);

typedef enum {
    REUSE_DONE,       // `folder` is as compile_into leaves it, but the machine code is out of date
    REUSE_IMPOSSIBLE, // it is still empty
    REUSE_FAILED,     // the machine is at fault, or the session was cancelled
} Reuse;

// The folder of the build to reuse, which the caller frees, or NULL. `places` are folders of
// builds; the first holds those that came with the tutor.
char *reuse_find(const Order *order, const Strings *places);
// `prelude` is a folder that prelude_into has filled, or NULL.
Reuse reuse_into(const Order *order, const char *base, const char *prelude, const char *folder,
                 Error *error);
