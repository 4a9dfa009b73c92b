// Volumes, pools, hints and questions about streams and managed memory.
#include "show.h"

#include <cstdint>
#include <nvtx3/nvToolsExt.h>

__global__ void add(char *data, size_t pitch, int height) {
    data[(threadIdx.z * height + threadIdx.y) * pitch + threadIdx.x] += 1;
}

__global__ void take(size_t bytes, int *got) {
    void *block = malloc(bytes);
    *got = block != nullptr;
    free(block);
}

static void heap() {
    int *got = nullptr;
    SHOW(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 64 << 20));
    cudaMallocManaged(&got, sizeof *got);
    take<<<1, 1>>>(16 << 20, got);
    cudaDeviceSynchronize();
    VALUE(*got);
    cudaFree(got);
}

static void volumes() {
    char host[2][3][4] = {};
    cudaPitchedPtr box;
    const cudaExtent extent = make_cudaExtent(4, 3, 2);
    SHOW(cudaMalloc3D(&box, extent));
    printf("%zu %zu %zu\n", box.pitch, box.xsize, box.ysize);
    SHOW(cudaMemset3D(box, 'a', extent));
    add<<<1, dim3(2, 2, 2)>>>((char *)box.ptr, box.pitch, 3);
    cudaMemcpy3DParms copy = {};
    copy.srcPtr = box;
    copy.dstPtr = make_cudaPitchedPtr(host, 4, 4, 3);
    copy.extent = extent;
    copy.kind = cudaMemcpyDeviceToHost;
    SHOW(cudaMemcpy3D(&copy));
    printf("%.24s\n", host[0][0]);
    copy.srcPos = make_cudaPos(1, 1, 1);
    copy.dstPos = make_cudaPos(2, 2, 0);
    copy.extent = make_cudaExtent(2, 1, 1);
    SHOW(cudaMemcpy3DAsync(&copy, nullptr));
    cudaDeviceSynchronize();
    printf("%.24s\n", host[0][0]);
    copy.extent.depth = 0;
    SHOW(cudaMemcpy3D(&copy));
    SHOW(cudaMemcpy3D(nullptr));
    SHOW(cudaMemset3DAsync(box, 0, extent, nullptr));
    SHOW(cudaFree(box.ptr));
}

static void show_pool(cudaMemPool_t pool) {
    for (int attribute = cudaMemPoolAttrReleaseThreshold; attribute <= cudaMemPoolAttrUsedMemHigh;
         attribute++) {
        uint64_t value = 0;
        cudaMemPoolGetAttribute(pool, cudaMemPoolAttr(attribute), &value);
        printf("%llu ", (unsigned long long)value);
    }
    printf("\n");
}

static void pools(cudaStream_t stream) {
    cudaMemPool_t usual, own, current;
    void *data = nullptr;
    int reuse = 0;
    uint64_t threshold = UINT64_MAX, zero = 0;
    SHOW(cudaDeviceGetDefaultMemPool(&usual, 0));
    SHOW(cudaMemPoolGetAttribute(usual, cudaMemPoolReuseAllowOpportunistic, &reuse));
    VALUE(reuse);
    SHOW(cudaMallocAsync(&data, 1 << 20, stream));
    show_pool(usual);
    SHOW(cudaFreeAsync(data, stream));
    cudaStreamSynchronize(stream);
    show_pool(usual);
    cudaMemPoolProps properties = {};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location.type = cudaMemLocationTypeDevice;
    SHOW(cudaMemPoolCreate(&own, &properties));
    SHOW(cudaMemPoolSetAttribute(own, cudaMemPoolAttrReleaseThreshold, &threshold));
    SHOW(cudaMallocFromPoolAsync(&data, 40 << 20, own, stream));
    SHOW(cudaFreeAsync(data, stream));
    cudaStreamSynchronize(stream);
    show_pool(own);
    SHOW(cudaMemPoolTrimTo(own, 0));
    SHOW(cudaMemPoolSetAttribute(own, cudaMemPoolAttrUsedMemHigh, &zero));
    SHOW(cudaMemPoolSetAttribute(own, cudaMemPoolAttrUsedMemCurrent, &zero));
    show_pool(own);
    SHOW(cudaDeviceSetMemPool(0, own));
    SHOW(cudaDeviceGetMemPool(&current, 0));
    VALUE(current == own);
    SHOW(cudaMemPoolDestroy(own));
    SHOW(cudaDeviceGetMemPool(&current, 0));
    VALUE(current == usual);
    SHOW(cudaMemPoolDestroy(usual));
}

