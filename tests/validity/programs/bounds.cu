// Accesses that stray, each with a mended twin.
#include "cases.cuh"

__global__ void unguarded(float *out) {
    out[global_index()] = 1; // no_guard million
}

void no_guard(bool mended) {
    float *d_out;
    cudaMalloc(&d_out, (mended ? 1024 : 1000) * sizeof(float)); // no_guard: other
    unguarded<<<4, 256>>>(d_out);
}

void million(bool mended) {
    unguarded<<<4096, 256>>>(fresh<float>(mended ? 1 << 20 : (1 << 20) - 1000000));
}

__global__ void guarded(float *out, int n, int slack) {
    int i = global_index();
    if (i < n + slack) {
        out[i] = 1; // loose_guard count_for_bytes freed host_pointer null_pointer one_short
    }
}

void loose_guard(bool mended) {
    guarded<<<4, 256>>>(fresh<float>(1000), 1000, !mended);
}

void one_short(bool mended) {
    guarded<<<4, 256>>>(fresh<float>(mended ? 1000 : 999), 1000, 0);
}

__global__ void place(float3 *points, int n, bool guard) {
    if (!guard || global_index() < n) {
        points[global_index()].y = 1; // structs
    }
}

void structs(bool mended) {
    place<<<1, 128>>>(fresh<float3>(100), 100, mended);
}

void count_for_bytes(bool mended) {
    float *d_out;
    cudaMalloc(&d_out, mended ? 1000 * sizeof(float) : 1000);
    guarded<<<4, 256>>>(d_out, 1000, 0);
}

void freed(bool mended) {
    float *d_out;
    cudaMalloc(&d_out, 32 * sizeof(float));
    cudaFree(mended ? nullptr : d_out); // freed: other
    guarded<<<1, 32>>>(d_out, 32, 0);
}

void host_pointer(bool mended) {
    guarded<<<1, 32>>>(mended ? fresh<float>(32) : (float *)host, 32, 0);
}

void null_pointer(bool mended) {
    guarded<<<1, 32>>>(mended ? fresh<float>(32) : nullptr, 32, 0);
}

struct Matrix {
    int width;
    float *cells;
};

__global__ void clear(Matrix matrix) {
    matrix.cells[threadIdx.x] = 0; // inner_pointer
}

void inner_pointer(bool mended) {
    clear<<<1, 32>>>({32, mended ? fresh<float>(32) : (float *)host});
}

template <typename Index> __global__ void neighbour(int *out, const int *in, Index step) {
    Index i = global_index();
    out[i] = in[i + step]; // before_start past_end wrapped overflow
}

void before_start(bool mended) {
    neighbour<<<2, 32>>>(fresh<int>(64), zeros<int>(64), mended ? 0 : -1);
}

void past_end(bool mended) {
    neighbour<<<2, 32>>>(fresh<int>(64), zeros<int>(64), mended ? 0 : 1);
}

void wrapped(bool mended) {
    neighbour<<<2, 32>>>(fresh<int>(64), zeros<int>(64), mended ? 0U : 0U - 1);
}

void overflow(bool mended) {
    neighbour<<<2, 32>>>(fresh<int>(64), zeros<int>(64), mended ? 0 : (int)(50000U * 50000U));
}

__global__ void paint(float *image, int width, int height) {
    int column = global_index(), row = blockIdx.y * blockDim.y + threadIdx.y;
    if (column < width && row < height) {
        image[row * width + column] = 1; // rows
    }
}

void rows(bool mended) {
    paint<<<dim3(2, 2), dim3(16, 16)>>>(fresh<float>(30 * 30), 30, mended ? 30 : 32);
}

__global__ void two_tiles(int *out) {
    __shared__ int first[32], second[64]; // small_tile: other
    second[threadIdx.x] = 2;
    first[threadIdx.x] = 1; // small_tile swapped_tile
    __syncthreads();
    out[global_index()] = first[threadIdx.x % 32] + second[0];
}

void small_tile(bool mended) {
    two_tiles<<<1, mended ? 32 : 64>>>(fresh<int>(64));
}

