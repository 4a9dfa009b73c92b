// The helpers that ptx/expand_matrix.c makes tensor-core instructions of.

#include "sim/observe/matrix.h"
#include "sim/exec/ops/rows.h"
#include "sim/exec/ops/tensor.h"

// What an instruction puts here, it takes out again within the same segment.
static _Thread_local Staging staging;

// The last input of each helper is a constant.
static unsigned number_in(const Warp *warp, const Op *op, size_t count) {
    return (unsigned)(slot_get(warp, op->in[op->input_count - 1], 0) % count);
}

static void stage(Warp *warp, const Op *op, Mask lanes) {
    if (lanes != ALL_LANES) {
        observe_partial_warp(warp, op, lanes);
    }
    uint64_t *row = staging.rows[number_in(warp, op, COUNT_OF(staging.rows))];
    const uint32_t *words = slot_row(warp, op->in[0]);
    if (op->in[0].bytes == 8) {
        memcpy(row, words, sizeof *staging.rows);
        return;
    }
    ALL (lane) {
        row[lane] = words[lane];
    }
}

static void fetch(Warp *warp, const Op *op, Mask lanes) {
    const uint64_t *row = staging.rows[number_in(warp, op, COUNT_OF(staging.rows))];
    if (op->out[0].bytes == 8) {
        SET_RESULT(uint64_t, op->out[0], lane, row[lane]);
    } else {
        SET_RESULT(uint32_t, op->out[0], lane, row[lane]);
    }
}

static void multiply(Warp *warp, const Op *op, Mask lanes) {
    const Source *source = &warp->worker->grid->kernel->module->source;
    const Product *product = &source->products.items[number_in(warp, op, source->products.count)];
    Cell size = product->fragments[MATRIX_A].size;
    observe_product(warp, op,
                    (uint64_t)size.row * size.column * product->fragments[MATRIX_B].size.column);
    FOR_CPU(tensor_multiply)(product, source->target, &staging);
    (void)lanes;
}

static void multiply_rounded(Warp *warp, const Op *op, Mask lanes) {
    table_run_rounded(warp, op, lanes, multiply);
}

// In memory a matrix is eight rows of four words. In a register each lane holds one of those words.
static void from_rows(Warp *warp, const Op *op, Mask lanes) {
    unsigned matrix = number_in(warp, op, 4);
    const Staging *words = &staging;
    SET_RESULT(uint32_t, op->out[0], lane, words->rows[lane % 4][matrix * 8 + lane / 4]);
}

static void to_rows(Warp *warp, const Op *op, Mask lanes) {
    unsigned word = number_in(warp, op, 4);
    const Staging *matrices = &staging;
    SET_RESULT(uint32_t, op->out[0], lane, matrices->rows[lane / 8][lane % 8 * 4 + word]);
}

static uint64_t half_at(const uint64_t *matrix, unsigned row, unsigned column) {
    return matrix[row * 4 + column / 2] >> column % 2 * 16 & UINT16_MAX;
}

static void transpose(Warp *warp, const Op *op, Mask lanes) {
    const uint64_t *row = staging.rows[number_in(warp, op, COUNT_OF(staging.rows))];
    SET_RESULT(uint32_t, op->out[0], lane,
               half_at(row, lane % 4 * 2, lane / 4) | half_at(row, lane % 4 * 2 + 1, lane / 4)
                                                          << 16);
}

const Operation FOR_CPU(matrix_family)[] = {
    {"$stage", B32 | B64, "au", stage, .traits = TRAIT_STATEFUL},
    {"$multiply", UNTYPED, "u", multiply_rounded, "rz rm rp", .traits = TRAIT_STATEFUL},
    {"$fetch", B32 | B64, "du", fetch, .traits = TRAIT_STATEFUL},
    {"$from_rows", B32, "du", from_rows, .traits = TRAIT_STATEFUL},
    {"$to_rows", B32, "du", to_rows, .traits = TRAIT_STATEFUL},
    {"$transposed", B32, "du", transpose, .traits = TRAIT_STATEFUL},
    {0},
};
