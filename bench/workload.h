// The three kernels by which the simulator is timed: their sizes, their inputs and the same work in
// plain C. workloads/ has each as a CUDA program of its name, and as an OpenCL kernel.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    WORKLOAD_COUNT = 3,
    WORKLOAD_MAX_INPUTS = 2,
};

// Inputs are small whole numbers, so sums are exact in any order.
typedef union {
    float real;
    int32_t whole;
} Element;

typedef struct {
    Element *inputs[WORKLOAD_MAX_INPUTS];
    Element *output;
} Arrays;

typedef struct {
    const char *name;
    size_t threads[2], block[2]; // there is an element of each input for each thread
    unsigned inputs;
    size_t output_count;
    bool real;
    void (*run_in_c)(const Arrays *arrays);
} Workload;

extern const Workload workloads[WORKLOAD_COUNT];

// With the inputs filled in.
Arrays workload_arrays(const Workload *workload);
void workload_free(Arrays *arrays);
