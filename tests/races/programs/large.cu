// Kernels whose accesses leave the race detector much to remember.

#include "twins.cuh"

// Every block leaves the same ragged pattern. The faulty one's last block looks into the middle
// one.
template <bool mended> __global__ void ragged(int *in, int *out) {
    for (int step = 1; step < blockDim.x; step *= 2) {
        if (T % (2 * step) == 0)
            in[I] += in[I + step]; // ragged
        __syncthreads();
    }
    if (T == 0)
        out[blockIdx.x] = in[I];
    if (!mended && T == 5 && blockIdx.x == gridDim.x - 1) {
        out[gridDim.x] = in[gridDim.x / 2 * blockDim.x + 6]; // ragged
    }
}

// Each thread has a byte of its own, in no pattern. The threads must be a power of two.
__global__ void scattered(int *in, int *out) {
    unsigned count = gridDim.x * blockDim.x;
    unsigned place = I * (2 * I + 1) % count * 4;
    volatile unsigned char *bytes = (unsigned char *)out;
    bytes[place] = bytes[place + 1] + 1;
}

const Case cases[] = {TWINS(ragged), CLEAN(scattered)};

int main(int argc, char **argv) {
    return run_case(cases, argc, argv);
}
