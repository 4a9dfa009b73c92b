// A device's properties, as one structure and as single attributes.
//
// A feature that the simulator lacks, such as clusters, is left at 0, so a program that asks first
// can do without it. The sizes of textures are given, since programs like to list them.
#include <stdio.h>
#include <string.h>

#include "gpu/architecture.h"
#include "sim/runtime/context.h"

// The attribute's name after cudaDevAttr, the field, and the value from `model` and `device`.
#define PROPERTIES(X)                                                                              \
    X(ComputeCapabilityMajor, major, model->major)                                                 \
    X(ComputeCapabilityMinor, minor, model->minor)                                                 \
    X(MultiProcessorCount, multiProcessorCount, model->sm_count)                                   \
    X(WarpSize, warpSize, WARP_SIZE)                                                               \
    X(MaxThreadsPerBlock, maxThreadsPerBlock, GPU_MAX_BLOCK_THREADS)                               \
    X(MaxBlockDimX, maxThreadsDim[0], GPU_MAX_BLOCK_THREADS)                                       \
    X(MaxBlockDimY, maxThreadsDim[1], GPU_MAX_BLOCK_THREADS)                                       \
    X(MaxBlockDimZ, maxThreadsDim[2], GPU_MAX_BLOCK_Z)                                             \
    X(MaxGridDimX, maxGridSize[0], GPU_MAX_GRID_X)                                                 \
    X(MaxGridDimY, maxGridSize[1], GPU_MAX_GRID_YZ)                                                \
    X(MaxGridDimZ, maxGridSize[2], GPU_MAX_GRID_YZ)                                                \
    X(MaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor, model->max_threads_per_sm)         \
    X(MaxBlocksPerMultiprocessor, maxBlocksPerMultiProcessor, model->max_blocks_per_sm)            \
    X(MaxRegistersPerBlock, regsPerBlock, GPU_BLOCK_REGISTERS)                                     \
    X(MaxRegistersPerMultiprocessor, regsPerMultiprocessor, model->registers_per_sm)               \
    X(MaxSharedMemoryPerBlock, sharedMemPerBlock, model->shared_per_block)                         \
    X(MaxSharedMemoryPerBlockOptin, sharedMemPerBlockOptin, model->shared_per_block_optin)         \
    X(MaxSharedMemoryPerMultiprocessor, sharedMemPerMultiprocessor, model->shared_per_sm)          \
    X(ReservedSharedMemoryPerBlock, reservedSharedMemPerBlock, model->reserved_shared_per_block)   \
    X(TotalConstantMemory, totalConstMem, GPU_CONSTANT_BYTES)                                      \
    X(L2CacheSize, l2CacheSize, model->l2_bytes)                                                   \
    X(GlobalMemoryBusWidth, memoryBusWidth, model->memory_bus_bits)                                \
    X(MaxPitch, memPitch, INT32_MAX)                                                               \
    X(TextureAlignment, textureAlignment, 512)                                                     \
    X(TexturePitchAlignment, texturePitchAlignment, 32)                                            \
    X(SurfaceAlignment, surfaceAlignment, 512)                                                     \
    X(MaxTexture1DWidth, maxTexture1D, 131072)                                                     \
    X(MaxTexture2DWidth, maxTexture2D[0], 131072)                                                  \
    X(MaxTexture2DHeight, maxTexture2D[1], 65536)                                                  \
    X(MaxTexture3DWidth, maxTexture3D[0], 16384)                                                   \
    X(MaxTexture3DHeight, maxTexture3D[1], 16384)                                                  \
    X(MaxTexture3DDepth, maxTexture3D[2], 16384)                                                   \
    X(MaxTexture1DLayeredWidth, maxTexture1DLayered[0], 32768)                                     \
    X(MaxTexture1DLayeredLayers, maxTexture1DLayered[1], 2048)                                     \
    X(MaxTexture2DLayeredWidth, maxTexture2DLayered[0], 32768)                                     \
    X(MaxTexture2DLayeredHeight, maxTexture2DLayered[1], 32768)                                    \
    X(MaxTexture2DLayeredLayers, maxTexture2DLayered[2], 2048)                                     \
    X(MaxPersistingL2CacheSize, persistingL2CacheMaxSize, context_persisting_limit())              \
    X(MaxAccessPolicyWindowSize, accessPolicyMaxWindowSize, context_window_limit())                \
    X(MemoryPoolsSupported, memoryPoolsSupported, 1)                                               \
    X(EccEnabled, ECCEnabled, is_for_servers(model))                                               \
    X(HostRegisterReadOnlySupported, hostRegisterReadOnlySupported, 1)                             \
    X(PciBusId, pciBusID, device + 1)                                                              \
    X(AsyncEngineCount, asyncEngineCount, 3)                                                       \
    X(ConcurrentKernels, concurrentKernels, 1)                                                     \
    X(StreamPrioritiesSupported, streamPrioritiesSupported, 1)                                     \
    X(GlobalL1CacheSupported, globalL1CacheSupported, 1)                                           \
    X(LocalL1CacheSupported, localL1CacheSupported, 1)                                             \
    X(ComputePreemptionSupported, computePreemptionSupported, 1)                                   \
    X(UnifiedAddressing, unifiedAddressing, 1)                                                     \
    X(CanMapHostMemory, canMapHostMemory, 1)                                                       \
    X(HostRegisterSupported, hostRegisterSupported, 1)                                             \
    X(CanUseHostPointerForRegisteredMem, canUseHostPointerForRegisteredMem, 1)                     \
    X(CooperativeLaunch, cooperativeLaunch, 1)                                                     \
    X(ManagedMemory, managedMemory, 1)                                                             \
    X(ConcurrentManagedAccess, concurrentManagedAccess, 1)

