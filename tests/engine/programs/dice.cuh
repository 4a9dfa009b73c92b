// Numbers that look random and are the same everywhere, and a digest of results.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>

__host__ __device__ inline uint32_t scramble(uint32_t x) {
    x = (x ^ x >> 15) * 0x9E3779B1u + 0x7F4A7C15u;
    x = (x ^ x >> 13) * 0x85EBCA77u;
    return x ^ x >> 16;
}

inline uint64_t digest_of(const void *bytes, size_t count) {
    uint64_t digest = 0;
    for (size_t i = 0; i < count; i++) {
        digest = (digest ^ digest >> 29 ^ ((const uint8_t *)bytes)[i]) * 0x9E3779B97F4A7C15 + 1;
    }
    return digest;
}

inline void finish(const char *name) {
    cudaError_t status = cudaDeviceSynchronize();
    if (status != cudaSuccess) {
        printf("%s: %s\n", name, cudaGetErrorName(status));
        exit(1);
    }
}

template <class T> T *zeros(size_t count) {
    T *array;
    cudaMallocManaged(&array, count * sizeof(T));
    cudaMemset(array, 0, count * sizeof(T));
    finish("zeros");
    return array;
}
