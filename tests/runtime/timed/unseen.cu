// Typical teaching kernels, which show the estimate's error. It is never fitted to these.
#include "timed.h"

#include <mma.h>

__global__ void scale_doubles(double *y, const double *x, int n) {
    const int i = index_x();
    if (i < n) {
        y[i] = 3.0 * x[i] + 1.0;
    }
}

__global__ void triad(float *a, const float *b, const float *c, int n) {
    for (int i = index_x(); i < n; i += gridDim.x * blockDim.x) {
        a[i] = b[i] + 0.5F * c[i];
    }
}

__global__ void add_matrices(float *c, const float *a, const float *b, int columns, int rows) {
    const int x = index_x(), y = index_y();
    if (x < columns && y < rows) {
        c[y * columns + x] = a[y * columns + x] + b[y * columns + x];
    }
}

__global__ void reverse(int *out, const int *in, int n) {
    out[n - 1 - index_x()] = in[index_x()];
}

__global__ void grey(unsigned char *out, const unsigned char *rgb, int width) {
    const int i = index_y() * width + index_x();
    out[i] = 0.21F * rgb[3 * i] + 0.71F * rgb[3 * i + 1] + 0.07F * rgb[3 * i + 2];
}

__global__ void sobel(unsigned char *out, const unsigned char *in, int side) {
    const int x = index_x(), y = index_y();
    if (x > 0 && y > 0 && x < side - 1 && y < side - 1) {
        const unsigned char *p = in + y * side + x;
        const int across =
            p[1 - side] + 2 * p[1] + p[1 + side] - p[-1 - side] - 2 * p[-1] - p[side - 1];
        const int down =
            p[side - 1] + 2 * p[side] + p[side + 1] - p[-1 - side] - 2 * p[-side] - p[1 - side];
        out[y * side + x] = min(255, abs(across) + abs(down));
    }
}

__constant__ float weights[49];

__global__ void convolve_1d(float *out, const float *in, int n, int radius) {
    const int i = index_x();
    float sum = 0;
    for (int k = -radius; k <= radius; k++) {
        if (i + k >= 0 && i + k < n) {
            sum += in[i + k] * weights[k + radius];
        }
    }
    out[i] = sum;
}

__global__ void convolve_tiled(float *out, const float *in, int side) {
    __shared__ float tile[32][32];
    const int x = blockIdx.x * 28 + threadIdx.x - 2, y = blockIdx.y * 28 + threadIdx.y - 2;
    const bool inside = x >= 0 && y >= 0 && x < side && y < side;
    tile[threadIdx.y][threadIdx.x] = inside ? in[y * side + x] : 0;
    __syncthreads();
    if (inside && threadIdx.x - 2 < 28 && threadIdx.y - 2 < 28) {
        float sum = 0;
        for (int i = 0; i < 25; i++) {
            sum += weights[i] * tile[threadIdx.y + i / 5 - 2][threadIdx.x + i % 5 - 2];
        }
        out[y * side + x] = sum;
    }
}

__global__ void heat(float *out, const float *in, int side) {
    const int x = index_x(), y = index_y(), i = y * side + x;
    if (x > 0 && y > 0 && x < side - 1 && y < side - 1) {
        out[i] = in[i] + 0.1F * (in[i - 1] + in[i + 1] + in[i - side] + in[i + side] - 4 * in[i]);
    }
}

__global__ void stencil_3d(double *out, const double *in, int side) {
    const int x = index_x(), y = index_y(), z = blockIdx.z * blockDim.z + threadIdx.z;
    const int plane = side * side, i = z * plane + y * side + x;
    if (min(x, min(y, z)) > 0 && max(x, max(y, z)) < side - 1) {
        out[i] =
            (in[i - 1] + in[i + 1] + in[i - side] + in[i + side] + in[i - plane] + in[i + plane]) /
            6;
    }
}

__global__ void life(char *next, const char *cells, int side) {
    const int x = index_x(), y = index_y();
    int around = 0;
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            around += cells[(y + dy + side) % side * side + (x + dx + side) % side];
        }
    }
    next[y * side + x] = around == 3 || (around == 4 && cells[y * side + x]);
}

__device__ float warp_sum(float value) {
    for (int offset = 16; offset > 0; offset /= 2) {
        value += __shfl_down_sync(~0U, value, offset);
    }
    return value;
}

