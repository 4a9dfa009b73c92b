// The table of operations. Each file in ops/ holds one family's handlers and rows.
#pragma once

#include "sim/ptx/code.h"

// clang-format off
#define OPERATION_FAMILIES(X)                                                                      \
    X(move) X(integer) X(bits) X(floating) X(compare) X(convert) X(transfer) X(atomic)             \
    X(copy) X(control) X(collective) X(matrix) X(packed)
// clang-format on

#define DECLARE_FAMILY(name)                                                                       \
    extern const Operation name##_family_portable[];                                               \
    extern const Operation name##_family_avx2[];
OPERATION_FAMILIES(DECLARE_FAMILY)
#undef DECLARE_FAMILY

// The AVX2 build where the CPU has it, unless CUDATUTOR_SIM_PORTABLE is set.
OperationTable table_for_this_cpu(void);

extern const Operation table_refusal;
Handler table_run_guarded;
Handler table_run_nothing;
// Runs the handler under the op's rounding mode.
void table_run_rounded(Warp *warp, const Op *op, Mask lanes, Handler *handler);
// Calls the row's lane function for each lane, under the op's rounding mode.
Handler table_run_each;

// In a row: the operation is this function of one lane's inputs.
#define EACH(function) .run = table_run_each, .each = (function)
