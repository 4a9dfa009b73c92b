// For fitting: the course's basic kernels, in good and bad launch shapes.
#include "timed.h"

__global__ void empty() {
}

template <typename T> __global__ void copy(T *out, const T *in, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        out[i] = in[i];
    }
}

__global__ void add(float *c, const float *a, const float *b, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        c[i] = a[i] + b[i];
    }
}

// Lanes are `stride` elements apart, and the launch still reads each element once.
__global__ void gather(float *out, const float *in, int n, int stride) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[(i * stride & (n - 1)) + i * stride / n];
}

template <typename T> __global__ void chain(T *out, int steps) {
    T value = threadIdx.x;
    for (int i = 0; i < steps; i++) {
        value = value * T(0.5) + 1;
    }
    out[blockIdx.x * blockDim.x + threadIdx.x] = value;
}

__global__ void copy_2d(float *out, const float *in, int side) {
    const int i =
        (blockIdx.y * blockDim.y + threadIdx.y) * side + blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[i];
}

__global__ void transpose(float *out, const float *in, int side) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    out[x * side + y] = in[y * side + x];
}

template <int PAD> __global__ void transpose_tiled(float *out, const float *in, int side) {
    __shared__ float tile[32][32 + PAD];
    const int x = blockIdx.x * 32, y = blockIdx.y * 32;
    for (int row = threadIdx.y; row < 32; row += 8) {
        tile[row][threadIdx.x] = in[(y + row) * side + x + threadIdx.x];
    }
    __syncthreads();
    for (int row = threadIdx.y; row < 32; row += 8) {
        out[(x + row) * side + y + threadIdx.x] = tile[threadIdx.x][row];
    }
}

template <bool X_IS_ROW>
__global__ void matmul(float *c, const float *a, const float *b, int side) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    const int row = X_IS_ROW ? x : y, column = X_IS_ROW ? y : x;
    float sum = 0;
    for (int k = 0; k < side; k++) {
        sum += a[row * side + k] * b[k * side + column];
    }
    c[row * side + column] = sum;
}

template <int TILE> __global__ void tiled(float *c, const float *a, const float *b, int side) {
    __shared__ float left[TILE][TILE], right[TILE][TILE];
    const int x = threadIdx.x, y = threadIdx.y;
    const int row = blockIdx.y * TILE + y, column = blockIdx.x * TILE + x;
    float sum = 0;
    for (int start = 0; start < side; start += TILE) {
        left[y][x] = a[row * side + start + x];
        right[y][x] = b[(start + y) * side + column];
        __syncthreads();
        for (int k = 0; k < TILE; k++) {
            sum += left[y][k] * right[k][x];
        }
        __syncthreads();
    }
    c[row * side + column] = sum;
}

__global__ void neighboured(float *data) {
    float *slice = data + blockIdx.x * blockDim.x;
    for (int stride = 1; stride < blockDim.x; stride *= 2) {
        if (threadIdx.x % (2 * stride) == 0) {
            slice[threadIdx.x] += slice[threadIdx.x + stride];
        }
        __syncthreads();
    }
}

template <bool SHARED> __global__ void interleaved(float *data) {
    __shared__ float cells[512];
    float *slice = data + blockIdx.x * blockDim.x;
    if (SHARED) {
        cells[threadIdx.x] = slice[threadIdx.x];
        __syncthreads();
    }
    float *sums = SHARED ? cells : slice;
    for (int stride = blockDim.x / 2; stride > 0; stride /= 2) {
        if (threadIdx.x < stride) {
            sums[threadIdx.x] += sums[threadIdx.x + stride];
        }
        __syncthreads();
    }
    if (SHARED && threadIdx.x == 0) {
        *slice = cells[0];
    }
}

__global__ void histogram(int *bins, unsigned mask) {
    atomicAdd(&bins[(blockIdx.x * blockDim.x + threadIdx.x) * 2654435761U >> 8 & mask], 1);
}

__global__ void float_sum(float *total) {
    atomicAdd(total, float(threadIdx.x));
}

