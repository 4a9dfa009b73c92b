// Uses of undefined values, each with a mended twin.
#include <cuda_pipeline_primitives.h>

#include "cases.cuh"

__global__ void add_into(float *sum, const float *x, int n) {
    int i = global_index();
    if (i < n) {
        sum[i] += x[i]; // accumulate
    }
}

void accumulate(bool mended) {
    float *d_sum;
    cudaMalloc(&d_sum, 100000 * sizeof(float)); // accumulate: other
    if (mended) {
        cudaMemset(d_sum, 0, 100000 * sizeof(float));
    }
    add_into<<<391, 256>>>(d_sum, zeros<float>(100000), 100000);
    fetch(d_sum, 100000);
}

__global__ void twice(int *out, const int *in) {
    int value = in[global_index()]; // no_copy short_copy copied_across one_byte rows
    out[global_index()] = value * 2;
}

void no_copy(bool mended) {
    twice<<<2, 32>>>(fresh<int>(64), mended ? zeros<int>(64) : fresh<int>(64));
}

void short_copy(bool mended) {
    int *d_in = fresh<int>(64);
    cudaMemcpy(d_in, host, mended ? 64 * sizeof(int) : 64, cudaMemcpyHostToDevice);
    twice<<<2, 32>>>(fresh<int>(64), d_in);
}

void copied_across(bool mended) {
    int *first = fresh<int>(64), *second = zeros<int>(64);
    cudaMemset(first, 0, (mended ? 64 : 50) * sizeof(int));
    cudaMemcpy(second, first, 64 * sizeof(int), cudaMemcpyDeviceToDevice);
    twice<<<2, 32>>>(fresh<int>(64), second);
}

void one_byte(bool mended) {
    int *d_in = fresh<int>(64);
    cudaMemset(d_in, 0, mended ? 256 : 255);
    twice<<<2, 32>>>(fresh<int>(64), d_in);
}

void rows(bool mended) {
    int *d_in = fresh<int>(64);
    cudaMemcpy2D(d_in, 32, host, 32, mended ? 32 : 28, 8, cudaMemcpyHostToDevice);
    twice<<<2, 32>>>(fresh<int>(64), d_in);
}

__global__ void count_into(unsigned *bins) {
    atomicAdd(&bins[global_index() % 4], 1); // atomic
}

void atomic(bool mended) {
    unsigned *bins = mended ? zeros<unsigned>(4) : fresh<unsigned>(4);
    count_into<<<600, 64>>>(bins);
    fetch(bins, 4);
}

__global__ void count_in_block(int *out, bool clear) {
    __shared__ int bins[8]; // shared_atomic: other
    if (clear && threadIdx.x < 8) {
        bins[threadIdx.x] = 0;
    }
    __syncthreads();
    atomicAdd(&bins[threadIdx.x % 8], 1); // shared_atomic
    __syncthreads();
    out[threadIdx.x] = bins[threadIdx.x % 8];
}

void shared_atomic(bool mended) {
    int *out = fresh<int>(64);
    count_in_block<<<1, 64>>>(out, mended);
    fetch(out, 64);
}

__global__ void tree(float *out, const float *in, int n, bool pad) {
    __shared__ float partial[64];
    int t = threadIdx.x;
    if (global_index() < n) {
        partial[t] = in[global_index()];
    } else if (pad) {
        partial[t] = 0;
    }
    for (int step = 32; step > 0; step /= 2) {
        __syncthreads();
        if (t < step) {
            partial[t] += partial[t + step]; // last_tile
        }
    }
    if (t == 0) {
        out[blockIdx.x] = partial[0];
    }
}

void last_tile(bool mended) {
    tree<<<2, 64>>>(fresh<float>(2), zeros<float>(100), 100, mended);
}

__global__ void shift(float *out, bool halo) {
    extern __shared__ float line[]; // to_host: other
    line[threadIdx.x] = 1;
    if (halo && threadIdx.x == 0) {
        line[32] = 0;
    }
    __syncthreads();
    out[threadIdx.x] = line[threadIdx.x + 1]; // to_host to_managed
}

void to_host(bool mended) {
    float *out = fresh<float>(32);
    shift<<<1, 32, 33 * sizeof(float)>>>(out, mended);
    fetch(out, 32);
}

void to_managed(bool mended) {
    float *out;
    cudaMallocManaged(&out, 32 * sizeof(float));
    shift<<<1, 32, 33 * sizeof(float)>>>(out, mended);
}

__global__ void decide(int *out, const int *flags) {
    if (flags[threadIdx.x] == 42) { // branch
        atomicAdd(out, 1);
    }
}

void branch(bool mended) {
    decide<<<1, 32>>>(zeros<int>(1), mended ? zeros<int>(32) : fresh<int>(32));
}

__global__ void scatter(int *out, const unsigned char *places) {
    atomicAdd(&out[places[threadIdx.x]], 1); // address
}

void address(bool mended) {
    scatter<<<1, 32>>>(zeros<int>(256),
                       mended ? zeros<unsigned char>(32) : fresh<unsigned char>(32));
}

__global__ void show(const float *in) {
    printf("%.0f\n", in[3]); // printed
}

void printed(bool mended) {
    show<<<1, 1>>>(mended ? zeros<float>(4) : fresh<float>(4));
}

__global__ void move(int *out, const int *in) {
    out[threadIdx.x] = in[threadIdx.x]; // relayed
}

