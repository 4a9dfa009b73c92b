#include "workload.h"

#include <stdlib.h>

#include "base/mem.h"

enum {
    COUNT = 1 << 20,
    BLOCK = 256,
    SIDE = 256,
    TILE = 16,
};

static void add_vectors(const Arrays *arrays) {
    for (size_t i = 0; i < COUNT; i++) {
        arrays->output[i].real = arrays->inputs[0][i].real + arrays->inputs[1][i].real;
    }
}

static void multiply_matrices(const Arrays *arrays) {
    for (size_t row = 0; row < SIDE; row++) {
        for (size_t column = 0; column < SIDE; column++) {
            float sum = 0;
            for (size_t k = 0; k < SIDE; k++) {
                sum += arrays->inputs[0][row * SIDE + k].real *
                       arrays->inputs[1][k * SIDE + column].real;
            }
            arrays->output[row * SIDE + column].real = sum;
        }
    }
}

static void sum_blocks(const Arrays *arrays) {
    for (size_t block = 0; block < COUNT / BLOCK; block++) {
        int32_t sum = 0;
        for (size_t i = 0; i < BLOCK; i++) {
            sum += arrays->inputs[0][block * BLOCK + i].whole;
        }
        arrays->output[block].whole = sum;
    }
}

const Workload workloads[WORKLOAD_COUNT] = {
    {"vector_add", {COUNT, 1}, {BLOCK, 1}, 2, COUNT, true, add_vectors},
    {"matmul", {SIDE, SIDE}, {TILE, TILE}, 2, (size_t)SIDE *SIDE, true, multiply_matrices},
    {"reduce", {COUNT, 1}, {BLOCK, 1}, 1, COUNT / BLOCK, false, sum_blocks},
};

Arrays workload_arrays(const Workload *workload) {
    static const size_t periods[WORKLOAD_MAX_INPUTS] = {7, 5};
    const size_t count = workload->threads[0] * workload->threads[1];
    Arrays arrays = {.output = mem_alloc(workload->output_count, sizeof(Element))};
    for (size_t input = 0; input < WORKLOAD_MAX_INPUTS; input++) {
        arrays.inputs[input] = mem_alloc(count, sizeof(Element));
        for (size_t i = 0; i < count; i++) {
            const int32_t value = (int32_t)(i % periods[input]);
            arrays.inputs[input][i] =
                workload->real ? (Element){.real = (float)value} : (Element){.whole = value};
        }
    }
    return arrays;
}

void workload_free(Arrays *arrays) {
    for (size_t input = 0; input < WORKLOAD_MAX_INPUTS; input++) {
        free(arrays->inputs[input]);
    }
    free(arrays->output);
}
