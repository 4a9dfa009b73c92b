// Sound programs that handle undefined values.
#include "cases.cuh"

struct Padded {
    char tag;
    double weight;
    short kind;
};

struct Pair {
    int key;
    double value;
};

struct alignas(16) Point {
    float x, y, z;
};

struct Named {
    char name[24];
    int id;
};

struct Bits {
    unsigned low : 3, unused : 7, middle : 9, spare : 10, top : 3;
};

__device__ void set(Padded &item, int i) {
    item.tag = i, item.weight = i, item.kind = i;
}

__device__ void set(Pair &item, int i) {
    item.key = i, item.value = i;
}

__device__ void set(Point &item, int i) {
    item.x = i, item.y = i, item.z = i;
}

__device__ void set(Named &item, int i) {
    item.name[0] = 0, item.id = i;
}

__device__ bool odd(Named item) {
    return item.id + item.name[0] == 1;
}

__device__ void set(Bits &item, int i) {
    item.low = i, item.middle = i, item.top = i;
}

__device__ bool odd(Padded item) {
    return item.tag + item.kind + item.weight == 3;
}

__device__ __noinline__ bool odd(Pair item) {
    return item.key + item.value == 2;
}

__device__ bool odd(Point item) {
    return item.x + item.y + item.z == 3;
}

__device__ bool odd(Bits item) {
    item.top += 1;
    return item.low == 1 && item.middle > 0 && item.top < 4;
}

template <typename T> __global__ void make(T *items) {
    set(items[threadIdx.x], threadIdx.x);
}

template <typename T> __global__ void reverse(T *out, const T *in, int *count) {
    __shared__ T tile[64];
    T own = in[threadIdx.x];
    tile[threadIdx.x] = own;
    __syncthreads();
    out[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
    if (odd(own)) {
        atomicAdd(count, 1);
    }
}

template <typename T> void pass_around(int n) {
    T *first = fresh<T>(n), *second = fresh<T>(n), *third = zeros<T>(n);
    make<<<1, n>>>(first);
    fetch(first, n);
    reverse<<<1, n>>>(second, first, zeros<int>(1));
    cudaMemcpy(third, second, n * sizeof(T), cudaMemcpyDeviceToDevice);
    fetch(third, n);
}

void padding(bool) {
    pass_around<Padded>(64);
    pass_around<Pair>(64);
    pass_around<Point>(64);
    pass_around<Named>(64);
    pass_around<Padded>(1);
    pass_around<Pair>(1);
}

void bit_fields(bool) {
    pass_around<Bits>(64);
}

__global__ void past_the_edge(float *out, const float *in, int n) {
    __shared__ float tile[64];
    int t = threadIdx.x;
    tile[t] = in[t] * 2;
    __syncthreads();
    float sum = 0;
    for (int i = 0; i < 64; i++) {
        float loaded = tile[i];
        sum += i < n ? loaded : 0;
    }
    float own = tile[t];
    if (t < n && own >= 0) {
        out[t] = sum + own;
    }
}

__global__ void masked(int *out, const int *in, const int *keep) {
    int t = threadIdx.x;
    out[t] = in[t] * keep[t] + (in[t] & keep[t]);
}

void unused(bool) {
    float *in = fresh<float>(64), *out = fresh<float>(64);
    cudaMemset(in, 0, 50 * sizeof(float));
    past_the_edge<<<1, 64>>>(out, in, 50);
    fetch(out, 50);
    masked<<<1, 32>>>(fresh<int>(32), fresh<int>(32), zeros<int>(32));
}

__global__ void high_lanes(int *out, int n) {
    __shared__ int sums[32];
    int t = threadIdx.x;
    int value = t;
    for (int step = 8; step > 0; step /= 2) {
        value += __shfl_down_sync(0xffff, value, step);
    }
    sums[t] = value;
    __syncthreads();
    int neighbour = __shfl_down_sync(0xffff, t, 1);
    out[t] = sums[0] + (t + 1 < n ? neighbour : 0);
}

void discarded(bool) {
    int *out = fresh<int>(16);
    high_lanes<<<1, 16>>>(out, 16);
    fetch(out, 16);
}

__device__ int calls;

__global__ void add_one(int *data, size_t pitch) {
    data[blockIdx.x * pitch / sizeof(int) + threadIdx.x] += 1;
    atomicAdd(&calls, 1);
}

__global__ void claim(int *flag, int *out) {
    atomicExch(flag, 1);
    *out = atomicAdd(flag, 1);
}

void written_unseen(bool) {
    int *managed, *pinned, *pitched;
    size_t pitch;
    cudaMallocManaged(&managed, 32 * sizeof(int));
    cudaMallocHost(&pinned, 32 * sizeof(int));
    memset(managed, 0, 32 * sizeof(int));
    memset(pinned, 0, 32 * sizeof(int));
    add_one<<<1, 32>>>(managed, 0);
    add_one<<<1, 32>>>(pinned, 0);
    cudaMallocPitch(&pitched, &pitch, 20 * sizeof(int), 4);
    cudaMemset2D(pitched, pitch, 0, 20 * sizeof(int), 4);
    add_one<<<4, 20>>>(pitched, pitch);
    cudaMemcpy(host, pitched, pitch * 4, cudaMemcpyDeviceToHost);
    claim<<<1, 1>>>(fresh<int>(1), fresh<int>(1));
}

__device__ __noinline__ int walk(const int *first, const int *last, int depth) {
    int own[3] = {depth, 1, 2};
    int sum = 0;
    for (const int *at = last; at != first;) {
        sum += *--at;
    }
    return depth > 0 ? sum + walk(own, own + 3, depth - 1) + walk(first, last, 0) : sum;
}

__global__ void local_pointers(int *out, int i) {
    struct {
        int head;
        int body[5];
        int tail[2];
    } nested = {};
    int a[4] = {1, 2, 3, 4}, b[6] = {};
    int *middle = &b[3];
    middle[-i] = 5;
    int *either = threadIdx.x % 2 ? a : b;
    nested.body[i] = either[i];
    out[threadIdx.x] = walk(a, a + 4, 2) + walk(b, b + 6, 0) + walk(&b[2], &b[5], 0) +
                       walk(nested.body, nested.body + 5, 0) + (&nested.tail[1])[1 - i];
}

void locals(bool) {
    local_pointers<<<1, 32>>>(fresh<int>(32), 2);
}

int main(int argc, char **argv) {
    const Case cases[] = {CASE(padding),   CASE(bit_fields),     CASE(unused),
                          CASE(discarded), CASE(written_unseen), CASE(locals)};
    return run_case(cases, argc, argv);
}
