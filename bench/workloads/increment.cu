// Adds one to each of many ints, in blocks of one warp. The argument is how many.

#include <cstdlib>

#include "peak.cuh"

const int BLOCK = 32;

__global__ void increment(int *values, int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) {
        values[i]++;
    }
}

int main(int argc, char **argv) {
    int count = argc > 1 ? atoi(argv[1]) : BLOCK;
    size_t bytes = count * sizeof(int);
    int *values = (int *)malloc(bytes);
    for (int i = 0; i < count; i++) {
        values[i] = i;
    }
    int *device_values;
    cudaMalloc(&device_values, bytes);
    cudaMemcpy(device_values, values, bytes, cudaMemcpyHostToDevice);
    increment<<<(count + BLOCK - 1) / BLOCK, BLOCK>>>(device_values, count);
    cudaMemcpy(values, device_values, bytes, cudaMemcpyDeviceToHost);
    cudaFree(device_values);

    int wrong = 0;
    for (int i = 0; i < count; i++) {
        wrong += values[i] != i + 1;
    }
    free(values);
    print_peak_memory();
    return wrong == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
