// Access patterns, in global and shared memory, for elements of 1 to 16 bytes. It prints a name for
// each launch. scripts/record-counters makes a table of Nsight Compute's counts for them.
#include <cstdio>
#include <cstdlib>

// Thread (x, y) uses element offset + x / divisor % modulus * stride + y * pitch, if its lane is in
// the mask. With a seed, a hash of x stands in for x.
struct Pattern {
    const char *name;
    int stride = 1, offset = 0, divisor = 1, modulus = 1024;
    unsigned lanes = ~0U;
    dim3 block = 32;
    int pitch = 0;
    unsigned seed = 0;
};

const int ELEMENTS = 2560;

__device__ int element_of(const Pattern &pattern) {
    unsigned x = threadIdx.x;
    if (pattern.seed != 0) {
        x = (x + pattern.seed) * 0x9E3779B1U;
        x = (x ^ x >> 15) * 0x85EBCA6BU >> 8;
    }
    return pattern.offset + int(x / pattern.divisor % pattern.modulus) * pattern.stride +
           threadIdx.y * pattern.pitch;
}

__device__ bool takes_part(const Pattern &pattern) {
    return pattern.lanes >> (threadIdx.y * blockDim.x + threadIdx.x) % 32 & 1;
}

template <typename T> __global__ void pass_through(T *out, const T *in, Pattern pattern) {
    __shared__ T cells[ELEMENTS];
    if (takes_part(pattern)) {
        cells[element_of(pattern)] = in[element_of(pattern)];
    }
    __syncthreads();
    if (takes_part(pattern)) {
        out[element_of(pattern)] = cells[element_of(pattern)];
    }
}

const unsigned ALL = ~0U;

const Pattern patterns[] = {
    {"adjacent"},
    {"stride-2", 2},
    {"stride-3", 3},
    {"stride-4", 4},
    {"stride-6", 6},
    {"stride-8", 8},
    {"stride-16", 16},
    {"stride-17", 17},
    {"stride-32", 32},
    {"stride-33", 33},
    {"stride-64", 64},
    {"reversed", -1, 31},
    {"reversed-stride-2", -2, 70},
    {"offset-1", 1, 1},
    {"offset-3", 1, 3},
    {"offset-8", 1, 8},
    {"offset-31", 1, 31},
    {"offset-5-stride-2", 2, 5},
    {"broadcast", 0, 5},
    {"pairs", 1, 0, 2},
    {"pairs-stride-16", 16, 0, 2},
    {"threes", 1, 0, 3},
    {"fours-stride-8", 8, 0, 4},
    {"eights-stride-16", 16, 0, 8},
    {"halves", 1, 0, 16},
    {"halves-stride-32", 32, 0, 16},
    {"alternate", 1, 0, 1, 2},
    {"alternate-stride-32", 32, 0, 1, 2},
    {"cycle-4", 1, 0, 1, 4},
    {"cycle-8", 1, 0, 1, 8},
    {"cycle-16", 1, 0, 1, 16},
    {"cycle-5-stride-32", 32, 0, 1, 5},
    {"one-lane", 1, 0, 1, 32, 0x00000400},
    {"low-half", 1, 0, 1, 32, 0x0000FFFF},
    {"high-half-stride-2", 2, 0, 1, 32, 0xFFFF0000},
    {"even-lanes", 1, 0, 1, 32, 0x55555555},
    {"even-lanes-stride-16", 16, 0, 1, 32, 0x55555555},
    {"fourth-lanes-stride-8", 8, 0, 1, 32, 0x11111111},
    {"both-ends-stride-32", 32, 0, 1, 32, 0x80000001},
    {"ragged-stride-4", 4, 1, 1, 32, 0x9D3A40F6},
    {"block-5-stride-32", 32, 0, 1, 32, ALL, 5},
    {"block-20", 1, 0, 1, 32, ALL, 20},
    {"block-33", 1, 0, 1, 64, ALL, 33},
    {"block-100-stride-2", 2, 1, 1, 128, ALL, 100},
    {"rows-16x4", 1, 0, 1, 32, ALL, {16, 4}, 64},
    {"rows-16x4-padded", 1, 0, 1, 32, ALL, {16, 4}, 17},
    {"rows-8x8", 1, 0, 1, 32, ALL, {8, 8}, 32},
    {"rows-4x8", 1, 0, 1, 32, ALL, {4, 8}, 100},
    {"rows-10x7", 1, 3, 1, 32, ALL, {10, 7}, 50},
    {"rows-1x32", 1, 0, 1, 32, ALL, {1, 32}, 64},
    {"columns-16x4", 16, 0, 1, 32, ALL, {16, 4}, 1},
    {"columns-16x4-padded", 17, 0, 1, 32, ALL, {16, 4}, 1},
    {"columns-8x8", 64, 0, 1, 32, ALL, {8, 8}, 1},
    {"row-broadcast-16x4", 0, 0, 1, 32, ALL, {16, 4}, 16},
    {"column-broadcast-8x8", 1, 0, 1, 32, ALL, {8, 8}, 0},
    {"random-of-8", 1, 0, 1, 8, ALL, 32, 0, 1},
    {"random-of-64", 1, 0, 1, 64, ALL, 32, 0, 100},
    {"random-of-256", 1, 0, 1, 256, ALL, 64, 0, 200},
    {"random-of-2048", 1, 0, 1, 2048, ALL, 64, 0, 300},
    {"random-ragged", 1, 0, 1, 512, 0x6B1C93E5, 32, 0, 400},
};

template <typename T> static void run_all(void *out, const void *in, int bytes) {
    for (const Pattern &pattern : patterns) {
        if (bytes == 0 || bytes == sizeof(T)) {
            printf("%zu-byte-%s\n", sizeof(T), pattern.name);
            pass_through<<<1, pattern.block>>>((T *)out, (const T *)in, pattern);
        }
    }
}

// An argument picks one size of element.
int main(int count, char **arguments) {
    const int bytes = count > 1 ? atoi(arguments[1]) : 0;
    void *out = nullptr, *in = nullptr;
    cudaMalloc(&out, ELEMENTS * sizeof(int4));
    cudaMalloc(&in, ELEMENTS * sizeof(int4));
    cudaMemset(in, 0, ELEMENTS * sizeof(int4));
    run_all<char>(out, in, bytes);
    run_all<short>(out, in, bytes);
    run_all<float>(out, in, bytes);
    run_all<double>(out, in, bytes);
    run_all<int4>(out, in, bytes);
    return cudaDeviceSynchronize();
}
