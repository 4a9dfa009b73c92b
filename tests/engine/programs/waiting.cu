// libcu++: barriers, pipelines, asynchronous copies and atomics. Each GPU gets other PTX for them.

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cuda_awbarrier_primitives.h>
#include <cuda_pipeline.h>

#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>

#include "show.cuh"

#pragma nv_diag_suppress static_var_with_dynamic_init

namespace cg = cooperative_groups;
using Barrier = cuda::barrier<cuda::thread_scope_block>;

__device__ __align__(16) int numbers[1024];

__global__ void count_up() {
    numbers[threadIdx.x] = threadIdx.x * 7 + 1;
}

__device__ void start(Barrier *barrier, int count) {
    if (threadIdx.x == 0) {
        init(barrier, count);
    }
    __syncthreads();
}

__global__ void phases(int *out) {
    __shared__ Barrier barrier;
    __shared__ int values[96];
    start(&barrier, 96);
    int t = threadIdx.x, value = t;
    for (int round = 0; round < 5; round++) {
        values[t] = value;
        auto token = barrier.arrive();
        value *= 3;
        barrier.wait(std::move(token));
        value += values[95 - t];
        barrier.arrive_and_wait();
    }
    out[blockIdx.x * 96 + t] = value;
}

__global__ void dropping_out(int *out) {
    __shared__ Barrier barrier;
    __shared__ int total;
    if (threadIdx.x == 0) {
        total = 0;
    }
    start(&barrier, 64);
    for (int round = 0; round <= threadIdx.x / 16; round++) {
        atomicAdd(&total, 1);
        barrier.arrive_and_wait();
        out[threadIdx.x] += total;
        barrier.arrive_and_wait();
    }
    barrier.arrive_and_drop();
}

__global__ void primitives(int *out) {
    __shared__ __mbarrier_t barrier;
    __shared__ int values[64];
    if (threadIdx.x == 0) {
        __mbarrier_init(&barrier, 64);
    }
    __syncthreads();
    values[threadIdx.x] = threadIdx.x * 5;
    __mbarrier_token_t token = __mbarrier_arrive(&barrier);
    while (!__mbarrier_test_wait(&barrier, token)) {
    }
    out[threadIdx.x] = values[63 - threadIdx.x];
    __syncthreads();
    if (threadIdx.x == 0) {
        __mbarrier_inval(&barrier);
    }
}

__global__ void copy_with_barrier(int *out) {
    __shared__ Barrier barrier;
    __shared__ __align__(16) int wide[256], plain[64];
    start(&barrier, 64);
    auto block = cg::this_thread_block();
    cuda::memcpy_async(block, wide, numbers + 64, cuda::aligned_size_t<16>(sizeof wide), barrier);
    cuda::memcpy_async(block, plain, numbers + 3, sizeof plain, barrier);
    barrier.arrive_and_wait();
    out[threadIdx.x] = wide[255 - 3 * threadIdx.x] + plain[63 - threadIdx.x];
}

__global__ void two_stages(int *out) {
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
    __shared__ int stages[2][64];
    auto block = cg::this_thread_block();
    auto pipe = cuda::make_pipeline(block, &state);
    for (int fetched = 0, used = 0; used < 8; used++) {
        for (; fetched < 8 && fetched < used + 2; fetched++) {
            pipe.producer_acquire();
            cuda::memcpy_async(block, stages[fetched % 2], numbers + 64 * fetched, sizeof stages[0], pipe);
            pipe.producer_commit();
        }
        pipe.consumer_wait();
        out[threadIdx.x] = out[threadIdx.x] * 3 + stages[used % 2][63 - threadIdx.x];
        pipe.consumer_release();
    }
}

__global__ void group_copy(int *out) {
    __shared__ int tile[200];
    __shared__ int4 padded[64];
    auto block = cg::this_thread_block();
    cg::memcpy_async(block, tile, numbers + 5, sizeof tile);
    __pipeline_memcpy_async(&padded[threadIdx.x], numbers + 4 * threadIdx.x, 16, 4);
    __pipeline_commit();
    cg::wait(block);
    out[threadIdx.x] = tile[199 - threadIdx.x] + padded[threadIdx.x].z * 3 + padded[threadIdx.x].w;
}

template <class T> __device__ void use_atomic(void *place) {
    T *three = (T *)place;
    cuda::atomic_ref<T, cuda::thread_scope_device> sum(three[0]), most(three[1]), swapped(three[2]);
    sum.fetch_add((T)(threadIdx.x % 5), cuda::memory_order_relaxed);
    most.fetch_max((T)(threadIdx.x % 90));
    T seen = swapped.load(cuda::memory_order_acquire);
    while (!swapped.compare_exchange_weak(seen, (T)(seen + 1))) {
    }
}

__global__ void atomics(int *out) {
    use_atomic<int>(out);
    use_atomic<unsigned long long>(out + 8);
    use_atomic<float>(out + 16);
    use_atomic<double>(out + 24);
    use_atomic<unsigned short>(out + 32);
    use_atomic<unsigned char>(out + 40);
    cuda::atomic_thread_fence(cuda::memory_order_seq_cst, cuda::thread_scope_system);
    atomicOr_block(out + 48 + blockIdx.x, 1 << threadIdx.x % 31);
    atomicAdd_system(out + 56, 2);
}

struct __align__(16) Pair {
    long long low, high;
};

__global__ void wide_atomics(int *out) {
    Pair *pairs = (Pair *)out + 3 * threadIdx.x;
    Pair first = {threadIdx.x, -5}, second = {7, threadIdx.x};
#if __CUDA_ARCH__ >= 900
    pairs[1] = atomicExch(pairs, first);
    pairs[2] = atomicCAS(pairs, Pair{threadIdx.x, threadIdx.x % 2 ? -5 : 0}, second);
#else
    pairs[2] = first;
    pairs[0] = threadIdx.x % 2 ? second : first;
#endif
}

int main() {
    count_up<<<1, 1024>>>();
    SHOW(phases, 3, 96);
    SHOW(dropping_out, 1, 64);
    SHOW(primitives, 1, 64);
    SHOW(copy_with_barrier, 1, 64);
    SHOW(two_stages, 1, 64);
    SHOW(group_copy, 1, 64);
    SHOW(atomics, 2, 70);
    SHOW(wide_atomics, 1, 40);
}