void swapped_tile(bool mended) {
    two_tiles<<<mended ? 40 : 32, mended ? 32 : 40>>>(fresh<int>(32 * 40));
}

__global__ void per_block(int *sums) {
    if (threadIdx.x == 0) {
        sums[blockIdx.x] = 1; // swapped_sums
    }
}

void swapped_sums(bool mended) {
    per_block<<<mended ? 8 : 128, mended ? 128 : 8>>>(fresh<int>(8));
}

__global__ void staged(float *out) {
    extern __shared__ float stage[];
    stage[threadIdx.x] = 1; // no_dynamic_size dynamic_count
    __syncthreads();
    if (out != nullptr) {
        *out = stage[0];
    }
}

void no_dynamic_size(bool mended) {
    staged<<<1, 64, mended ? 64 * sizeof(float) : 0>>>(nullptr);
}

void dynamic_count(bool mended) {
    staged<<<1, 64, mended ? 64 * sizeof(float) : 64>>>(nullptr);
}

__constant__ float weights[5]; // constant: other

__global__ void weigh(float *out, int last) {
    float sum = 0;
#pragma unroll 1
    for (int i = 0; i <= last; i++) {
        sum += weights[i]; // constant
    }
    *out = sum;
}

void constant(bool mended) {
    weigh<<<1, 1>>>(fresh<float>(1), mended ? 4 : 5);
}

__device__ __noinline__ void put(int *array, int i) {
    array[i] = i; // passed_local
}

__global__ void two_locals(int *out, int i, int j, int k) {
    int low[4] = {}, high[8] = {};
    low[i] = 1;  // first_local
    high[j] = 2; // second_local
    put(low, k);
    out[0] = low[i % 4] + high[k];
}

void first_local(bool mended) {
    two_locals<<<1, 1>>>(fresh<int>(1), mended ? 3 : 4, 0, 0);
}

void second_local(bool mended) {
    two_locals<<<1, 1>>>(fresh<int>(1), 0, mended ? 0 : -1, 0);
}

void passed_local(bool mended) {
    two_locals<<<1, 1>>>(fresh<int>(1), 0, 0, mended ? 3 : 4);
}

__global__ void by_fours(float4 *out, const float *in) {
    out[threadIdx.x] = __ldg((const float4 *)in + threadIdx.x); // vector_tail misaligned
}

void vector_tail(bool mended) {
    by_fours<<<1, 8>>>(fresh<float4>(8), zeros<float>(mended ? 32 : 30));
}

void misaligned(bool mended) {
    by_fours<<<1, 8>>>(fresh<float4>(8), zeros<float>(40) + (mended ? 4 : 1));
}

__global__ void tally(int *bins, int bin) {
    atomicAdd(&bins[bin], 1); // in_header
}

void in_header(bool mended) {
    tally<<<2, 32>>>(zeros<int>(10), mended ? 9 : 12);
}

__global__ void search(int *data, int wanted) {
    int i = 0;
    while (data[i] != wanted) {
        i++;
    }
    data[0] = i;
}

void endless(bool mended) {
    search<<<1, 1>>>(zeros<int>(8), mended ? 0 : 1);
}

int main(int argc, char **argv) {
    const Case cases[] = {
        CASE(no_guard),        CASE(million),       CASE(loose_guard),
        CASE(one_short),       CASE(structs),       CASE(count_for_bytes),
        CASE(freed),           CASE(host_pointer),  CASE(null_pointer),
        CASE(inner_pointer),   CASE(before_start),  CASE(past_end),
        CASE(wrapped),         CASE(overflow),      CASE(rows),
        CASE(small_tile),      CASE(swapped_tile),  CASE(swapped_sums),
        CASE(no_dynamic_size), CASE(dynamic_count), CASE(constant),
        CASE(first_local),     CASE(second_local),  CASE(passed_local),
        CASE(vector_tail),     CASE(misaligned),    CASE(in_header),
        CASE(endless),
    };
    return run_case(cases, argc, argv);
}