__global__ void shared_histogram(int *bins, int rounds) {
    __shared__ int own[256];
    own[threadIdx.x] = 0;
    __syncthreads();
    for (int i = 0; i < rounds; i++) {
        atomicAdd(&own[(threadIdx.x + 256 * i) * 2654435761U >> 8 & 255], 1);
    }
    __syncthreads();
    atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

static void streaming(int n) {
    float *a = zeros<float>(n), *b = zeros<float>(n), *c = zeros<float>(n);
    if (n == M) {
        TIME("add-small", add<<<4, 256>>>(c, a, b, 1024));
        TIME("add-block-8", add<<<n / 8, 8>>>(c, a, b, n));
        TIME("add-block-32", add<<<n / 32, 32>>>(c, a, b, n));
        TIME("add-block-256", add<<<n / 256, 256>>>(c, a, b, n));
        TIME("add-block-1024", add<<<n / 1024, 1024>>>(c, a, b, n));
        TIME("add-grid-1", add<<<1, 256>>>(c, a, b, n));
        TIME("add-grid-16", add<<<16, 256>>>(c, a, b, n));
        TIME("add-grid-528", add<<<528, 256>>>(c, a, b, n));
        TIME("add-shared-cliff", add<<<n / 128, 128, 49152>>>(c, a, b, n));
        TIME("gather-1", gather<<<n / 256, 256>>>(c, a, n, 1));
        TIME("gather-4", gather<<<n / 256, 256>>>(c, a, n, 4));
        TIME("gather-32", gather<<<n / 256, 256>>>(c, a, n, 32));
        TIME("neighboured", neighboured<<<n / 512, 512>>>(a));
        TIME("interleaved", interleaved<false><<<n / 512, 512>>>(a));
        TIME("interleaved-shared", interleaved<true><<<n / 512, 512>>>(a));
    } else {
        TIME("large-add", add<<<n / 256, 256>>>(c, a, b, n));
        TIME("large-add-shared-cliff", add<<<n / 128, 128, 49152>>>(c, a, b, n));
        TIME("large-copy-float", copy<<<n / 256, 256>>>(c, a, n));
        TIME("large-copy-float4", copy<<<n / 1024, 256>>>((float4 *)c, (float4 *)a, n / 4));
        TIME("large-gather-32", gather<<<n / 256, 256>>>(c, a, n, 32));
    }
    cudaFree(a);
    cudaFree(b);
    cudaFree(c);
}

static void images() {
    const int side = 2048, n = side * side;
    float *in = zeros<float>(n), *out = zeros<float>(n);
    TIME("copy-float", copy<<<n / 256, 256>>>(out, in, n));
    TIME("copy-float4", copy<<<n / 1024, 256>>>((float4 *)out, (float4 *)in, n / 4));
    TIME("copy-32x8", copy_2d<<<dim3(64, 256), dim3(32, 8)>>>(out, in, side));
    TIME("copy-8x32", copy_2d<<<dim3(256, 64), dim3(8, 32)>>>(out, in, side));
    TIME("copy-1x256", copy_2d<<<dim3(2048, 8), dim3(1, 256)>>>(out, in, side));
    TIME("transpose-32x8", transpose<<<dim3(64, 256), dim3(32, 8)>>>(out, in, side));
    TIME("transpose-8x32", transpose<<<dim3(256, 64), dim3(8, 32)>>>(out, in, side));
    TIME("transpose-tiled", transpose_tiled<0><<<dim3(64, 64), dim3(32, 8)>>>(out, in, side));
    TIME("transpose-padded", transpose_tiled<1><<<dim3(64, 64), dim3(32, 8)>>>(out, in, side));
    TIME("chain-one-warp", chain<<<1, 32>>>(out, 4096));
    TIME("chain-block-8", chain<<<8192, 8>>>(out, 1024));
    TIME("chain-block-256", chain<<<256, 256>>>(out, 1024));
    TIME("chain-double", chain<<<256, 256>>>((double *)out, 1024));
}

static void matrices() {
    const int side = 512, n = side * side;
    float *a = zeros<float>(n), *b = zeros<float>(n), *c = zeros<float>(n);
    TIME("matmul-32x8", matmul<false><<<dim3(16, 64), dim3(32, 8)>>>(c, a, b, side));
    TIME("matmul-8x32", matmul<false><<<dim3(64, 16), dim3(8, 32)>>>(c, a, b, side));
    TIME("matmul-32x32", matmul<false><<<dim3(16, 16), dim3(32, 32)>>>(c, a, b, side));
    TIME("matmul-x-is-row", matmul<true><<<dim3(8, 32), dim3(32, 8)>>>(c, a, b, side / 2));
    TIME("matmul-small", matmul<false><<<dim3(4, 4), dim3(32, 32)>>>(c, a, b, side / 4));
    TIME("tiled-16", tiled<16><<<dim3(32, 32), dim3(16, 16)>>>(c, a, b, side));
    TIME("tiled-32", tiled<32><<<dim3(16, 16), dim3(32, 32)>>>(c, a, b, side));
}

int main() {
    TIME("empty", empty<<<1, 32>>>());
    TIME("empty-many-blocks", empty<<<65536, 32>>>());
    streaming(M);
    streaming(16 * M);
    images();
    matrices();
    int *bins = zeros<int>(65536), *few_bins = zeros<int>(256);
    float *total = zeros<float>(1);
    TIME("histogram-256", histogram<<<1024, 256>>>(few_bins, 255));
    TIME("histogram-65536", histogram<<<1024, 256>>>(bins, 65535));
    TIME("float-sum", float_sum<<<1024, 256>>>(total));
    TIME("shared-histogram", shared_histogram<<<256, 256>>>(few_bins, 64));
    return cudaGetLastError();
}
