// Which line of the learner's host code is running, from the stack and the build's debug
// information.
#pragma once

#include "report/request.h"
#include "worker/child/events.h"

// Starts on a loaded library, built from the request's sources. Both must outlive lines_close.
void lines_open(void *library, const char *path, const Request *request);
void lines_close(void);

// The innermost line on this thread's stack that is in one of the sources. `fault` is NULL, or in a
// signal handler the address of the instruction that was interrupted.
Place lines_here(const void *fault);

// What the place's line calls the memory that it allocates now, or NULL. A line with several
// allocations gives their names in turn. The name lasts until lines_close.
const char *lines_next_pointer(Place place);
