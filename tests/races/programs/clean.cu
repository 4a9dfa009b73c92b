// Kernels whose threads share memory rightly.

#include <cooperative_groups.h>
#include <cuda/atomic>
#include <cuda_pipeline.h>

#include "twins.cuh"

namespace cg = cooperative_groups;

__global__ void own_bytes(int *in, int *out) {
    __shared__ char s[1024];
    s[T] = in[I];
    s[T] += ((char *)in)[4 * I];
    ((char *)out)[I] = I == 0 ? s[T] : 0;
    ((char *)out)[I] *= 2;
}

__global__ void found_flag(int *in, int *out) {
    __shared__ int same;
    same = in[I];
    if (same == 1)
        out[0] = 1;
}

__global__ void early_exit(int *in, int *out) {
    __shared__ int s[1024];
    s[T] = in[I];
    if (T % 3 != 0)
        return;
    __syncthreads();
    out[I] = s[blockDim.x - 1 - T];
}

__global__ void shuffles(int *in, int *out) {
    __shared__ int s[32];
    int sum = in[I];
    for (int step = 16; step > 0; step /= 2)
        sum += __shfl_down_sync(0xffffffff, sum, step);
    if (T % 32 == 0)
        s[T / 32] = sum;
    __syncthreads();
    if (T < blockDim.x / 32)
        atomicAdd(out, s[T]);
}

__global__ void tile_sync(int *in, int *out) {
    __shared__ int s[1024];
    auto tile = cg::tiled_partition<8>(cg::this_thread_block());
    s[T] = in[I];
    for (int step = 4; step > 0; step /= 2) {
        tile.sync();
        if (tile.thread_rank() < step)
            s[T] += s[T + step];
    }
    out[I] = s[T];
}

__global__ void large_tile(int *in, int *out) {
    __shared__ int s[1024];
    __shared__ cg::block_tile_memory<1024> scratch;
    auto tile = cg::tiled_partition<64>(cg::this_thread_block(scratch));
    for (int round = 0; round < 3; round++) {
        s[T] = in[I];
        tile.sync();
        out[I] += s[T ^ 63];
        tile.sync();
    }
}

// Word goes from lane 0 to lane 2 by way of lane 1.
__global__ void relay(int *in, int *out) {
    __shared__ int s;
    if (T == 0)
        s = in[I];
    if (T < 2)
        __syncwarp(3);
    if (T == 1 || T == 2)
        __syncwarp(6);
    if (T == 2)
        out[I - 2] = s;
}

__global__ void every_thread_locks(int *in, int *out) {
    while (atomicCAS(&out[1], 0, 1) != 0) {
    }
    __threadfence();
    out[0] += in[I];
    __threadfence();
    atomicExch(&out[1], 0);
}

__global__ void plain_unlock(int *in, int *out) {
    for (bool done = T != 0; !done;) {
        if (atomicExch(&out[1], 1) == 0) {
            __threadfence();
            out[0] += blockDim.x;
            __threadfence();
            out[1] = 0;
            done = true;
        }
    }
}

__global__ void shared_lock(int *in, int *out) {
    __shared__ int lock, sum;
    if (T == 0)
        lock = sum = 0;
    __syncthreads();
    while (atomicCAS(&lock, 0, 1) != 0) {
    }
    __threadfence_block();
    sum += in[I];
    __threadfence_block();
    atomicExch(&lock, 0);
    __syncthreads();
    if (T == 0)
        atomicAdd(out, sum);
}

__device__ unsigned finished;

__global__ void last_block(int *in, int *out) {
    __shared__ bool is_last;
    in[I] += 1;
    __syncthreads();
    if (T == 0) {
        __threadfence();
        is_last = atomicInc(&finished, gridDim.x) == gridDim.x - 1;
    }
    __syncthreads();
    for (int block = 0; is_last && block < gridDim.x; block++) {
        atomicAdd(out, in[block * blockDim.x + T] - 1);
    }
    if (is_last && T == 0)
        finished = 0;
}

__global__ void flag_chain(int *in, int *out) {
    volatile int *turn = &out[1];
    while (T == 0 && *turn != blockIdx.x) {
    }
    __syncthreads();
    if (T == blockDim.x - 1)
        out[0] += blockDim.x;
    __threadfence();
    __syncthreads();
    if (T == 0)
        *turn = *turn + 1;
}

// Each lane waits on a flag of its own, which a thread of the other warp sets.
__global__ void lane_flags(int *in, int *out) {
    __shared__ volatile int ready[32];
    __shared__ int s[32];
    if (T < 32)
        ready[T] = 0;
    __syncthreads();
    if (T < 32) {
        while (ready[T] == 0) {
        }
        __threadfence_block();
        out[I] = s[T];
    } else if (T < 64) {
        s[T - 32] = in[I];
        __threadfence_block();
        ready[T - 32] = 1;
    }
}

__global__ void release_acquire(int *in, int *out) {
    cuda::atomic_ref<int, cuda::thread_scope_device> turn(out[1]);
    if (T != 0)
        return;
    while (turn.load(cuda::memory_order_acquire) != blockIdx.x) {
    }
    out[0] += blockDim.x;
    turn.store(blockIdx.x + 1, cuda::memory_order_release);
}

__global__ void swap_loop(int *in, int *out) {
    int old = *out, assumed;
    do {
        assumed = old;
        old = atomicCAS(out, assumed, assumed + in[I]);
    } while (old != assumed);
}

__global__ void look_before_max(int *in, int *out) {
    if (I + 1 > *out)
        atomicMax(out, I + 1);
}

__global__ void grid_sync(int *in, int *out) {
    cg::grid_group grid = cg::this_grid();
    for (int round = 0; round < 3; round++) {
        out[I] = in[grid.size() - 1 - I] + 1;
        grid.sync();
        in[I] = out[(I + 1) % grid.size()];
        grid.sync();
    }
}

__global__ void async_copy(int *in, int *out) {
    __shared__ int s[1024];
    for (int round = 0; round < 3; round++) {
        __pipeline_memcpy_async(&s[T], &in[I], sizeof(int));
        __pipeline_commit();
        __pipeline_wait_prior(0);
        __syncthreads();
        out[I] += s[blockDim.x - 1 - T];
        __syncthreads();
    }
}

// One line stores to an address and loads from it, but it is no `+=`.
__global__ void one_liner(int *in, int *out) {
    __shared__ int same;
    out[I] = (same = 0, __syncthreads(), same + in[I]);
}

const Case cases[] = {
    CLEAN(own_bytes),    CLEAN(found_flag),      CLEAN(early_exit), CLEAN(shuffles),
    CLEAN(tile_sync),    CLEAN(large_tile),      CLEAN(relay),      CLEAN(every_thread_locks),
    CLEAN(plain_unlock), CLEAN(shared_lock),     CLEAN(last_block), CLEAN(flag_chain),
    CLEAN(lane_flags),   CLEAN(release_acquire), CLEAN(swap_loop),  CLEAN(look_before_max),
    CLEAN(grid_sync),    CLEAN(async_copy),      CLEAN(one_liner),
};

int main(int argc, char **argv) {
    return run_case(cases, argc, argv);
}
