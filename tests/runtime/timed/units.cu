// For fitting: the latency and the rate of each unit of an SM, one at a time.
#include "timed.h"

#include <mma.h>

template <int CHAINS, typename T, typename Step>
__global__ void repeat(T *data, T other, int steps) {
    T values[CHAINS];
    for (int k = 0; k < CHAINS; k++) {
        values[k] = data[threadIdx.x + 1024 * k];
    }
#pragma unroll 4
    for (int i = 0; i < steps; i++) {
        for (int k = 0; k < CHAINS; k++) {
            values[k] = Step()(values[k], other);
        }
    }
    for (int k = 0; k < CHAINS; k++) {
        data[threadIdx.x + 1024 * (CHAINS + k)] = values[k];
    }
}

// Times x = `expression` in one chain of one warp, and in four chains of a full block.
#define UNIT(name, T, data, other, expression)                                                     \
    struct Step_##name {                                                                           \
        __device__ T operator()(T x, T y) {                                                        \
            return expression;                                                                     \
        }                                                                                          \
    };                                                                                             \
    static const Enrolled enrolled_##name([] {                                                     \
        T *values = (T *)data;                                                                     \
        TIME(#name "-latency", repeat<1, T, Step_##name><<<1, 32>>>(values, other, 1024));         \
        TIME(#name "-rate", repeat<4, T, Step_##name><<<1, 1024>>>(values, other, 256));           \
    })

static std::vector<void (*)()> units;

struct Enrolled {
    explicit Enrolled(void (*time)()) {
        units.push_back(time);
    }
};

#define FLOATS noise<float>(8192)
#define DOUBLES noise<double>(8192)
#define WORDS filled<unsigned>(16384, scramble)

UNIT(fma, float, FLOATS, 0.5F, x *y + 1);
UNIT(select, float, FLOATS, 0.9F, x > y ? x - y : x + 0.7F);
UNIT(divide, float, FLOATS, 1.5F, y / x);
UNIT(root, float, FLOATS, 1.5F, sqrtf(x + y));
UNIT(inverse_root, float, FLOATS, 1.5F, rsqrtf(x + y));
UNIT(fast_sine, float, FLOATS, 1.5F, __sinf(x + y));
UNIT(sine, float, FLOATS, 1.5F, sinf(x + y));
UNIT(exponential, float, FLOATS, 0.5F, expf(y - x));
UNIT(logarithm, float, FLOATS, 2.5F, logf(x + y));
UNIT(power, float, FLOATS, 0.5F, powf(x + 1, y));
UNIT(convert, float, FLOATS, 3.0F, float(int(x + y) & 255));
UNIT(promote, float, FLOATS, 3.0F, float(x * 0.3 + 0.1));
UNIT(shuffle, float, FLOATS, 0.5F, __shfl_xor_sync(~0U, x, 1) * y);
UNIT(double_fma, double, DOUBLES, 0.5, x *y + 1);
UNIT(double_divide, double, DOUBLES, 1.5, y / x);
UNIT(double_root, double, DOUBLES, 1.5, sqrt(x + y));
UNIT(double_exponential, double, DOUBLES, 0.5, exp(y - x));
UNIT(half_fma, half2, noise<half>(16384), half2(0.5F, 0.5F), __hfma2(x, y, y));
UNIT(multiply, unsigned, WORDS, 77, x *x + y);
UNIT(logic, unsigned, WORDS, 77, (x ^ x >> 3) + y);
UNIT(count_bits, unsigned, WORDS, 77, __popc(x) + y);
UNIT(remainder, unsigned, WORDS, 1000003, y % (x | 3) + x);
UNIT(same_divisor, int, WORDS, 1009, x / y + x % y * 4099);
UNIT(constant_divisor, int, WORDS, 4099, x / 1009 + x % 1009 * y);
UNIT(long_multiply, size_t, WORDS, 77, x *x + y);
UNIT(long_logic, size_t, WORDS, 77, (x ^ x >> 3) + y);
UNIT(long_remainder, size_t, WORDS, 1000003, x % y + (x << 9));

