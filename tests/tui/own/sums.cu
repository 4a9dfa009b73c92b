#include <cstdio>

#include "size.h"

// Each __global__ function below has a launch of its own.

__global__ void fill(int *values) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < SIZE) {
        values[i] = 1;
    }
}

__global__ void tell(const int *values) {
    if (threadIdx.x == 0) {
        int sum = 0;
        for (int i = 0; i < SIZE; i++) {
            sum += values[i];
        }
        printf("sum %d, told by %d threads\n", sum, blockDim.x);
    }
}

int main(int count, char **words) {
    int *values;
    cudaMalloc(&values, SIZE * sizeof(int));
    cudaMemset(values, 0, SIZE * sizeof(int));
    fill<<<(SIZE + 63) / 64, 64>>>(values);
    tell<<<1, 32>>>(values);
    cudaFree(values);
    printf("%s\n", count > 1 ? words[1] : "no argument");
}
