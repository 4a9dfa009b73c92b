// Multiplies two 256x256 matrices in shared tiles of 16x16.

#include <cstdlib>
#include <vector>

#include "peak.cuh"

const int SIDE = 256;
const int TILE = 16;

__global__ void matmul(const float *a, const float *b, float *product, int side) {
    __shared__ float tile_a[TILE][TILE];
    __shared__ float tile_b[TILE][TILE];
    int x = threadIdx.x;
    int y = threadIdx.y;
    int column = blockIdx.x * TILE + x;
    int row = blockIdx.y * TILE + y;
    float sum = 0;
    for (int start = 0; start < side; start += TILE) {
        tile_a[y][x] = a[row * side + start + x];
        tile_b[y][x] = b[(start + y) * side + column];
        __syncthreads();
        for (int k = 0; k < TILE; k++) {
            sum += tile_a[y][k] * tile_b[k][x];
        }
        __syncthreads();
    }
    product[row * side + column] = sum;
}

int main() {
    const int count = SIDE * SIDE;
    std::vector<float> a(count), b(count), product(count);
    for (int i = 0; i < count; i++) {
        a[i] = i % 7;
        b[i] = i % 5;
    }
    size_t bytes = count * sizeof(float);
    float *device_a, *device_b, *device_product;
    cudaMalloc(&device_a, bytes);
    cudaMalloc(&device_b, bytes);
    cudaMalloc(&device_product, bytes);
    cudaMemcpy(device_a, a.data(), bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(device_b, b.data(), bytes, cudaMemcpyHostToDevice);
    matmul<<<dim3(SIDE / TILE, SIDE / TILE), dim3(TILE, TILE)>>>(device_a, device_b, device_product,
                                                                 SIDE);
    cudaMemcpy(product.data(), device_product, bytes, cudaMemcpyDeviceToHost);
    cudaFree(device_a);
    cudaFree(device_b);
    cudaFree(device_product);

    for (int i = 0; i < count; i++) {
        float sum = 0;
        for (int k = 0; k < SIDE; k++) {
            sum += a[i / SIDE * SIDE + k] * b[k * SIDE + i % SIDE];
        }
        if (product[i] != sum) {
            return EXIT_FAILURE;
        }
    }
    print_peak_memory();
}
