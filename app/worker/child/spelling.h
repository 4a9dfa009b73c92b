// What the text of a line of the learner's source shows: the names of pointers, and which results
// are dropped.
#pragma once

#include "base/mem.h"
#include "sim/sim.h"

// Adds a name for each allocation in the statements that start on the line, in order: `d_a` for
// `CHECK(cudaMalloc((void **)&d_a, n))` or for `thrust::device_vector<int> d_a(n)`. It adds none if
// it cannot tell them all, or if a condition may choose among them.
void spelling_of_pointers(const char *text, int line, Strings *names);

// How the line uses the word, comments and strings apart.
Mention spelling_mention(const char *text, int line, const char *word);
