// A whole build. It leaves a folder that holds:
//
//     log.txt      what the compiler said, ptxas's report on each kernel included
//     lab.so       the code, with the CUDA runtime's functions left undefined; only on success
//     N.ptx        the PTX of each .cu file, numbered from 0 in the order that they were linked;
//                  for files that share device code, all of it in one
//     flags.txt    the flags that the code turned out to need, if any; see remedies.h
//     outside.txt  the headers that it took from this machine; see outside.h
//     host-KEY     what a later build needs to reuse lab.so; see reuse.h
#pragma once

#include <stdbool.h>

#include "worker/build/nvcc.h"

#define BUILD_LOG "log.txt"
#define BUILD_DRAFT "draft-" // how the name of a folder starts while it is being filled

// Fills `folder`, which exists. A mistake in the code is a success without lab.so; false means that
// the machine is at fault, or that the session was cancelled.
bool compile_into(const Order *order, const char *folder, Error *error);

// Compiles an empty kernel, to see that nvcc and the host compiler work together.
bool compile_trial(Session *session, const Toolkit *toolkit, Error *error);
