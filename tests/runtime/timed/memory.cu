// For fitting: the caches, device memory and atomics, one at a time.
#include "timed.h"

__global__ void chase(int *out, const int *next, int steps) {
    int at = 0;
    for (int i = 0; i < steps; i++) {
        at = next[at];
    }
    *out = at;
}

template <typename T> __global__ void copy(T *out, const T *in, int in_stride, int out_stride) {
    out[index_x() * out_stride] = in[index_x() * in_stride];
}

__global__ void fill(float *out, int stride) {
    out[index_x() * stride] = 1;
}

__global__ void increment(int *data) {
    data[index_x()]++;
}

__global__ void read_all(float *out, const float *in, int n) {
    float sum = 0;
    for (int i = index_x(); i < n; i += gridDim.x * blockDim.x) {
        sum += in[i];
    }
    out[index_x()] = sum;
}

// Every block reads the same elements, `steps` for each thread, again and again.
__global__ void reread(float *out, const float *in, int mask, int stride, int steps) {
    float sum = 0;
    for (int i = 0; i < steps; i++) {
        sum += in[(threadIdx.x + i * blockDim.x) * stride & mask];
    }
    out[index_x()] = sum;
}

__global__ void gather(float *out, const float *in, const int *places) {
    out[index_x()] = in[places[index_x()]];
}

__global__ void scatter(float *out, const float *in, const int *places) {
    out[places[index_x()]] = in[index_x()];
}

// The compiler must store the sum each time, since the arrays may overlap.
__global__ void sum_in_place(float *out, const float *in, int n, int steps) {
    for (int i = 0; i < steps; i++) {
        out[index_x()] += in[i * n + index_x()];
    }
}

__global__ void copy_restricted(float *__restrict__ out, const float *__restrict__ in, int n) {
#pragma unroll 4
    for (int i = index_x(); i < n; i += gridDim.x * blockDim.x) {
        out[i] = in[i];
    }
}

__global__ void window(float *out, const float *in, int side, int radius) {
    const int x = index_x(), y = index_y();
    float sum = 0;
    for (int row = max(0, y - radius); row <= min(side - 1, y + radius); row++) {
        for (int column = x - radius; column <= x + radius; column++) {
            if (column >= 0 && column < side) {
                sum += in[row * side + column];
            }
        }
    }
    out[y * side + x] = sum;
}

template <typename T> __global__ void add_scattered(T *bins, unsigned mask, int spacing) {
    atomicAdd(&bins[(scramble(index_x()) & mask) * spacing], T(1));
}

// Half of the values fall in the first bin, a quarter in the next, and so on.
__global__ void add_skewed(int *bins) {
    atomicAdd(&bins[__clz(scramble(index_x())) * 64], 1);
}

__global__ void add_side_by_side(float *sums, unsigned mask) {
    atomicAdd(&sums[index_x() & mask], 1.0F);
}

template <typename T> __global__ void add_to_one(T *total, const T *in, int every) {
    if (threadIdx.x % every == 0) {
        atomicAdd(total, in[index_x()]);
    }
}

__global__ void find_largest(int *largest, const int *in) {
    atomicMax(largest, in[index_x()]);
}

__global__ void take_tickets(int *tickets, int *counter, int steps) {
    for (int i = 0; i < steps; i++) {
        tickets[index_x()] = atomicAdd(counter, 1);
    }
}

static void time_sizes(float *out, float *in) {
    for (int n : {M / 16, 2 * M, 4 * M, 6 * M, 8 * M, 12 * M, 24 * M}) {
        char name[64];
        snprintf(name, sizeof name, "copy-%d-kib", n / 256);
        TIME(name, copy<<<n / 1024, 256>>>((float4 *)out, (float4 *)in, 1, 1));
        snprintf(name, sizeof name, "read-%d-kib", n / 256);
        TIME(name, read_all<<<1056, 256>>>(out, in, n));
    }
    TIME("fill", fill<<<4 * M / 512, 512>>>(out, 1));
    TIME("fill-large", fill<<<24 * M / 512, 512>>>(out, 1));
    TIME("increment-128", increment<<<4 * M / 128, 128>>>((int *)out));
    TIME("increment-1024", increment<<<4 * M / 1024, 1024>>>((int *)out));
    TIME("increment-large", increment<<<24 * M / 256, 256>>>((int *)out));
    TIME("copy-bytes", copy<<<4 * M / 512, 512>>>((char *)out, (char *)in, 1, 1));
    TIME("copy-doubles-large", copy<<<8 * M / 256, 256>>>((double *)out, (double *)in, 1, 1));
    TIME("read-few-blocks", read_all<<<16, 256>>>(out, in, 2 * M));
    TIME("read-few-blocks-large", read_all<<<66, 256>>>(out, in, 24 * M));
    TIME("copy-restricted", copy_restricted<<<16, 256>>>(out, in, M));
}

