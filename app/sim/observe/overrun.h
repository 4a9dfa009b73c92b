// Why an index left its array, as far as the launch shows it, and what a GPU would make of that.
#pragma once

#include "sim/observe/events.h"

// The stray's offset from the first byte of its array, and that array's size.
int64_t overrun_offset(const Stray *stray);
uint64_t overrun_array_bytes(const Stray *stray);

// Adds the likeliest cause, and its cure. `element` is the size of one, in bytes.
void overrun_add_cause(Buffer *message, const Warp *warp, const Stray *stray, unsigned element);
const char *overrun_on_gpu(const Warp *warp, const Stray *stray);
