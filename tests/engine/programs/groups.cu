// Cooperative groups: tiles, partitions, reductions and scans.

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include "show.cuh"

namespace cg = cooperative_groups;

template <class Group> __device__ int fold(const Group &group, int value) {
    return cg::reduce(group, value, cg::plus<int>()) + cg::reduce(group, value, cg::greater<int>()) * 3 +
           (int)cg::reduce(group, value * 0.5, cg::plus<double>()) * 5 +
           cg::inclusive_scan(group, value) * 7 + cg::exclusive_scan(group, value) * 11 +
           group.shfl(value, 0) * 13 + group.any(value == 9) + group.size() * 17 + group.thread_rank();
}

template <int Size> __global__ void tiles(int *out) {
    auto tile = cg::tiled_partition<Size>(cg::this_thread_block());
    out[threadIdx.x] = fold(tile, threadIdx.x * threadIdx.x % 23) + tile.meta_group_rank();
}

__global__ void exchanges(int *out) {
    auto tile = cg::tiled_partition<16>(cg::this_thread_block());
    int t = threadIdx.x, same = 0;
    double3 other = tile.shfl_xor(make_double3(t, t * 2, t * 3), 5);
    out[t] = (int)other.z + tile.shfl_up(t, 2) + tile.match_any(t % 3) + tile.ballot(t % 5 == 0) +
             tile.all(t < 40) + tile.match_all(t / 24, same);
    out[t] += same;
    cg::thread_group quad = cg::tiled_partition(cg::this_thread_block(), 4);
    quad.sync();
    out[64 + t] = quad.thread_rank();
}

__global__ void partitions(int *out) {
    auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    int t = threadIdx.x;
    out[t] = fold(cg::labeled_partition(warp, t * t % 5), t);
    warp.sync();
    out[64 + t] = fold(cg::binary_partition(warp, t % 7 < 2), t);
}

// Which threads coalesce is up to the GPU, so only the total is fixed.
__global__ void coalesced(int *out) {
    if (threadIdx.x % 3 != 0) {
        cg::coalesced_group active = cg::coalesced_threads();
        int sum = cg::reduce(active, (int)threadIdx.x, cg::plus<int>());
        cg::invoke_one(active, [&] { atomicAdd(out, sum); });
    }
}

__global__ void large_tiles(int *out) {
    __shared__ cg::block_tile_memory<256> scratch;
    auto tile = cg::tiled_partition<128>(cg::this_thread_block(scratch));
    out[threadIdx.x] = fold(tile, threadIdx.x % 29);
}

int main() {
    SHOW(tiles<2>, 1, 64);
    SHOW(tiles<8>, 1, 64);
    SHOW(tiles<32>, 1, 96);
    SHOW(exchanges, 1, 64);
    SHOW(partitions, 1, 64);
    SHOW(coalesced, 2, 100);
    SHOW(large_tiles, 1, 256);
}
