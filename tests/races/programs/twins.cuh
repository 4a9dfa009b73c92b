// Runs one kernel of a table: PROGRAM CASE faulty|mended BLOCKS THREADS
//
// The two lines of a case's race end with the comment `// CASE`. If they are one line, one does.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

// `in` holds ones and `out` zeros. Each has an element for every thread, and some to spare.
typedef void (*Kernel)(int *in, int *out);

struct Case {
    const char *name;
    Kernel faulty, mended;
    bool may_hang; // the faulty one must never run on a GPU
};

#define TWINS(name)                                                                                \
    { #name, name < false>, name < true>, false }
#define HANGING_TWINS(name)                                                                        \
    { #name, name < false>, name < true>, true }
#define CLEAN(name)                                                                                \
    { #name, nullptr, name, false }

#define T threadIdx.x
#define I (blockIdx.x * blockDim.x + threadIdx.x)

template <size_t count> int run_case(const Case (&cases)[count], int argc, char **argv) {
    for (const Case &one : cases) {
        if (argc != 5) {
            printf("%s%s\n", one.name, one.may_hang ? " (may hang a GPU)" : "");
        }
        if (argc != 5 || strcmp(one.name, argv[1]) != 0) {
            continue;
        }
        int blocks = atoi(argv[3]), threads = atoi(argv[4]);
        std::vector<int> host(blocks * threads + 64, 1);
        size_t bytes = host.size() * sizeof(int);
        int *in, *out;
        cudaMalloc(&in, bytes);
        cudaMalloc(&out, bytes);
        cudaMemcpy(in, host.data(), bytes, cudaMemcpyHostToDevice);
        cudaMemset(out, 0, bytes);
        Kernel kernel = strcmp(argv[2], "faulty") == 0 ? one.faulty : one.mended;
        void *arguments[] = {&in, &out};
        if (strstr(one.name, "grid_sync") != nullptr) {
            cudaLaunchCooperativeKernel((void *)kernel, blocks, threads, arguments);
        } else {
            kernel<<<blocks, threads>>>(in, out);
        }
        cudaError_t error = cudaMemcpy(host.data(), out, bytes, cudaMemcpyDeviceToHost);
        printf("%d\n", host[0]);
        cudaFree(in);
        cudaFree(out);
        return error != cudaSuccess;
    }
    return argc == 5 ? 2 : 0;
}
