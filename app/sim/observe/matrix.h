// What the tensor-core instructions tell their observers, beside their ordinary accesses.
#pragma once

#include "sim/observe/events.h"

static inline void observe_product(Warp *warp, const Op *op, uint64_t multiply_adds) {
    observe_counters(warp, op)->tensor_operations += 2 * multiply_adds;
}

// Only these lanes reach an instruction that needs all 32. It stops the kernel.
noreturn void observe_partial_warp(Warp *warp, const Op *op, Mask lanes);
