// Kernels that print their grid and block, for overrides.
#include <cstdio>

__device__ void tell(const char *name) {
    if (blockIdx.x + blockIdx.y + threadIdx.x + threadIdx.y == 0) {
        printf("%s %dx%d %dx%d\n", name, gridDim.x, gridDim.y, blockDim.x, blockDim.y);
    }
}

__global__ void first() {
    tell("first");
}

template <typename T> __global__ void second() {
    tell("second");
}

int main() {
    first<<<4, 32>>>();
    second<int><<<dim3(3, 2), dim3(8, 8)>>>();
    const cudaLaunchConfig_t config = {2, 16};
    cudaLaunchKernelEx(&config, first);
    cudaDeviceSynchronize();
}