static void time_patterns(float *out, float *in) {
    for (int stride : {2, 8, 32}) {
        char name[64];
        snprintf(name, sizeof name, "load-stride-%d", stride);
        TIME(name, copy<<<1024, 512>>>(out, in, stride, 1));
        snprintf(name, sizeof name, "store-stride-%d", stride);
        TIME(name, copy<<<1024, 512>>>(out, in, 1, stride));
    }
    TIME("load-stride-8-large", copy<<<6144, 512>>>(out, in, 8, 1));
    TIME("store-stride-8-large", copy<<<6144, 512>>>(out, in, 1, 8));
    TIME("both-stride-4-large", copy<<<12288, 512>>>(out, in, 4, 4));
    int *near = filled<int>(M, [](int i) { return scramble(i) % 4096; });
    int *far = filled<int>(M, [](int i) { return scramble(i) % M; });
    int *remote = filled<int>(2 * M, [](int i) { return scramble(i) % (24 * M); });
    TIME("gather-near", gather<<<M / 256, 256>>>(out, in, near));
    TIME("gather-far", gather<<<M / 256, 256>>>(out, in, far));
    TIME("gather-large", gather<<<M / 128, 256>>>(out, in, remote));
    TIME("scatter-far", scatter<<<M / 256, 256>>>(out, in, far));
    TIME("scatter-large", scatter<<<M / 128, 256>>>(out, in, remote));
    TIME("sum-in-place", sum_in_place<<<256, 256>>>(out, in, 65536, 64));
    TIME("sum-in-place-few", sum_in_place<<<4, 256>>>(out, in, 1024, 256));
    TIME("window-1", window<<<dim3(64, 64), dim3(16, 16)>>>(out, in, 1024, 1));
    TIME("window-4", window<<<dim3(16, 64), dim3(32, 8)>>>(out, in, 512, 4));
}

static void time_caches(float *out, float *in) {
    int *small = filled<int>(1024, [](int i) { return (i + 32) % 1024; });
    int *large = filled<int>(M, [](int i) { return (i + 1056) % M; });
    TIME("l1-latency", chase<<<1, 1>>>((int *)out, small, 2048));
    TIME("l2-latency", chase<<<1, 1>>>((int *)out, large, 512));
    TIME("l1-rate", reread<<<1, 1024>>>(out, in, 4095, 1, 512));
    TIME("l1-rate-stride-8", reread<<<1, 1024>>>(out, in, 8191, 8, 256));
    TIME("l1-rate-stride-32", reread<<<1, 1024>>>(out, in, 8191, 32, 128));
    TIME("l1-rate-stride-33", reread<<<1, 1024>>>(out, in, 8191, 33, 128));
    TIME("l1-rate-broadcast", reread<<<1, 1024>>>(out, in, 4095, 0, 512));
    TIME("l1-one-warp", reread<<<1, 32>>>(out, in, 1023, 1, 2048));
    TIME("l2-one-warp", reread<<<1, 32>>>(out, in, M - 1, 1, 2048));
    TIME("l2-one-sm", reread<<<1, 1024>>>(out, in, M - 1, 1, 512));
    TIME("l2-one-sm-stride-32", reread<<<1, 1024>>>(out, in, 4 * M - 1, 32, 64));
    TIME("l2-all-sms", reread<<<132, 1024>>>(out, in, M - 1, 1, 256));
    TIME("l2-all-blocks", reread<<<1056, 256>>>(out, in, M - 1, 1, 128));
    TIME("store-one-sm", sum_in_place<<<1, 1024>>>(out, in, 0, 256));
}

static void time_atomics(float *out, float *in) {
    int *ints = (int *)out, *values = filled<int>(M / 4, scramble);
    for (int bins : {1, 8, 32, 128, 1024, 16384, M}) {
        char name[64];
        snprintf(name, sizeof name, "atomics-%d-bins", bins);
        TIME(name, add_scattered<<<1024, 256>>>(ints, bins - 1, 1));
    }
    TIME("atomics-32-bins-apart", add_scattered<<<1024, 256>>>(ints, 31, 256));
    TIME("atomics-32-floats", add_scattered<<<1024, 256>>>(out, 31, 1));
    TIME("atomics-1024-floats", add_scattered<<<1024, 256>>>(out, 1023, 1));
    TIME("atomics-skewed", add_skewed<<<1024, 256>>>(ints));
    TIME("atomics-one-row", add_side_by_side<<<1024, 256>>>(out, 31));
    TIME("atomics-eight-rows", add_side_by_side<<<4096, 256>>>(out, 255));
    TIME("atomics-own-word", add_side_by_side<<<8192, 512>>>(out, 4 * M - 1));
    TIME("total-ints", add_to_one<<<1024, 256>>>(ints, values, 1));
    TIME("total-doubles", add_to_one<<<256, 256>>>((double *)out, (double *)in, 1));
    TIME("total-each-warp", add_to_one<<<2048, 256>>>(out, in, 32));
    TIME("total-each-block", add_to_one<<<8192, 256>>>(out, in, 256));
    TIME("largest", find_largest<<<1024, 256>>>(ints, values));
    TIME("tickets", take_tickets<<<1024, 256>>>(values, ints, 1));
    TIME("tickets-one-warp", take_tickets<<<1, 32>>>(values, ints, 128));
}

int main() {
    float *out = zeros<float>(24 * M), *in = zeros<float>(24 * M);
    time_sizes(out, in);
    time_patterns(out, in);
    time_caches(out, in);
    time_atomics(out, in);
    return cudaGetLastError();
}
