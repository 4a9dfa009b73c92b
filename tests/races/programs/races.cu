// Races that barriers, atomics or a better index mend.

#include "twins.cuh"

template <bool mended> __global__ void reverse(int *in, int *out) {
    __shared__ int s[1024];
    s[T] = in[I]; // reverse
    if (mended)
        __syncthreads();
    out[I] = s[blockDim.x - 1 - T]; // reverse
}

template <bool mended> __global__ void tiles(int *in, int *out) {
    __shared__ int s[1024];
    int sum = 0;
    for (int round = 0; round < 2 + in[0]; round++) {
        s[T] = in[I]; // tiles
        __syncthreads();
        for (int k = 0; k < blockDim.x; k++)
            sum += s[k]; // tiles
        if (mended)
            __syncthreads();
    }
    out[I] = sum;
}

template <bool mended> __global__ void tree(int *in, int *out) {
    __shared__ int s[1024];
    s[T] = in[I];
    __syncthreads();
    for (int step = 512; step > 0; step /= 2) {
        if (T < step && T + step < blockDim.x)
            s[T] += s[T + step]; // tree
        if (mended)
            __syncthreads();
    }
    if (T == 0)
        out[blockIdx.x] = s[0];
}

template <bool mended> __global__ void scan(int *in, int *out) {
    __shared__ int s[1024];
    s[T] = in[I];
    for (int step = 1; step < blockDim.x; step *= 2) {
        __syncthreads();
        int before = T >= step ? s[T - step] : 0; // scan
        if (mended)
            __syncthreads();
        s[T] += before; // scan
    }
    out[I] = s[T];
}

template <bool mended> __global__ void neighbour_lane(int *in, int *out) {
    __shared__ int s[1024];
    s[T] = in[I]; // neighbour_lane
    if (mended)
        __syncwarp();
    out[I] = s[T ^ 1]; // neighbour_lane
}

template <bool mended> __global__ void half_warp(int *in, int *out) {
    __shared__ int s[1024];
    s[T] = in[I]; // half_warp
    __syncwarp(mended ? 0xffffffff : 0xffff << (T & 16));
    out[I] = s[T ^ 16]; // half_warp
}

template <bool mended> __global__ void other_warp(int *in, int *out) {
    __shared__ int s[1024];
    s[T] = in[I]; // other_warp
    mended ? __syncthreads() : __syncwarp();
    out[I] = s[T ^ 32]; // other_warp
}

template <bool mended> __global__ void one_address(int *in, int *out) {
    out[mended ? I : I / 2] = T; // one_address
}

template <bool mended> __global__ void overlapping_blocks(int *in, int *out) {
    out[blockIdx.x * (blockDim.x - !mended) + T] = T; // overlapping_blocks
}

template <bool mended> __global__ void far_blocks(int *in, int *out) {
    unsigned block = blockIdx.x == gridDim.x - 1 && !mended ? 0 : blockIdx.x;
    out[block * blockDim.x + T] = I; // far_blocks
}

template <bool mended> __global__ void counter(int *in, int *out) {
    if (mended)
        atomicAdd(out, in[I]);
    else
        *out += in[I]; // counter
}

template <bool mended> __global__ void block_counter(int *in, int *out) {
    if (T == 0 && mended)
        atomicAdd(out, 1);
    if (T == 0 && !mended)
        *out += 1; // block_counter
}

template <bool mended> __global__ void volatile_counter(int *in, int *out) {
    if (T == 0 && mended)
        atomicAdd(out, 1);
    if (T == 0 && !mended)
        *(volatile int *)out += 1; // volatile_counter
}

template <bool mended> __global__ void stencil(int *in, int *out) {
    (mended ? out : in)[I + 1] = in[I] + in[I + 2]; // stencil
}

template <bool mended> __global__ void across_blocks(int *in, int *out) {
    in[I] = T; // across_blocks
    __syncthreads();
    if (I == 0)
        out[0] = in[mended ? blockDim.x - 1 : blockDim.x]; // across_blocks
}

template <bool mended> __global__ void late_zero(int *in, int *out) {
    __shared__ int sum;
    if (T == 0)
        sum = 0; // late_zero
    if (mended)
        __syncthreads();
    atomicAdd(&sum, in[I]); // late_zero
    __syncthreads();
    out[I] = sum;
}

template <bool mended> __global__ void first_block_zeroes(int *in, int *out) {
    if (I == 0 && !mended)
        *out = 0; // first_block_zeroes
    __syncthreads();
    atomicAdd(out, in[I]); // first_block_zeroes
}

template <bool mended> __global__ void early_total(int *in, int *out) {
    __shared__ int top;
    if (T == 0)
        top = 0;
    __syncthreads();
    if (T % 32 == 0)
        atomicMax(&top, in[I]); // early_total
    if (mended)
        __syncthreads();
    if (T == 0)
        out[I] = top; // early_total
}

