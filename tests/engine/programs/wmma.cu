// nvcuda::wmma in every shape and type: where each element of a fragment lies, and the products.

#include <cuda_bf16.h>
#include <mma.h>

#include <type_traits>

#include "dice.cuh"

using namespace nvcuda::wmma;
using tf32 = precision::tf32;
using bf16 = __nv_bfloat16;
namespace narrow = experimental::precision;

constexpr int STRIDE = 48;
constexpr int CELLS = 32 * STRIDE;
constexpr int MOST_ELEMENTS = 16;

template <class T> using Stored = std::conditional_t<std::is_same_v<T, tf32>, float, T>;

// Loads a tile that holds its own row numbers, then one that holds its column numbers.
template <class Use, int M, int N, int K, class T, class Layout> __global__ void locate(int *places) {
    __shared__ __align__(32) Stored<T> tile[CELLS];
    constexpr bool by_rows = !std::is_same_v<Layout, col_major>;
    for (int rows = 1; rows >= 0; rows--) {
        for (int i = threadIdx.x; i < CELLS; i += 32) {
            tile[i] = (Stored<T>)(float)(rows == by_rows ? i / STRIDE : i % STRIDE);
        }
        __syncwarp();
        fragment<Use, M, N, K, T, Layout> part;
        if constexpr (std::is_same_v<Use, accumulator>) {
            load_matrix_sync(part, tile, STRIDE, mem_row_major);
        } else {
            load_matrix_sync(part, tile, STRIDE);
        }
        for (int i = 0; i < part.num_elements; i++) {
            places[threadIdx.x * MOST_ELEMENTS + i] += (int)(float)part.x[i] * (rows ? 100 : 1);
        }
        __syncwarp();
    }
}

template <class Use, int M, int N, int K, class T, class Layout> void show_layout(const char *name) {
    int *places = zeros<int>(32 * MOST_ELEMENTS);
    locate<Use, M, N, K, T, Layout><<<1, 32>>>(places);
    finish(name);
    printf("  %s %016lx lanes", name, digest_of(places, 32 * MOST_ELEMENTS * sizeof(int)));
    for (int lane = 1; lane < 32; lane *= 2) {
        printf(" %d,%d", places[lane * MOST_ELEMENTS] / 100, places[lane * MOST_ELEMENTS] % 100);
    }
    printf(" elements");
    for (int i = 1; i < fragment<Use, M, N, K, T, Layout>::num_elements; i *= 2) {
        printf(" %d,%d", places[i] / 100, places[i] % 100);
    }
    printf("\n");
    cudaFree(places);
}

template <int M, int N, int K, class T, class Sum, class LayoutA, class LayoutB>
__global__ void multiply(const Stored<T> *a, const Stored<T> *b, Sum *c, layout_t layout) {
    fragment<matrix_a, M, N, K, T, LayoutA> left;
    fragment<matrix_b, M, N, K, T, LayoutB> right;
    fragment<accumulator, M, N, K, Sum> before, sum;
    load_matrix_sync(left, a, STRIDE);
    load_matrix_sync(right, b, STRIDE);
    load_matrix_sync(before, c, STRIDE, layout);
    if constexpr (std::is_same_v<T, tf32>) {
        for (int i = 0; i < left.num_elements; i++) {
            left.x[i] = __float_to_tf32(left.x[i]);
        }
    }
    mma_sync(sum, left, right, before);
    sum.x[0] = sum.x[0] + (Sum)(float)threadIdx.x;
    store_matrix_sync(c, sum, STRIDE, layout);
}

template <class T> T *noise(uint32_t seed) {
    T *array = zeros<T>(CELLS);
    for (int i = 0; i < CELLS; i++) {
        int number = (int)scramble(seed * CELLS + i);
        if constexpr (std::is_integral_v<T>) {
            array[i] = (T)(number >> 4);
        } else {
            array[i] = (T)(float)(number / 3e8);
        }
    }
    return array;
}

template <int M, int N, int K, class T, class Sum, class LayoutA, class LayoutB>
void show_product(layout_t layout) {
    auto *a = noise<Stored<T>>(1), *b = noise<Stored<T>>(2);
    Sum *c = noise<Sum>(3);
    multiply<M, N, K, T, Sum, LayoutA, LayoutB><<<1, 32>>>(a, b, c, layout);
    finish("multiply");
    printf("  product %016lx %.9g\n", digest_of(c, CELLS * sizeof(Sum)), (double)(float)c[1]);
    cudaFree(a), cudaFree(b), cudaFree(c);
}

template <int M, int N, int K, class T, class Sum> void show_shape(const char *name) {
    printf("m%dn%dk%d %s\n", M, N, K, name);
    show_layout<matrix_a, M, N, K, T, row_major>("a row");
    show_layout<matrix_a, M, N, K, T, col_major>("a col");
    show_layout<matrix_b, M, N, K, T, row_major>("b row");
    show_layout<matrix_b, M, N, K, T, col_major>("b col");
    show_layout<accumulator, M, N, K, Sum, void>("c    ");
    show_product<M, N, K, T, Sum, row_major, col_major>(mem_row_major);
    show_product<M, N, K, T, Sum, col_major, row_major>(mem_col_major);
}

template <class T, class Sum> void show_shapes(const char *name) {
    show_shape<16, 16, 16, T, Sum>(name);
    show_shape<32, 8, 16, T, Sum>(name);
    show_shape<8, 32, 16, T, Sum>(name);
}

template <class T, int K> __global__ void multiply_narrow(const int *a, const int *b, int *c) {
    fragment<matrix_a, 8, 8, K, T, row_major> left;
    fragment<matrix_b, 8, 8, K, T, col_major> right;
    fragment<accumulator, 8, 8, K, int> sum;
    fill_fragment(sum, 3);
    load_matrix_sync(left, a, 2 * K);
    load_matrix_sync(right, b, K);
    if constexpr (std::is_same_v<T, narrow::b1>) {
        bmma_sync(sum, left, right, sum);
    } else {
        mma_sync(sum, left, right, sum, true);
    }
    store_matrix_sync(c, sum, 8, mem_row_major);
}

template <class T, int K> void show_narrow(const char *name) {
    int *a = noise<int>(4), *b = noise<int>(5), *c = zeros<int>(64);
    multiply_narrow<T, K><<<1, 32>>>(a, b, c);
    finish(name);
    printf("m8n8k%d %s %016lx %d\n", K, name, digest_of(c, 64 * sizeof(int)), c[1]);
    cudaFree(a), cudaFree(b), cudaFree(c);
}

int main() {
    show_shapes<half, float>("half to float");
    show_shapes<half, half>("half to half");
    show_shapes<bf16, float>("bfloat16");
    show_shapes<signed char, int>("signed char");
    show_shape<16, 16, 16, unsigned char, int>("unsigned char");
    show_shape<16, 16, 8, tf32, float>("tf32");
    show_shape<8, 8, 4, double, double>("double");
    show_narrow<narrow::s4, 32>("s4");
    show_narrow<narrow::u4, 32>("u4");
    show_narrow<narrow::b1, 128>("b1");
}
