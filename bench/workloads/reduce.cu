// Sums 2^20 ints, with a tree in each block's shared memory.

#include <cstdlib>
#include <numeric>
#include <vector>

#include "peak.cuh"

const int COUNT = 1 << 20;
const int BLOCK = 256;

__global__ void reduce(const int *values, int *sums, int count) {
    __shared__ int tree[BLOCK];
    int thread = threadIdx.x;
    int i = blockIdx.x * blockDim.x + thread;
    tree[thread] = i < count ? values[i] : 0;
    __syncthreads();
    for (int stride = blockDim.x / 2; stride > 0; stride /= 2) {
        if (thread < stride) {
            tree[thread] += tree[thread + stride];
        }
        __syncthreads();
    }
    if (thread == 0) {
        sums[blockIdx.x] = tree[0];
    }
}

int main() {
    std::vector<int> values(COUNT), sums(COUNT / BLOCK);
    for (int i = 0; i < COUNT; i++) {
        values[i] = i % 7;
    }
    int *device_values, *device_sums;
    cudaMalloc(&device_values, values.size() * sizeof(int));
    cudaMalloc(&device_sums, sums.size() * sizeof(int));
    cudaMemcpy(device_values, values.data(), values.size() * sizeof(int), cudaMemcpyHostToDevice);
    reduce<<<COUNT / BLOCK, BLOCK>>>(device_values, device_sums, COUNT);
    cudaMemcpy(sums.data(), device_sums, sums.size() * sizeof(int), cudaMemcpyDeviceToHost);
    cudaFree(device_values);
    cudaFree(device_sums);

    for (int block = 0; block < COUNT / BLOCK; block++) {
        const int *first = &values[block * BLOCK];
        if (sums[block] != std::accumulate(first, first + BLOCK, 0)) {
            return EXIT_FAILURE;
        }
    }
    print_peak_memory();
}