void relayed(bool mended) {
    int *middle = zeros<int>(32);
    move<<<1, 32>>>(middle, mended ? zeros<int>(32) : fresh<int>(32));
    twice<<<1, 32>>>(fresh<int>(32), middle);
}

__device__ __noinline__ double halve(double value) {
    return value / 2;
}

__global__ void far_journey(double *out, const double *in, int slot) {
    double kept[8] = {};
    kept[slot] = in[threadIdx.x]; // journey
    double passed = __shfl_xor_sync(0xffffffff, halve(kept[7 - slot * 6]), 1);
    if (threadIdx.x == 30) {
        *out = passed;
    }
}

void journey(bool mended) {
    double *in = fresh<double>(32);
    cudaMemset(in, 0, (mended ? 32 : 31) * sizeof(double));
    far_journey<<<1, 32>>>(fresh<double>(1), in, 1);
}

__global__ void use_heap(int *out, int cleared) {
    int *own = (int *)malloc(4 * sizeof(int));
    for (int i = 0; i < cleared; i++) {
        own[i] = i;
    }
    *out = own[3] + 1; // heap
    free(own);
}

void heap(bool mended) {
    use_heap<<<1, 1>>>(fresh<int>(1), mended ? 4 : 3);
}

__global__ void half_sum(int *out, int first_step) {
    int value = threadIdx.x;
    if (threadIdx.x < 16) {
        for (int step = first_step; step > 0; step /= 2) {
            value += __shfl_down_sync(0xffff, value, step); // outside_mask
        }
    }
    if (threadIdx.x == 0) {
        *out = value; // outside_mask: other
    }
}

void outside_mask(bool mended) {
    half_sum<<<1, 32>>>(fresh<int>(1), mended ? 8 : 16);
}

__global__ void broadcast(int *out, int n) {
    if (threadIdx.x < n) {
        out[threadIdx.x] = __shfl_sync(0xffffffff, (int)threadIdx.x, 24); // exited_lane
    }
}

void exited_lane(bool mended) {
    int *out = zeros<int>(32);
    broadcast<<<1, 32>>>(out, mended ? 25 : 20);
    fetch(out, 32);
}

__global__ void fill(float *out, int first, int stride, int n) {
    int i = first + global_index() * stride;
    if (i < n) {
        out[i] = 1;
    }
}

void short_grid(bool mended) {
    float *d_out;
    cudaMalloc(&d_out, 1000 * sizeof(float)); // short_grid: other
    fill<<<mended ? 4 : 1000 / 256, 256>>>(d_out, 0, 1, 1000);
    cudaMemcpy(host, d_out, 1000 * sizeof(float), cudaMemcpyDeviceToHost); // short_grid
}

void borders(bool mended) {
    float *out = fresh<float>(64);
    fill<<<1, 64>>>(out, !mended, 1, 64 - !mended);
    cudaMemcpy(host, out, 64 * sizeof(float), cudaMemcpyDeviceToHost); // borders
}

void every_other(bool mended) {
    float *out = fresh<float>(64);
    fill<<<1, 64>>>(out, 0, mended ? 1 : 2, 64);
    cudaMemcpy(host, out, 64 * sizeof(float), cudaMemcpyDeviceToHost); // every_other
}

void wrong_array(bool mended) {
    float *out = fresh<float>(64), *other = fresh<float>(64);
    fill<<<1, 64>>>(mended ? out : other, 0, 1, 64);
    cudaMemcpy(host, out, 64 * sizeof(float), cudaMemcpyDeviceToHost); // wrong_array
}

__global__ void set_bits(unsigned *words) {
    words[threadIdx.x] |= 1U << threadIdx.x; // bit_set
}

void bit_set(bool mended) {
    set_bits<<<1, 32>>>(mended ? zeros<unsigned>(32) : fresh<unsigned>(32));
}

__global__ void staged(float *out, const float *in) {
    __shared__ float stage[32];
    __pipeline_memcpy_async(&stage[threadIdx.x], &in[threadIdx.x], sizeof(float)); // piped
    __pipeline_commit();
    __pipeline_wait_prior(0);
    out[threadIdx.x] = stage[threadIdx.x] + 1;
}

void piped(bool mended) {
    staged<<<1, 32>>>(fresh<float>(32), mended ? zeros<float>(32) : fresh<float>(32));
}

__global__ void multiply(float *c, const float *a, int n) {
    int row = blockIdx.x, column = threadIdx.x;
    float sum = 0;
    for (int k = 0; k < n; k++) {
        sum += a[row * n + k] * a[k * n + column];
    }
    c[row * n + column] = sum;
}

void flood(bool mended) {
    multiply<<<256, 256>>>(fresh<float>(1 << 16),
                           mended ? zeros<float>(1 << 16) : fresh<float>(1 << 16), 256);
}

int main(int argc, char **argv) {
    const Case cases[] = {
        CASE(accumulate), CASE(no_copy),      CASE(short_copy),  CASE(copied_across),
        CASE(one_byte),   CASE(rows),         CASE(atomic),      CASE(shared_atomic),
        CASE(last_tile),  CASE(to_host),      CASE(to_managed),  CASE(branch),
        CASE(address),    CASE(printed),      CASE(relayed),     CASE(journey),
        CASE(heap),       CASE(outside_mask), CASE(exited_lane), CASE(short_grid),
        CASE(borders),    CASE(every_other),  CASE(wrong_array), CASE(flood),
        CASE(bit_set),    CASE(piped),
    };
    return run_case(cases, argc, argv);
}
