// The calls of a program that was built with `--default-stream per-thread`; see sim/twins.h.
#pragma once

#include <stdbool.h>

// Whether the null stream is the thread's own in the running call.
bool twins_per_thread(void);
