// What allocate.c and the stream-ordered allocator in pool.c need of each other.
#pragma once

#include "sim/runtime/context.h"

// Device memory on this device.
cudaError_t allocate_on(Context *context, void **pointer, uint64_t bytes);
// The memory is being freed. If a pool lent it, its accounts follow.
void pools_take_back(const void *pointer);
