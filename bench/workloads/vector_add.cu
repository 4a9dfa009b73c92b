// Adds two vectors of 2^20 floats.

#include <cstdlib>
#include <vector>

#include "peak.cuh"

const int COUNT = 1 << 20;
const int BLOCK = 256;

__global__ void vector_add(const float *a, const float *b, float *sums, int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) {
        sums[i] = a[i] + b[i];
    }
}

int main() {
    std::vector<float> a(COUNT), b(COUNT), sums(COUNT);
    for (int i = 0; i < COUNT; i++) {
        a[i] = i % 7;
        b[i] = i % 5;
    }
    size_t bytes = COUNT * sizeof(float);
    float *device_a, *device_b, *device_sums;
    cudaMalloc(&device_a, bytes);
    cudaMalloc(&device_b, bytes);
    cudaMalloc(&device_sums, bytes);
    cudaMemcpy(device_a, a.data(), bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(device_b, b.data(), bytes, cudaMemcpyHostToDevice);
    vector_add<<<COUNT / BLOCK, BLOCK>>>(device_a, device_b, device_sums, COUNT);
    cudaMemcpy(sums.data(), device_sums, bytes, cudaMemcpyDeviceToHost);
    cudaFree(device_a);
    cudaFree(device_b);
    cudaFree(device_sums);

    for (int i = 0; i < COUNT; i++) {
        if (sums[i] != a[i] + b[i]) {
            return EXIT_FAILURE;
        }
    }
    print_peak_memory();
}
