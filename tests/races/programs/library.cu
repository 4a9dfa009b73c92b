// CUB's primitives inside a kernel of one's own. Blocks have 128 threads.

#include <cub/block/block_histogram.cuh>
#include <cub/block/block_load.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>

#include "twins.cuh"

template <bool mended> __global__ void reused_storage(int *in, int *out) {
    using Reduce = cub::BlockReduce<int, 128>;
    __shared__ Reduce::TempStorage storage;
    int sum = Reduce(storage).Sum(in[I]); // reused_storage
    if (mended)
        __syncthreads();
    int twice = Reduce(storage).Sum(2 * in[I]); // reused_storage
    if (T == 0)
        out[blockIdx.x] = sum + twice;
}

__global__ void block_primitives(int *in, int *out) {
    using Load = cub::BlockLoad<int, 128, 2, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
    using Scan = cub::BlockScan<int, 128, cub::BLOCK_SCAN_RAKING>;
    using Sort = cub::BlockRadixSort<int, 128, 2>;
    using Histogram = cub::BlockHistogram<int, 128, 2, 256>;
    __shared__ union {
        Load::TempStorage load;
        Scan::TempStorage scan;
        Sort::TempStorage sort;
        Histogram::TempStorage histogram;
    } storage;
    __shared__ int bins[256];
    int items[2];
    Load(storage.load).Load(in, items);
    __syncthreads();
    Scan(storage.scan).ExclusiveSum(items, items);
    __syncthreads();
    Sort(storage.sort).SortDescending(items);
    __syncthreads();
    int largest = items[0];
    Histogram(storage.histogram).Histogram(items, bins);
    __syncthreads();
    out[I] = largest + bins[T];
}

// A logical warp whose size is no power of two goes through shared memory.
__global__ void warp_primitives(int *in, int *out) {
    using Scan = cub::WarpScan<int, 24>;
    using Reduce = cub::WarpReduce<int, 24>;
    __shared__ Scan::TempStorage scans[4];
    __shared__ Reduce::TempStorage reductions[4];
    if (T % 32 >= 24)
        return;
    int rank;
    Scan(scans[T / 32]).InclusiveSum(in[I], rank);
    int sum = Reduce(reductions[T / 32]).Sum(rank);
    if (T % 32 == 0)
        out[I] = sum;
}

const Case cases[] = {TWINS(reused_storage), CLEAN(block_primitives), CLEAN(warp_primitives)};

int main(int argc, char **argv) {
    return run_case(cases, argc, argv);
}
