// Kernels whose accesses can be worked out on paper. The argument picks one.
#include <cstring>

__global__ void strided(const float *in, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = 2 * in[8 * i];
}

__global__ void banked(int *out) {
    __shared__ int table[256];
    int t = threadIdx.x;
    table[4 * t] = 100 + t;
    __syncthreads();
    if (t % 2 == 0) {
        out[t] = table[4 * (63 - t)];
    }
}

__global__ void racy(int *out) {
    __shared__ int cell[64];
    cell[threadIdx.x] = 1;
    __syncthreads();
    cell[threadIdx.x] = 2;
    out[threadIdx.x] = cell[63 - threadIdx.x];
}

__global__ void crowded(int *total) {
    atomicAdd(total, threadIdx.x);
}

__global__ void stray(int *out) {
    out[threadIdx.x - 1] = 1;
}

int main(int, char **arguments) {
    const char *name = arguments[1];
    const int n = 1 << 18;
    float *in, *out;
    cudaMalloc(&in, 8 * n * sizeof(float));
    cudaMalloc(&out, n * sizeof(float));
    cudaMemset(in, 0, 8 * n * sizeof(float));
    cudaMemset(out, 0, n * sizeof(float));
    if (strcmp(name, "strided") == 0) {
        strided<<<n / 256, 256>>>(in, out);
    } else if (strcmp(name, "banked") == 0) {
        banked<<<1, 64>>>((int *)out);
    } else if (strcmp(name, "racy") == 0) {
        racy<<<1, 64>>>((int *)out);
    } else if (strcmp(name, "two") == 0) {
        banked<<<1, 64>>>((int *)out);
        crowded<<<n / 256, 256>>>((int *)out);
    } else if (strcmp(name, "stray") == 0) {
        stray<<<1, 32>>>((int *)out);
    }
    cudaError_t status = cudaDeviceSynchronize();
    cudaFree(in);
    cudaFree(out);
    return status != cudaSuccess;
}