__global__ void matvec_thread(float *y, const float *a, const float *x, int n) {
    float sum = 0;
    for (int k = 0; k < n; k++) {
        sum += a[index_x() * n + k] * x[k];
    }
    y[index_x()] = sum;
}

__global__ void matvec_warp(float *y, const float *a, const float *x, int n) {
    const int row = index_x() / 32, lane = threadIdx.x % 32;
    float sum = 0;
    for (int k = lane; k < n; k += 32) {
        sum += a[row * n + k] * x[k];
    }
    sum = warp_sum(sum);
    if (lane == 0) {
        y[row] = sum;
    }
}

__global__ void multiply_doubles(double *c, const double *a, const double *b, int n) {
    const int column = index_x(), row = index_y();
    if (row < n && column < n) {
        double sum = 0;
        for (int k = 0; k < n; k++) {
            sum += a[row * n + k] * b[k * n + column];
        }
        c[row * n + column] = sum;
    }
}

// Each thread works out 4 x 4 results.
__global__ void multiply_in_registers(float *c, const float *a, const float *b, int n) {
    __shared__ float left[64][16], right[16][64];
    const int t = threadIdx.x, x = t % 16 * 4, y = t / 16 * 4;
    float sums[4][4] = {};
    for (int start = 0; start < n; start += 16) {
        for (int i = t; i < 1024; i += 256) {
            left[i / 16][i % 16] = a[(blockIdx.y * 64 + i / 16) * n + start + i % 16];
            right[i / 64][i % 64] = b[(start + i / 64) * n + blockIdx.x * 64 + i % 64];
        }
        __syncthreads();
        for (int k = 0; k < 16; k++) {
            for (int i = 0; i < 16; i++) {
                sums[i / 4][i % 4] += left[y + i / 4][k] * right[k][x + i % 4];
            }
        }
        __syncthreads();
    }
    for (int i = 0; i < 16; i++) {
        c[(blockIdx.y * 64 + y + i / 4) * n + blockIdx.x * 64 + x + i % 4] = sums[i / 4][i % 4];
    }
}

__global__ void multiply_halves(float *c, const half *a, const half *b, int n) {
    using namespace nvcuda::wmma;
    const int row = index_x() / 32 * 16, column = index_y() * 16;
    fragment<matrix_a, 16, 16, 16, half, row_major> left;
    fragment<matrix_b, 16, 16, 16, half, col_major> right;
    fragment<accumulator, 16, 16, 16, float> sum;
    fill_fragment(sum, 0.0F);
    for (int k = 0; k < n; k += 16) {
        load_matrix_sync(left, a + row * n + k, n);
        load_matrix_sync(right, b + column * n + k, n);
        mma_sync(sum, left, right, sum);
    }
    store_matrix_sync(c + row * n + column, sum, n, mem_row_major);
}

__global__ void sparse_rows(float *y, const int *starts, const int *columns, const float *values,
                            const float *x) {
    float sum = 0;
    for (int k = starts[index_x()]; k < starts[index_x() + 1]; k++) {
        sum += values[k] * x[columns[k]];
    }
    y[index_x()] = sum;
}

__global__ void sum_strided(int *sums, const int *in) {
    extern __shared__ int cells[];
    cells[threadIdx.x] = in[index_x()];
    __syncthreads();
    for (unsigned stride = 1; stride < blockDim.x; stride *= 2) {
        const unsigned i = 2 * stride * threadIdx.x;
        if (i < blockDim.x) {
            cells[i] += cells[i + stride];
        }
        __syncthreads();
    }
    if (threadIdx.x == 0) {
        sums[blockIdx.x] = cells[0];
    }
}

__global__ void sum_shuffled(float *total, const float *in, int n) {
    float sum = 0;
    for (int i = index_x(); i < n; i += gridDim.x * blockDim.x) {
        sum += in[i];
    }
    sum = warp_sum(sum);
    if (threadIdx.x % 32 == 0) {
        atomicAdd(total, sum);
    }
}

__global__ void scan_tree(int *out, const int *in) {
    __shared__ int cells[1024];
    const int t = threadIdx.x, start = blockIdx.x * 1024;
    cells[t] = in[start + t];
    cells[t + 512] = in[start + t + 512];
    for (int stride = 1; stride <= 512; stride *= 2) {
        __syncthreads();
        const int i = (t + 1) * 2 * stride - 1;
        if (i < 1024) {
            cells[i] += cells[i - stride];
        }
    }
    for (int stride = 256; stride > 0; stride /= 2) {
        __syncthreads();
        const int i = (t + 1) * 2 * stride - 1;
        if (i + stride < 1024) {
            cells[i + stride] += cells[i];
        }
    }
    __syncthreads();
    out[start + t] = cells[t];
    out[start + t + 512] = cells[t + 512];
}

