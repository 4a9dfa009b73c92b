// What a tensor core computes.
#pragma once

#include "sim/exec/vector.h"
#include "sim/ptx/fragment.h"

// The registers of a product's four fragments.
typedef struct {
    uint64_t rows[MATRIX_COUNT * MAX_FRAGMENT_REGISTERS][WARP_LANES];
} Staging;

// Fills in the registers of d. `target` is 90 for sm_90: generations differ in how they round.
void FOR_CPU(tensor_multiply)(const Product *product, int target, Staging *staging);
