// Tracing of programs that are built with `--default-stream per-thread`; see sim/twins.h.
#pragma once

#include "sim/twins.h"

#include "base/mem.h"

// REAL, for the call that is being traced: the runtime's twin if the program called the twin.
#define FORWARD(name) ((__typeof__(&(name)))twins_function(#name))
NEVER_NULL void *twins_function(const char *name);

// The stream that the handle stands for in the call that is being traced.
cudaStream_t twins_stream(cudaStream_t stream);
