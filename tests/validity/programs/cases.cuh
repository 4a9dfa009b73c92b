// A program of several cases, run as `program CASE`, or `program CASE mended` for its sound twin.
//
// The tests find a line by the comment at its end: `// CASE` where the fault is, and
// `// CASE: other` at its second place.
#pragma once

#include <cstdio>
#include <cstring>

struct Case {
    const char *name;
    void (*run)(bool mended);
};

#define CASE(name)                                                                                 \
    { #name, name }

template <int count> int run_case(const Case (&cases)[count], int argc, char **argv) {
    for (const Case &each : cases) {
        if (argc > 1 && strcmp(argv[1], each.name) == 0) {
            each.run(argc > 2);
            printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
            cudaDeviceReset();
            return 0;
        }
    }
    for (const Case &each : cases) {
        printf("%s\n", each.name);
    }
    return 2;
}

template <typename T> T *fresh(int count) {
    T *memory;
    cudaMalloc(&memory, count * sizeof(T));
    return memory;
}

template <typename T> T *zeros(int count) {
    T *memory = fresh<T>(count);
    cudaMemset(memory, 0, count * sizeof(T));
    return memory;
}

inline char host[1 << 19];

template <typename T> void fetch(const T *memory, int count) {
    cudaMemcpy(host, memory, count * sizeof(T), cudaMemcpyDeviceToHost);
}

__device__ inline int global_index() {
    return blockIdx.x * blockDim.x + threadIdx.x;
}
