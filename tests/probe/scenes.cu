// Kernels to look into. The argument chooses one. The tests find lines by their comments.
#include <cstring>

__device__ int total;

__global__ void sum(const int *in) {
    __shared__ int cells[64];
    const int t = threadIdx.x;
    cells[t] = in[2 * (blockIdx.x * 64 + t)]; // load
    for (int half = 32; half > 0; half /= 2) {
        __syncthreads();                 // barrier
        if (t < half) {                  // branch
            cells[t] += cells[t + half]; // add
        }
    }
    if (t == 0) {
        atomicAdd(&total, cells[0]); // total
    }
}

__global__ void crowd(int *in) {
    __shared__ int cells[1024];
    const int t = threadIdx.x;
    cells[32 * t] = t; // conflict
    __syncthreads();
    atomicAdd(&cells[t / 4 * 32], 2); // shared atomic
    __syncthreads();
    atomicAdd(&in[t % 2], cells[32 * t]); // global atomic
}

__global__ void race(int *in) {
    __shared__ int cells[64];
    cells[threadIdx.x] = threadIdx.x;          // write
    in[threadIdx.x] = cells[63 - threadIdx.x]; // read
}

__global__ void stray(int *in, int block) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int round = 0; round < 40; round++) {
        in[i] += round; // long
    }
    i -= blockIdx.x == block ? 1 << 20 : 0;
    in[i] = 1; // stray
    in[i] += threadIdx.x;
}

int main(int, char **arguments) {
    const int count = 1 << 18;
    static int values[count];
    for (int i = 0; i < count; i++) {
        values[i] = i;
    }
    int *d_in = nullptr;
    cudaMalloc(&d_in, sizeof values);
    cudaMemcpy(d_in, values, sizeof values, cudaMemcpyHostToDevice);
    const auto is = [&](const char *name) { return strcmp(arguments[1], name) == 0; };
    if (is("sum")) {
        sum<<<dim3(3, 2), 64>>>(d_in);
    } else if (is("crowd")) {
        crowd<<<1, 32>>>(d_in);
    } else if (is("race")) {
        race<<<1, 64>>>(d_in);
    } else if (is("stray")) {
        stray<<<1024, 256>>>(d_in, 600);
    } else if (is("repeat")) {
        for (int i = 1; i <= 100; i++) {
            sum<<<i == 50 ? 8 : 1, 64>>>(d_in);
        }
        crowd<<<1, 32>>>(d_in);
    }
    cudaDeviceSynchronize();
    return cudaFree(d_in);
}
