// Thrust's algorithms, and CUB's for a warp, a block and a device.

#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/extrema.h>
#include <thrust/host_vector.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/device/device_histogram.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>

#include "dice.cuh"

constexpr int COUNT = 30011;
using Numbers = thrust::device_vector<int>;

struct Noise {
    __device__ int operator()(int i) const { return scramble(i) % 1000; }
};

struct Odd {
    __device__ bool operator()(int x) const { return x % 2 == 1; }
};

struct ByLastDigit {
    __device__ bool operator()(int a, int b) const { return a % 10 < b % 10; }
};

void show(const char *name, const Numbers &numbers) {
    thrust::host_vector<int> copy = numbers;
    printf("%-12s %016lx %d\n", name, digest_of(copy.data(), copy.size() * sizeof(int)), copy[1]);
}

__global__ void in_a_block(const int *in, int *out) {
    using Sort = cub::BlockRadixSort<int, 128, 4>;
    using Scan = cub::BlockScan<int, 128>;
    using Reduce = cub::BlockReduce<int, 128>;
    __shared__ Sort::TempStorage sorting;
    __shared__ Scan::TempStorage scanning;
    __shared__ Reduce::TempStorage reducing;
    __shared__ cub::WarpScan<int>::TempStorage warp_scanning[4];
    __shared__ cub::WarpReduce<int>::TempStorage warp_reducing[4];
    int first = (blockIdx.x * 128 + threadIdx.x) * 4, warp = threadIdx.x / 32;
    int keys[4] = {in[first], in[first + 1], in[first + 2], in[first + 3]};
    Sort(sorting).Sort(keys);
    Scan(scanning).ExclusiveSum(keys[0], out[first]);
    cub::WarpScan<int>(warp_scanning[warp]).InclusiveSum(keys[1], out[first + 1]);
    int of_block = Reduce(reducing).Sum(keys[2]);
    int of_warp = cub::WarpReduce<int>(warp_reducing[warp]).Sum(keys[3]);
    out[first + 2] = threadIdx.x == 0 ? of_block : 0;
    out[first + 3] = threadIdx.x % 32 == 0 ? of_warp : 0;
}

void histogram(const Numbers &in) {
    Numbers bins(50);
    size_t bytes = 0;
    auto count = [&](void *space) {
        cub::DeviceHistogram::HistogramEven(space, bytes, in.data().get(), bins.data().get(), 51, 0, 1000, COUNT);
    };
    count(nullptr);
    Numbers space(bytes / sizeof(int) + 1);
    count(space.data().get());
    show("histogram", bins);
}

int main() {
    Numbers in(COUNT), out(COUNT);
    thrust::counting_iterator<int> indices(0);
    thrust::transform(indices, indices + COUNT, in.begin(), Noise());
    show("generate", in);
    thrust::transform(in.begin(), in.end(), in.begin(), out.begin(), thrust::multiplies<int>());
    show("transform", out);
    printf("reduce %d\n", thrust::reduce(in.begin(), in.end()));
    printf("max_element %td\n", thrust::max_element(in.begin(), in.end()) - in.begin());
    thrust::inclusive_scan(in.begin(), in.end(), out.begin());
    show("scan", out);
    printf("kept %td\n", thrust::copy_if(in.begin(), in.end(), out.begin(), Odd()) - out.begin());
    show("copy_if", out);
    in_a_block<<<3, 128>>>(in.data().get(), out.data().get());
    show("block", out);
    histogram(in);
    out = in;
    thrust::stable_sort(out.begin(), out.end(), ByLastDigit());
    show("merge sort", out);
    thrust::sort(in.begin(), in.end());
    show("radix sort", in);
}
