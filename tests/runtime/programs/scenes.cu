// What could not be recorded on one real card. The argument picks the scene.
#include "show.h"

#include <cooperative_groups.h>
#include <sys/mman.h>

__device__ int own = 1;
__managed__ int common = 10;

__global__ void square(int *data, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        data[i] *= data[i];
    }
}

__global__ void bump(int by) {
    own += by;
    common += by;
}

__global__ void greet() {
    printf("hello\n");
}

__global__ void rotate(int *data) {
    const int next = data[(blockIdx.x + 1) % gridDim.x];
    cooperative_groups::this_grid().sync();
    data[blockIdx.x] = next;
}

static void cooperate() {
    int host[3] = {1, 2, 3}, *mapped = nullptr;
    void *arguments[] = {&mapped};
    cudaHostRegister(host, sizeof host, cudaHostRegisterMapped);
    cudaHostGetDevicePointer(&mapped, host, 0);
    cudaLaunchCooperativeKernel(rotate, 3, 1, arguments);
    cudaLaunchAttribute together = {};
    together.id = cudaLaunchAttributeCooperative;
    together.val.cooperative = 1;
    const cudaLaunchConfig_t config = {3, 1, 0, nullptr, &together, 1};
    cudaLaunchKernelEx(&config, rotate, mapped);
    cudaDeviceSynchronize();
    printf("%d %d %d\n", host[0], host[1], host[2]);
    printf("too large %d\n", cudaLaunchCooperativeKernel(rotate, 132 * 32 + 1, 1, arguments));
    printf("free %d\n", cudaFreeHost(host));
    printf("unregister %d\n", cudaHostUnregister(host));
}

static void suggest() {
    int grid = 0, block = 0, blocks = 0;
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, square, 32, 0);
    printf("%d blocks of 32\n", blocks);
    cudaOccupancyMaxPotentialBlockSize(&grid, &block, square, 0, 1000);
    printf("%d x %d\n", grid, block);
    cudaOccupancyMaxPotentialBlockSize(&grid, &block, square);
    printf("%d x %d\n", grid, block);
}

static void peers() {
    int *data[2], value = 3;
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    for (int device = 0; device < 2; device++) {
        cudaSetDevice(device);
        cudaMalloc(&data[device], 4);
        bump<<<1, 1>>>(device + 1);
    }
    for (int device = 0; device < 2; device++) {
        int seen = 0;
        cudaSetDevice(device);
        cudaMemcpyFromSymbol(&seen, own, 4);
        printf("own %d\n", seen);
    }
    printf("common %d\n", common);
    cudaMemcpy(data[0], &value, 4, cudaMemcpyDefault);
    cudaMemcpyPeer(data[1], 1, data[0], 0, 4);
    square<<<1, 1>>>(data[1], 1);
    printf("enable %d\n", cudaDeviceEnablePeerAccess(0, 0));
    printf("again %d\n", cudaDeviceEnablePeerAccess(0, 0));
    square<<<1, 1>>>(data[0], 1);
    cudaMemcpy(&value, data[1], 4, cudaMemcpyDefault);
    printf("copied %d\n", value);
    cudaDeviceReset();
    cudaSetDevice(0);
    cudaMemcpy(&value, data[0], 4, cudaMemcpyDefault);
    printf("kept %d\n", value);
    cudaSetDevice(1);
    bump<<<1, 1, 0, stream>>>(1);
    printf("foreign stream %d\n", cudaGetLastError());
}

static void wild() {
    char *device = nullptr;
    char *page = (char *)mmap(nullptr, 1 << 20, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    cudaMalloc(&device, 1 << 20);
    munmap(page + (1 << 16), 1 << 16);
    VALUE(cudaMemcpy(device, page, 1 << 20, cudaMemcpyHostToDevice));
    VALUE(cudaMemcpy((void *)64, device, 4, cudaMemcpyDeviceToHost));
    VALUE(cudaMemcpy(device - 4, page, 4, cudaMemcpyHostToDevice));
    VALUE(cudaMemcpy(device, page, size_t(-1), cudaMemcpyHostToDevice));
    VALUE(cudaMemcpy2D(device, size_t(1) << 63, page, 4, 4, 3, cudaMemcpyHostToDevice));
    VALUE(cudaMallocManaged(&page, size_t(1) << 50));
    VALUE(cudaMallocPitch(&page, (size_t *)&device, size_t(1) << 40, size_t(1) << 40));
    VALUE(cudaStreamSynchronize((cudaStream_t)12345));
    VALUE(cudaEventSynchronize((cudaEvent_t)12345));
}

// Copies in, squares and copies out four slices, each in the next of `count` streams.
static float pipeline(int count) {
    const int n = 1 << 18;
    int *host = nullptr, *device = nullptr;
    cudaStream_t streams[4];
    cudaEvent_t start, stop;
    cudaMalloc(&device, 16 * n);
    cudaMallocHost(&host, 16 * n);
    memset(host, 0, 16 * n);
    for (cudaStream_t &stream : streams) {
        cudaStreamCreate(&stream);
    }
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    cudaEventRecord(start);
    for (int i = 0; i < 4; i++) {
        const cudaStream_t stream = streams[i % count];
        cudaMemcpyAsync(device + i * n, host + i * n, 4 * n, cudaMemcpyHostToDevice, stream);
        square<<<n / 256, 256, 0, stream>>>(device + i * n, n);
        cudaMemcpyAsync(host + i * n, device + i * n, 4 * n, cudaMemcpyDeviceToHost, stream);
    }
    cudaEventRecord(stop);
    cudaEventSynchronize(stop);
    float ms = 0;
    cudaEventElapsedTime(&ms, start, stop);
    return ms;
}

static void overlap() {
    const float serial = pipeline(1);
    printf("%.4f %.4f\n", serial, pipeline(4));
}

__global__ void spin(long long cycles) {
    for (const long long start = clock64(); clock64() - start < cycles;) {
    }
}

static void defaults() {
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    spin<<<1, 1, 0, stream>>>(10000000);
    bump<<<1, 1>>>(1);
    cudaStreamSynchronize(nullptr);
    printf("the other stream is %s\n", cudaStreamQuery(stream) == cudaSuccess ? "done" : "busy");
}

static void dawdle() {
    int kilohertz = 0;
    float ms = 0;
    cudaEvent_t start, stop;
    cudaDeviceGetAttribute(&kilohertz, cudaDevAttrClockRate, 0);
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    cudaEventRecord(start);
    spin<<<1, 32>>>(5000LL * kilohertz);
    cudaEventRecord(stop);
    while (cudaEventQuery(stop) == cudaErrorNotReady) {
    }
    cudaEventElapsedTime(&ms, start, stop);
    printf("%.0f\n", ms);
}

static void forget() {
    greet<<<1, 1>>>();
    VALUE(cudaGetLastError());
}

int main(int, char **arguments) {
    const struct {
        const char *name;
        void (*play)();
    } scenes[] = {{"suggest", suggest},   {"peers", peers},     {"cooperate", cooperate},
                  {"wild", wild},         {"overlap", overlap}, {"forget", forget},
                  {"defaults", defaults}, {"dawdle", dawdle}};
    for (const auto &scene : scenes) {
        if (strcmp(scene.name, arguments[1]) == 0) {
            scene.play();
        }
    }
}
