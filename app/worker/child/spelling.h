// What a line of the learner's source calls the memory that it allocates.
#pragma once

#include "base/mem.h"

// Adds a name for each allocation in the statements that start on the line, in order: `d_a` for
// `CHECK(cudaMalloc((void **)&d_a, n))` or for `thrust::device_vector<int> d_a(n)`. It adds none if
// it cannot tell them all, or if a condition may choose among them.
void spelling_of_pointers(const char *text, int line, Strings *names);