template <typename T> __global__ void read_shared(float *out, int stride, int steps) {
    __shared__ T cells[2048];
    cells[threadIdx.x] = cells[threadIdx.x + 1024] = T{};
    __syncthreads();
    const T *own = cells + threadIdx.x % 32 * stride;
    float sum = 0;
#pragma unroll 8
    for (int i = 0; i < steps; i++) {
        const T value = own[i];
        for (int k = 0; k < sizeof(T) / 4; k++) {
            sum += ((const float *)&value)[k];
        }
    }
    out[threadIdx.x] = sum;
}

__global__ void chase_shared(int *out, int steps) {
    __shared__ int next[32];
    next[threadIdx.x] = (threadIdx.x + 1) % 32;
    __syncthreads();
    int at = threadIdx.x;
    for (int i = 0; i < steps; i++) {
        at = next[at];
    }
    out[threadIdx.x] = at;
}

__global__ void pass_around(float *out, int steps) {
    __shared__ float cells[1024];
    float value = threadIdx.x;
    for (int i = 0; i < steps; i++) {
        cells[threadIdx.x] = value;
        __syncthreads();
        value += cells[threadIdx.x ^ 33];
        __syncthreads();
    }
    out[index_x()] = value;
}

template <typename T> __global__ void add_shared(T *out, const T *in, unsigned mask, int steps) {
    __shared__ T bins[1024];
    bins[threadIdx.x] = 0;
    __syncthreads();
    const T amount = in[threadIdx.x];
    for (int i = 0; i < steps; i++) {
        atomicAdd(&bins[scramble(threadIdx.x + 1024 * i) & mask], amount);
    }
    __syncthreads();
    out[threadIdx.x] = bins[threadIdx.x];
}

__global__ void count_shared(int *out, unsigned mask, int steps) {
    __shared__ int bins[1024];
    bins[threadIdx.x] = 0;
    __syncthreads();
    for (int i = 0; i < steps; i++) {
        atomicAdd(&bins[scramble(threadIdx.x + 1024 * i) & mask], 1);
    }
    __syncthreads();
    out[threadIdx.x] = bins[threadIdx.x];
}

__constant__ float table[512];

__global__ void read_constants(float *out, int spread, int steps) {
    float sum = 0;
    for (int i = 0; i < steps; i++) {
        sum += table[threadIdx.x % spread + i];
    }
    out[index_x()] = sum;
}

__global__ void use_local(float *out, int spread, int steps) {
    float own[32] = {};
    for (int i = 0; i < steps; i++) {
        own[(threadIdx.x % spread + 7 * i) % 32] += i;
    }
    out[index_x()] = own[steps % 32];
}

__global__ void diverge(float *out, int ways, int steps) {
    float x = threadIdx.x;
    for (int way = 0; way < ways; way++) {
        if (threadIdx.x % ways == way) {
#pragma unroll 1
            for (int i = 0; i < steps; i++) {
                x = x * 0.5F + way;
            }
        }
    }
    out[index_x()] = x;
}

// Later blocks, or later warps, have more to do.
__global__ void uneven(float *out, int per_block, int per_warp) {
    float x = threadIdx.x;
    for (int i = 0; i < blockIdx.x * per_block + threadIdx.x / 32 * per_warp; i++) {
        x = x * 0.5F + 1;
    }
    out[index_x()] = x;
}