template <bool mended> __global__ void bytes(int *in, int *out) {
    __shared__ __align__(4) char s[1024];
    s[T] = in[I]; // bytes
    if (mended)
        __syncthreads();
    out[I] = ((int *)s)[T / 4]; // bytes
}

template <bool mended> __global__ void wide(int *in, int *out) {
    __shared__ int4 s[256];
    if (T < blockDim.x / 4)
        s[T] = ((int4 *)in)[T]; // wide
    if (mended)
        __syncthreads();
    out[I] = ((int *)s)[T]; // wide
}

__device__ int latest;

template <bool mended> __global__ void variable(int *in, int *out) {
    if (mended ? I == 0 : T == 0)
        latest = I; // variable
}

__device__ __noinline__ void put(int *place, int value) {
    *place = value; // called
}

template <bool mended> __global__ void called(int *in, int *out) {
    put(&out[mended ? I : T], I);
}

template <bool mended> __global__ void last_warp(int *in, int *out) {
    __shared__ int s[64];
    s[T] = in[I];
    __syncthreads();
    if (T >= 32)
        return;
    volatile int *v = s;
    for (int step = 32; step > 0 && !mended; step /= 2) {
        v[T] += v[T + step]; // last_warp
    }
    for (int step = 32; step > 0 && mended; step /= 2) {
        int sum = v[T] + v[T + step];
        __syncwarp();
        v[T] = sum;
        __syncwarp();
    }
    if (T == 0)
        out[blockIdx.x] = s[0];
}

template <bool mended> __global__ void named_barrier(int *in, int *out) {
    __shared__ int s[32];
    if (T < 32) {
        if (mended)
            s[T] = in[I];
        asm volatile("bar.arrive 1, 64;" ::: "memory");
        if (!mended)
            s[T] = in[I]; // named_barrier
    } else if (T < 64) {
        asm volatile("bar.sync 1, 64;" ::: "memory");
        out[I - 32] = s[63 - T]; // named_barrier
    }
}

template <bool mended> __global__ void lock(int *in, int *out) {
    if (T != 0)
        return;
    while (atomicCAS(&out[1], 0, 1) != 0) {
    }
    if (mended)
        __threadfence();
    out[0] += 1; // lock
    if (mended)
        __threadfence();
    atomicExch(&out[1], 0);
}

template <bool mended> __global__ void after_unlock(int *in, int *out) {
    if (T != 0)
        return;
    while (atomicCAS(&out[1], 0, 1) != 0) {
    }
    __threadfence();
    if (mended)
        out[0] += 1;
    __threadfence();
    atomicExch(&out[1], 0);
    if (!mended)
        out[0] += 1; // after_unlock
}

template <bool mended> __global__ void volatile_array(int *in, int *out) {
    volatile int *v = in;
    v[I] = 2;                        // volatile_array
    out[I] = v[mended ? I : I ^ 32]; // volatile_array
}

__device__ int largest;

template <bool mended> __global__ void compare_and_store(int *in, int *out) {
    if (mended)
        atomicMax(&largest, in[I]);
    else if (in[I] >= largest) // compare_and_store
        largest = 1;           // compare_and_store
}

template <bool mended> __global__ void volatile_broadcast(int *in, int *out) {
    __shared__ volatile int value;
    if (T == 0)
        value = in[I]; // volatile_broadcast
    if (mended)
        __syncthreads();
    out[I] = value; // volatile_broadcast
}

template <bool mended> __global__ void late_offset(int *in, int *out) {
    __shared__ int offset;
    if (T == blockDim.x - 1)
        offset = in[I];
    if (mended)
        __syncthreads();
    out[offset + (int)I] = 1;
}

const Case cases[] = {
    TWINS(reverse),
    TWINS(tiles),
    TWINS(tree),
    TWINS(scan),
    TWINS(neighbour_lane),
    TWINS(half_warp),
    TWINS(other_warp),
    TWINS(one_address),
    TWINS(overlapping_blocks),
    TWINS(far_blocks),
    TWINS(counter),
    TWINS(block_counter),
    TWINS(volatile_counter),
    TWINS(stencil),
    TWINS(across_blocks),
    TWINS(late_zero),
    TWINS(first_block_zeroes),
    TWINS(early_total),
    TWINS(bytes),
    TWINS(wide),
    TWINS(variable),
    TWINS(called),
    TWINS(last_warp),
    TWINS(named_barrier),
    TWINS(lock),
    TWINS(after_unlock),
    TWINS(late_offset),
    TWINS(volatile_array),
    TWINS(volatile_broadcast),
    TWINS(compare_and_store),
};

int main(int argc, char **argv) {
    return run_case(cases, argc, argv);
}
