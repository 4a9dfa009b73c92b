// Which line of the learner's host code is running, from the stack and the build's debug
// information.
#pragma once

#include "report/request.h"
#include "sim/sim.h"
#include "worker/child/events.h"

// Starts on the library that was built from the request's sources. Call it before loading that,
// since its constructors may use CUDA. The request must outlive lines_close.
void lines_open(const char *path, const Request *request);
void lines_close(void);

// The innermost line on this thread's stack that is in one of the sources. It also works in a
// signal handler.
Place lines_here(void);
// The line that made the call which returns to this address.
Place lines_of_caller(const void *address);

// How the place's line uses the word.
Mention lines_mention(Place place, const char *word);

// What the place's line calls the memory that it allocates now, or NULL. A line with several
// allocations gives their names in turn. The name lasts until lines_close.
const char *lines_next_pointer(Place place);