// CUDA 13 has these as attributes only.
#define OLD_PROPERTIES(X)                                                                          \
    X(ClockRate, clockRate, model->clock_khz)                                                      \
    X(MemoryClockRate, memoryClockRate, model->memory_clock_khz)                                   \
    X(GpuOverlap, deviceOverlap, 1)                                                                \
    X(SingleToDoublePrecisionPerfRatio, singleToDoublePrecisionPerfRatio, precision_ratio(model))

static bool is_for_servers(const GpuModel *model) {
    return strstr(model->name, "RTX") == NULL;
}

static int precision_ratio(const GpuModel *model) {
    const Architecture *architecture = architecture_nearest(model);
    return architecture->float_lanes / architecture->double_lanes;
}

#define SET_FIELD(attribute, field, value) properties.field = (__typeof__(properties.field))(value);

static struct cudaDeviceProp properties_of(int device) {
    const GpuModel *model = call_config()->model;
    struct cudaDeviceProp properties = {.totalGlobalMem = model->memory_bytes};
    snprintf(properties.name, sizeof properties.name, "%s", model->name);
    properties.uuid.bytes[0] = (char)(device + 1);
    PROPERTIES(SET_FIELD)
#if CUDART_VERSION < 13000
    OLD_PROPERTIES(SET_FIELD)
#endif
    return properties;
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *prop, int device) {
    return CALL(context_of(device) != NULL ? ANSWER(prop, properties_of(device))
                                           : cudaErrorInvalidDevice);
}

#define ATTRIBUTE_ENTRY(attribute, field, value) [cudaDevAttr##attribute] = (value),

static cudaError_t get_attribute(int *value, enum cudaDeviceAttr attribute, int device) {
    const GpuModel *model = call_config()->model;
    const int values[cudaDevAttrMax] = {PROPERTIES(ATTRIBUTE_ENTRY)
                                            OLD_PROPERTIES(ATTRIBUTE_ENTRY)};
    if (context_of(device) == NULL) {
        return cudaErrorInvalidDevice;
    }
    const bool known = attribute > 0 && attribute < cudaDevAttrMax;
    return known ? ANSWER(value, values[attribute]) : cudaErrorInvalidValue;
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attr, int device) {
    return CALL(get_attribute(value, attr, device));
}
