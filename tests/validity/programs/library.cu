// CUB and cooperative groups on sizes that leave their tiles part empty.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cub/block/block_load.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/warp/warp_reduce.cuh>

#include "cases.cuh"

namespace cg = cooperative_groups;

__global__ void partial_tile(int *out, const int *in, int n) {
    using Load = cub::BlockLoad<int, 64, 4, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
    using Scan = cub::BlockScan<int, 64>;
    using Store = cub::BlockStore<int, 64, 4, cub::BLOCK_STORE_WARP_TRANSPOSE>;
    __shared__ union {
        Load::TempStorage load;
        Scan::TempStorage scan;
        Store::TempStorage store;
    } storage;
    int items[4];
    Load(storage.load).Load(in, items); // short_tile
    __syncthreads();
    Scan(storage.scan).InclusiveSum(items, items);
    __syncthreads();
    Store(storage.store).Store(out, items, n);
}

__global__ void partial_sums(int *out, const int *in, int n) {
    __shared__ cub::BlockReduce<int, 80>::TempStorage block;
    __shared__ cub::WarpReduce<int>::TempStorage warp;
    int sum = cub::BlockReduce<int, 80>(block).Sum(in[threadIdx.x], n);
    if (threadIdx.x < 32) {
        sum += cub::WarpReduce<int>(warp).Sum(in[40 + threadIdx.x], n - 40);
    }
    if (threadIdx.x == 0) {
        *out = sum;
    }
}

int *partly_written(int written, int count) {
    int *memory = fresh<int>(count);
    cudaMemset(memory, 0, written * sizeof(int));
    return memory;
}

void blocks(bool) {
    int *out = fresh<int>(256);
    partial_tile<<<1, 64>>>(out, partly_written(150, 256), 150);
    fetch(out, 150);
    partial_sums<<<1, 80>>>(out, partly_written(50, 80), 50);
}

// The one case here that has a fault.
void short_tile(bool mended) {
    partial_tile<<<1, 64>>>(fresh<int>(256), zeros<int>(mended ? 256 : 255), 256);
}

void device_scan(bool) {
    const int n = 10007;
    int *in = zeros<int>(n), *out = fresh<int>(n);
    size_t bytes = 0;
    cub::DeviceScan::ExclusiveSum(nullptr, bytes, in, out, n);
    cub::DeviceScan::ExclusiveSum(fresh<char>(bytes), bytes, in, out, n);
    fetch(out, n);
}

__global__ void in_groups(int *out) {
    auto tile = cg::tiled_partition<8>(cg::this_thread_block());
    int value = cg::reduce(tile, (int)threadIdx.x, cg::plus<int>());
    if (threadIdx.x % 3 == 0) {
        auto active = cg::coalesced_threads();
        value += cg::reduce(active, value, cg::plus<int>()) + active.shfl(value, 0);
    }
    out[threadIdx.x] = value;
}

void groups(bool) {
    int *out = fresh<int>(40);
    in_groups<<<1, 40>>>(out);
    fetch(out, 40);
}

int main(int argc, char **argv) {
    const Case cases[] = {CASE(blocks), CASE(short_tile), CASE(device_scan), CASE(groups)};
    return run_case(cases, argc, argv);
}
