// The host side of a program, boiled down so that two builds can be compared.
#pragma once

#include <jansson.h>
#include <stdbool.h>

#include "worker/build/nvcc.h"

// From the sources: a name for all that decides the shared object, but for the numbers of its lines
// and its machine code for the GPU. `lines` gets an array for each source, with the number of each
// of its host lines. The caller frees the key. NULL if the two sides cannot be told apart.
char *host_key(const Order *order, json_t *lines);

// From what nvcc made of them: a name for the preprocessed host code and the kernels' stubs. nvcc
// works a mark into the names of what is local to a file, and each run has another: `marks` gets
// them. The caller frees the name.
char *host_fingerprint(const Scratch *scratch, json_t *marks);