__global__ void letters_global(unsigned *bins, const unsigned char *text, int n) {
    if (index_x() < n) {
        atomicAdd(&bins[text[index_x()] % 26], 1);
    }
}

__global__ void bytes_private(unsigned *bins, const unsigned char *text, int n) {
    __shared__ unsigned own[256];
    own[threadIdx.x] = 0;
    __syncthreads();
    for (int i = index_x(); i < n; i += gridDim.x * blockDim.x) {
        atomicAdd(&own[text[i]], 1);
    }
    __syncthreads();
    atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

__global__ void keep_large(float *out, int *count, const float *in, int room) {
    const float value = in[index_x()];
    if (value > 1.25F) {
        out[atomicAdd(count, 1) % room] = value;
    }
}

__global__ void bitonic_step(float *out, const float *in, int distance, int run) {
    const int i = index_x(), partner = i ^ distance;
    if (partner > i) {
        const float a = in[i], b = in[partner];
        const bool swap = (a > b) == ((i & run) == 0);
        out[i] = swap ? b : a;
        out[partner] = swap ? a : b;
    }
}

__global__ void sort_in_block(float *out, const float *in) {
    __shared__ float cells[256];
    const int t = threadIdx.x;
    cells[t] = in[index_x()];
    for (int phase = 0; phase < 256; phase++) {
        __syncthreads();
        if (t % 2 == phase % 2 && t < 255 && cells[t] > cells[t + 1]) {
            const float larger = cells[t];
            cells[t] = cells[t + 1];
            cells[t + 1] = larger;
        }
    }
    __syncthreads();
    out[index_x()] = cells[t];
}

__global__ void search(int *places, const int *sorted, int n) {
    const int wanted = scramble(index_x()) % (3 * n);
    int low = 0, high = n;
    while (low < high) {
        const int middle = (low + high) / 2;
        if (sorted[middle] < wanted) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    places[index_x()] = low;
}

__global__ void attract(float4 *pulls, const float4 *bodies, int n) {
    const float4 own = bodies[index_x()];
    float4 pull = {};
    for (int j = 0; j < n; j++) {
        const float4 other = bodies[j];
        const float x = other.x - own.x, y = other.y - own.y, z = other.z - own.z;
        const float inverse = rsqrtf(x * x + y * y + z * z + 1e-3F);
        const float force = other.w * inverse * inverse * inverse;
        pull = {pull.x + x * force, pull.y + y * force, pull.z + z * force, 0};
    }
    pulls[index_x()] = pull;
}

__global__ void price(float *calls, const float *spots, const float *years) {
    const float s = spots[index_x()], t = years[index_x()], root = 0.3F * sqrtf(t);
    const float d = (logf(s) + 0.065F * t) / root;
    calls[index_x()] = s * normcdff(d) - expf(-0.02F * t) * normcdff(d - root);
}

__global__ void throw_darts(int *hits, int darts) {
    unsigned state = scramble(index_x());
    int inside = 0;
    for (int i = 0; i < darts; i++) {
        state = state * 1664525 + 1013904223;
        const float x = state / 4294967296.0F;
        state = state * 1664525 + 1013904223;
        const float y = state / 4294967296.0F;
        inside += x * x + y * y <= 1;
    }
    hits[index_x()] = inside;
}

__global__ void integrate(double *parts, int n) {
    double sum = 0;
    for (int i = index_x(); i < n; i += gridDim.x * blockDim.x) {
        const double x = (i + 0.5) / n;
        sum += 4 / (1 + x * x);
    }
    parts[index_x()] = sum;
}

__global__ void collatz(int *lengths) {
    int steps = 0;
    for (unsigned long long x = index_x() + 1; x != 1; steps++) {
        x = x % 2 == 0 ? x / 2 : 3 * x + 1;
    }
    lengths[index_x()] = steps;
}

__global__ void primes(char *flags) {
    const int n = index_x() + 2;
    bool prime = true;
    for (int d = 2; d * d <= n && prime; d++) {
        prime = n % d != 0;
    }
    flags[index_x()] = prime;
}

__global__ void ripple(uchar4 *pixels, int side) {
    const float x = index_x() - side / 2, y = index_y() - side / 2, d = sqrtf(x * x + y * y);
    const unsigned char shade = 128 + 127 * cosf(d / 10) / (d / 10 + 1);
    pixels[index_y() * side + index_x()] = {shade, shade, shade, 255};
}

__global__ void softmax_rows(float *out, const float *in, int width) {
    const float *row = in + index_x() * width;
    float largest = row[0], sum = 0;
    for (int k = 1; k < width; k++) {
        largest = fmaxf(largest, row[k]);
    }
    for (int k = 0; k < width; k++) {
        sum += expf(row[k] - largest);
    }
    for (int k = 0; k < width; k++) {
        out[index_x() * width + k] = expf(row[k] - largest) / sum;
    }
}

__global__ void gelu(float *out, const float *in) {
    const float x = in[index_x()];
    out[index_x()] = 0.5F * x * (1 + tanhf(0.79788F * (x + 0.044715F * x * x * x)));
}

__global__ void nearest_centre(int *labels, const float *points, const float *centres, int count,
                               int axes) {
    float best = 1e30F;
    int label = 0;
    for (int c = 0; c < count; c++) {
        float distance = 0;
        for (int k = 0; k < axes; k++) {
            const float gap = points[index_x() * axes + k] - centres[c * axes + k];
            distance += gap * gap;
        }
        label = distance < best ? c : label;
        best = fminf(best, distance);
    }
    labels[index_x()] = label;
}

struct Particle {
    float x, y, z, vx, vy, vz;
};

__global__ void move(Particle *particles) {
    Particle *p = &particles[index_x()];
    p->x += 0.01F * p->vx;
    p->y += 0.01F * p->vy;
    p->z += 0.01F * p->vz;
}

static void time_large_arrays() {
    const int n = 12 * M;
    float *a = zeros<float>(n), *b = zeros<float>(n), *c = zeros<float>(n);
    float *total = zeros<float>(1);
    TIME("triad-large", triad<<<1024, 256>>>(a, b, c, n));
    TIME("scale-doubles-large", scale_doubles<<<n / 256, 128>>>((double *)a, (double *)b, n / 2));
    TIME("add-matrices-large", add_matrices<<<dim3(256, 192), dim3(16, 16)>>>(c, a, b, 4096, 3072));
    TIME("heat-large", heat<<<dim3(108, 432), dim3(32, 8)>>>(a, b, 3456));
    TIME("sum-shuffled-large", sum_shuffled<<<512, 256>>>(total, a, n));
    cudaFree(a);
    cudaFree(b);
    cudaFree(c);
}

static void time_arrays(float *out, const float *a, const float *b) {
    double *doubles = noise<double>(M);
    Particle *particles = zeros<Particle>(M / 2);
    int *ints = (int *)out, *sorted = filled<int>(M, [](int i) { return 3 * i; });
    float *total = zeros<float>(1);
    TIME("scale-doubles-tiny", scale_doubles<<<2, 512>>>((double *)out, doubles, 1000));
    TIME("scale-doubles-block-1", scale_doubles<<<50000, 1>>>((double *)out, doubles, 50000));
    TIME("triad-one-thread", triad<<<1, 1>>>(out, a, b, 4096));
    TIME("triad-32-blocks", triad<<<32, 128>>>(out, a, b, M));
    TIME("reverse", reverse<<<M / 128, 128>>>(ints, sorted, M));
    TIME("move-particles", move<<<M / 512, 256>>>(particles));
    TIME("convolve-1d", convolve_1d<<<M / 256, 256>>>(out, a, M, 7));
    TIME("sum-strided-128", sum_strided<<<M / 128, 128, 512>>>(ints, sorted));
    TIME("sum-strided-1024", sum_strided<<<M / 1024, 1024, 4096>>>(ints, sorted));
    TIME("sum-shuffled", sum_shuffled<<<M / 256, 256>>>(total, a, M));
    TIME("scan-tree", scan_tree<<<M / 1024, 512>>>(ints, sorted));
    TIME("keep-large", keep_large<<<M / 256, 256>>>(out, (int *)total, a, M));
    TIME("bitonic-near", bitonic_step<<<M / 256, 256>>>(out, a, 2, 64));
    TIME("bitonic-far", bitonic_step<<<M / 256, 256>>>(out, a, 4096, 65536));
    TIME("sort-in-block", sort_in_block<<<128, 256>>>(out, a));
    TIME("search", search<<<512, 256>>>(ints, sorted, M));
}

static void time_images(float *out, const float *a, const float *b) {
    unsigned char *in = filled<unsigned char>(3 * M, scramble), *bytes = (unsigned char *)out;
    char *cells = filled<char>(M, [](int i) { return scramble(i) % 2; });
    unsigned *bins = zeros<unsigned>(256);
    double *volume = noise<double>(96 * 96 * 96);
    const dim3 grid(64, 64), block(16, 16);
    TIME("add-matrices", add_matrices<<<dim3(32, 32), dim3(32, 32)>>>(out, a, b, 1000, 1000));
    TIME("add-matrices-4x4", add_matrices<<<dim3(250, 250), dim3(4, 4)>>>(out, a, b, 1000, 1000));
    TIME("grey", grey<<<grid, block>>>(bytes, in, 1024));
    TIME("sobel", sobel<<<grid, block>>>(bytes, in, 1024));
    TIME("convolve-tiled", convolve_tiled<<<dim3(37, 37), dim3(32, 32)>>>(out, a, 1024));
    TIME("heat", heat<<<grid, block>>>(out, a, 1024));
    TIME("heat-1x128", heat<<<dim3(1024, 8), dim3(1, 128)>>>(out, a, 1024));
    TIME("stencil-3d", stencil_3d<<<dim3(12, 12, 12), dim3(8, 8, 8)>>>((double *)out, volume, 96));
    TIME("life", life<<<grid, block>>>((char *)out, cells, 1024));
    TIME("ripple", ripple<<<grid, block>>>((uchar4 *)out, 1024));
    TIME("letters-global", letters_global<<<1024, 256>>>(bins, in, M / 4));
    TIME("bytes-private", bytes_private<<<264, 256>>>(bins, in, 3 * M));
}

static void time_matrices(float *out, const float *a, const float *b) {
    const int rows = 65536;
    double *doubles = noise<double>(M / 4);
    half *halves = noise<half>(M / 2);
    int *starts = filled<int>(rows + 1, [](int i) { return 12 * i + scramble(i) % 12; });
    int *columns = filled<int>(M, [](int i) { return scramble(i) % rows; });
    TIME("matvec-thread", matvec_thread<<<4, 256>>>(out, a, b, 1024));
    TIME("matvec-warp", matvec_warp<<<256, 128>>>(out, a, b, 1024));
    TIME("multiply-doubles", multiply_doubles<<<dim3(19, 19), dim3(16, 16)>>>(
                                 (double *)out, doubles, doubles + M / 8, 300));
    TIME("multiply-in-registers", multiply_in_registers<<<dim3(8, 8), 256>>>(out, a, b, 512));
    TIME("sparse-rows", sparse_rows<<<rows / 256, 256>>>(out, starts, columns, a, b));
    TIME("softmax-rows", softmax_rows<<<32, 128>>>(out, a, 128));
    TIME("nearest-centre", nearest_centre<<<256, 256>>>((int *)out, a, b, 16, 8));
    TIME("multiply-halves",
         multiply_halves<<<dim3(4, 4), dim3(128, 4)>>>(out, halves, halves + M / 4, 256));
}

static void time_arithmetic(float *out, const float *a, const float *b) {
    TIME("attract", attract<<<8, 256>>>((float4 *)out, (const float4 *)a, 2048));
    TIME("price", price<<<M / 256, 256>>>(out, a, b));
    TIME("gelu", gelu<<<M / 512, 512>>>(out, a));
    TIME("throw-darts", throw_darts<<<256, 256>>>((int *)out, 200));
    TIME("integrate", integrate<<<64, 256>>>((double *)out, 4 * M));
    TIME("collatz", collatz<<<256, 256>>>((int *)out));
    TIME("primes", primes<<<512, 256>>>((char *)out));
}

int main() {
    float *out = zeros<float>(2 * M), *a = noise<float>(M), *b = noise<float>(M);
    time_large_arrays();
    time_arrays(out, a, b);
    time_images(out, a, b);
    time_arithmetic(out, a, b);
    time_matrices(out, a, b);
    return cudaGetLastError();
}
