// A learner's own program as a request.
#pragma once

#include <stdbool.h>

#include "base/error.h"
#include "report/request.h"

// Adds the files at `paths`, and the headers that they include from their own folders and from the
// request's include folders, so that the request can be built on another machine.
bool program_request(Request *request, const Strings *paths, Error *error);

// Gives every launch of a kernel (NULL for the first that is launched) another grid or block, in
// place of any earlier choice for it. A block of all zeros stays as the program has it. A grid of
// all zeros follows the block, so that the launch keeps its number of threads.
void program_override(Request *request, const char *kernel, Shape grid, Shape block);
