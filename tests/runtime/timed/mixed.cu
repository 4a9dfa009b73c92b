// For fitting: whole kernels, which mix several costs.
#include "timed.h"

__global__ void saxpy(float *y, const float *x, int n) {
    const int i = index_x();
    if (i < n) {
        y[i] += 2 * x[i];
    }
}

__global__ void chunks(float *y, const float *x, int each) {
    for (int i = 0; i < each; i++) {
        y[index_x() * each + i] = x[index_x() * each + i];
    }
}

__global__ void blur(float *out, const float *in, int side) {
    const int x = index_x(), y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x > 0 && y > 0 && x < side - 1 && y < side - 1) {
        float sum = 0;
        for (int i = 0; i < 9; i++) {
            sum += in[(y + i / 3 - 1) * side + x + i % 3 - 1];
        }
        out[y * side + x] = sum * (1.0f / 9);
    }
}

__global__ void lengths(float *out, const float3 *in) {
    const float3 v = in[index_x()];
    out[index_x()] = v.x * v.x + v.y * v.y + v.z * v.z;
}

__global__ void line_sums(float *out, const float *in, int side, int between, int along) {
    float sum = 0;
    for (int i = 0; i < side; i++) {
        sum += in[index_x() * between + i * along];
    }
    out[index_x()] = sum;
}

__global__ void dot(float *total, const float *a, const float *b) {
    __shared__ float cells[256];
    cells[threadIdx.x] = a[index_x()] * b[index_x()];
    for (int stride = 128; stride > 0; stride /= 2) {
        __syncthreads();
        if (threadIdx.x < stride) {
            cells[threadIdx.x] += cells[threadIdx.x + stride];
        }
    }
    if (threadIdx.x == 0) {
        atomicAdd(total, cells[0]);
    }
}

__global__ void scan(float *data) {
    __shared__ float cells[512];
    float sum = data[index_x()];
    for (int reach = 1; reach < 512; reach *= 2) {
        cells[threadIdx.x] = sum;
        __syncthreads();
        sum += threadIdx.x >= reach ? cells[threadIdx.x - reach] : 0;
        __syncthreads();
    }
    data[index_x()] = sum;
}

__global__ void escape(int *out, int side) {
    const int column = index_x(), row = blockIdx.y * blockDim.y + threadIdx.y;
    const float cx = 3.0f * column / side - 2, cy = 3.0f * row / side - 1.5f;
    float x = 0, y = 0;
    int steps = 0;
    for (; steps < 200 && x * x + y * y < 4; steps++) {
        const float next = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = next;
    }
    out[row * side + column] = steps;
}

__global__ void count(int *bins, const int *values) {
    atomicAdd(&bins[(values[index_x()] + index_x() * 2654435761U >> 12) % 1024], 1);
}

int main() {
    const int side = 1024, n = side * side;
    float *a = zeros<float>(n), *b = zeros<float>(n), *small = zeros<float>(side);
    float *large_a = zeros<float>(12 * n), *large_b = zeros<float>(12 * n);
    float *total = zeros<float>(1);
    float3 *points = zeros<float3>(n);
    int *values = zeros<int>(n), *bins = zeros<int>(1024);
    TIME("saxpy-small", saxpy<<<79, 128>>>(a, b, 10000));
    TIME("saxpy-block-48", saxpy<<<n / 48 + 1, 48>>>(a, b, n));
    TIME("saxpy-block-512", saxpy<<<n / 512, 512>>>(a, b, n));
    TIME("saxpy-large", saxpy<<<12 * n / 512, 512>>>(large_a, large_b, 12 * n));
    TIME("chunks-16", chunks<<<n / 16 / 256, 256>>>(a, b, 16));
    TIME("chunks-1024", chunks<<<8, 128>>>(a, b, 1024));
    TIME("blur-16x16", blur<<<dim3(64, 64), dim3(16, 16)>>>(a, b, side));
    TIME("blur-2x64", blur<<<dim3(512, 16), dim3(2, 64)>>>(a, b, side));
    TIME("lengths", lengths<<<n / 256, 256>>>(a, points));
    TIME("row-sums", line_sums<<<8, 128>>>(small, a, side, side, 1));
    TIME("column-sums", line_sums<<<8, 128>>>(small, a, side, 1, side));
    TIME("dot", dot<<<n / 256, 256>>>(total, a, b));
    TIME("scan", scan<<<n / 512, 512>>>(a));
    TIME("escape", escape<<<dim3(32, 32), dim3(16, 16)>>>(values, side / 2));
    TIME("count", count<<<n / 256, 256>>>(bins, values));
    return cudaGetLastError();
}