static void hints(cudaStream_t stream) {
    cudaDeviceProp device;
    cudaGetDeviceProperties(&device, 0);
    VALUE(device.persistingL2CacheMaxSize);
    VALUE(device.accessPolicyMaxWindowSize);
    VALUE(device.memoryPoolsSupported);
    VALUE(device.maxTexture1D + device.maxTexture2D[1] + device.maxTexture3D[2]);
    VALUE(device.maxTexture1DLayered[0] + device.maxTexture2DLayered[2]);
    SHOW(cudaDeviceSetLimit(cudaLimitPersistingL2CacheSize, device.persistingL2CacheMaxSize));
    SHOW(cudaDeviceSetLimit(cudaLimitPersistingL2CacheSize, size_t(1) << 32));
    cudaStreamAttrValue value = {}, back = {};
    cudaMalloc(&value.accessPolicyWindow.base_ptr, 4096);
    value.accessPolicyWindow.num_bytes = 4096;
    value.accessPolicyWindow.hitRatio = 0.5;
    value.accessPolicyWindow.hitProp = cudaAccessPropertyPersisting;
    const cudaStreamAttrID window = cudaStreamAttributeAccessPolicyWindow;
    SHOW(cudaStreamSetAttribute(stream, window, &value));
    SHOW(cudaStreamGetAttribute(stream, window, &back));
    VALUE(back.accessPolicyWindow.num_bytes);
    value.accessPolicyWindow.hitRatio = 2;
    SHOW(cudaStreamSetAttribute(stream, window, &value));
    SHOW(cudaCtxResetPersistingL2Cache());
    cudaFree(value.accessPolicyWindow.base_ptr);
}

static void questions(cudaStream_t stream) {
    cudaStreamCaptureStatus status;
    cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
    SHOW(cudaStreamIsCapturing(stream, &status));
    VALUE(status);
    SHOW(cudaThreadExchangeStreamCaptureMode(&mode));
    VALUE(mode);
    char bus[16];
    int device = -1;
    SHOW(cudaDeviceGetPCIBusId(bus, sizeof bus, 0));
    SHOW(cudaDeviceGetByPCIBusId(&device, bus));
    VALUE(device);
    SHOW(cudaDeviceGetPCIBusId(bus, sizeof bus, 9));
    SHOW(cudaDeviceGetP2PAttribute(&device, cudaDevP2PAttrAccessSupported, 0, 0));
    SHOW(cudaInitDevice(0, 0, 0));
    SHOW(cudaInitDevice(9, 0, 0));
    size_t shared = 0;
    SHOW(cudaOccupancyAvailableDynamicSMemPerBlock(&shared, add, 8, 256));
    VALUE(shared);
}

static void show_range(const char *data, size_t bytes) {
    for (int attribute = cudaMemRangeAttributeReadMostly;
         attribute <= cudaMemRangeAttributeLastPrefetchLocation; attribute++) {
        int value = 9;
        cudaMemRangeGetAttribute(&value, sizeof value, cudaMemRangeAttribute(attribute), data,
                                 bytes);
        printf("%d ", value);
    }
    printf("\n");
}

static void ranges() {
    const size_t half = 64 << 10;
    char *data = nullptr;
    cudaMallocManaged(&data, 2 * half);
    show_range(data, half);
#if CUDART_VERSION >= 13000
    const cudaMemLocation gpu = {cudaMemLocationTypeDevice, 0};
    cudaMemPrefetchAsync(data, half, gpu, 0);
#else
    const int gpu = 0;
    cudaMemPrefetchAsync(data, half, gpu);
#endif
    cudaMemAdvise(data, half, cudaMemAdviseSetReadMostly, gpu);
    cudaMemAdvise(data, half, cudaMemAdviseSetPreferredLocation, gpu);
    cudaMemAdvise(data, 2 * half, cudaMemAdviseSetAccessedBy, gpu);
    show_range(data, half);
    show_range(data, 2 * half);
    cudaMemAdvise(data, half, cudaMemAdviseUnsetReadMostly, gpu);
    show_range(data, half);
    cudaFree(data);
}

int main() {
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    nvtxRangePushA("all");
    heap();
    volumes();
    pools(stream);
    hints(stream);
    questions(stream);
    ranges();
    nvtxRangePop();
    cudaStreamDestroy(stream);
}