__global__ void multiply_tiles(float *out, const half *in, int steps, int stride) {
    using namespace nvcuda::wmma;
    fragment<matrix_a, 16, 16, 16, half, row_major> left;
    fragment<matrix_b, 16, 16, 16, half, row_major> right;
    fragment<accumulator, 16, 16, 16, float> sum;
    fill_fragment(sum, 0.0F);
    load_matrix_sync(left, in, 16);
    load_matrix_sync(right, in, 16);
    for (int i = 0; i < steps; i++) {
        if (stride > 0) {
            load_matrix_sync(left, in + (index_x() / 32 % 32) * 16 * stride + 16 * i, stride);
            load_matrix_sync(right, in + 16 * i * stride + blockIdx.x % 32 * 16, stride);
        }
        mma_sync(sum, left, right, sum);
    }
    store_matrix_sync(out + index_x() / 32 * 256, sum, 16, mem_row_major);
}

int main() {
    for (auto time : units) {
        time();
    }
    float *out = zeros<float>(M), *floats = noise<float>(1024);
    int *ints = zeros<int>(1024), *words = filled<int>(1024, scramble);
    half *halves = noise<half>(M / 4);
    TIME("shared-broadcast", read_shared<float><<<1, 1024>>>(out, 0, 512));
    TIME("shared-stride-1", read_shared<float><<<1, 1024>>>(out, 1, 512));
    TIME("shared-stride-4", read_shared<float><<<1, 1024>>>(out, 4, 512));
    TIME("shared-stride-32", read_shared<float><<<1, 1024>>>(out, 32, 512));
    TIME("shared-stride-32-one-warp", read_shared<float><<<1, 32>>>(out, 32, 512));
    TIME("shared-float2", read_shared<float2><<<1, 1024>>>(out, 1, 512));
    TIME("shared-float4", read_shared<float4><<<1, 1024>>>(out, 1, 512));
    TIME("shared-float4-broadcast", read_shared<float4><<<1, 1024>>>(out, 0, 512));
    TIME("shared-latency", chase_shared<<<1, 32>>>(ints, 1024));
    TIME("barriers-64", pass_around<<<1, 64>>>(out, 256));
    TIME("barriers-256", pass_around<<<1, 256>>>(out, 256));
    TIME("barriers-1024", pass_around<<<1, 1024>>>(out, 256));
    TIME("barriers-everywhere", pass_around<<<1056, 256>>>(out, 64));
    TIME("shared-add-1", add_shared<<<1, 1024>>>(ints, words, 0, 64));
    TIME("shared-add-16", add_shared<<<1, 1024>>>(ints, words, 15, 64));
    TIME("shared-add-1024", add_shared<<<1, 1024>>>(ints, words, 1023, 64));
    TIME("shared-add-float-16", add_shared<<<1, 1024>>>(out, floats, 15, 64));
    TIME("shared-add-float-1024", add_shared<<<1, 1024>>>(out, floats, 1023, 64));
    TIME("shared-count-1", count_shared<<<1, 1024>>>(ints, 0, 64));
    TIME("shared-count-16", count_shared<<<1, 1024>>>(ints, 15, 64));
    TIME("shared-count-1024", count_shared<<<1, 1024>>>(ints, 1023, 64));
    TIME("constants-same", read_constants<<<1, 1024>>>(out, 1, 256));
    TIME("constants-spread", read_constants<<<1, 1024>>>(out, 32, 256));
    TIME("local-same", use_local<<<264, 256>>>(out, 1, 128));
    TIME("local-spread", use_local<<<264, 256>>>(out, 8, 128));
    TIME("diverge-1", diverge<<<264, 256>>>(out, 1, 256));
    TIME("diverge-4", diverge<<<264, 256>>>(out, 4, 256));
    TIME("diverge-one-warp", diverge<<<1, 32>>>(out, 8, 256));
    TIME("uneven-blocks", uneven<<<256, 128>>>(out, 32, 0));
    TIME("uneven-warps", uneven<<<256, 256>>>(out, 0, 512));
    TIME("tensor-latency", multiply_tiles<<<1, 32>>>(out, halves, 256, 0));
    TIME("tensor-rate", multiply_tiles<<<1, 1024>>>(out, halves, 256, 0));
    TIME("tensor-loading", multiply_tiles<<<128, 256>>>(out, halves, 32, 512));
    return cudaGetLastError();
}
