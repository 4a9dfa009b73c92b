// Choosing a device, waiting for it, and its settings.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sim/runtime/registry.h"

cudaError_t cudaGetDeviceCount(int *count) {
    return CALL(ANSWER(count, call_config()->device_count));
}

cudaError_t cudaGetDevice(int *device) {
    return CALL(ANSWER(device, context_current()->device));
}

static cudaError_t select_device(Context *context) {
    if (context == NULL) {
        return cudaErrorInvalidDevice;
    }
    context_select(context);
    return cudaSuccess;
}

cudaError_t cudaSetDevice(int device) {
    return CALL(select_device(context_of(device)));
}

cudaError_t cudaInitDevice(int device, unsigned deviceFlags, unsigned flags) {
    const bool valid =
        (deviceFlags & ~(unsigned)cudaDeviceMask) == 0 && flags <= cudaInitDeviceFlagsAreValid;
    return CALL(context_of(device) == NULL ? cudaErrorInvalidDevice
                : valid                    ? cudaSuccess
                                           : cudaErrorInvalidValue);
}

// The devices are all alike, so the first is as good as any.
cudaError_t cudaChooseDevice(int *device, const struct cudaDeviceProp *prop) {
    return CALL(prop != NULL ? ANSWER(device, 0) : cudaErrorInvalidValue);
}

cudaError_t cudaDeviceSynchronize(void) {
    return CONTEXT_CALL(context_finish(context_current()));
}

static cudaError_t reset(Context *context) {
    context_reset(context);
    registry_reset(context->device);
    return cudaSuccess;
}

cudaError_t cudaDeviceReset(void) {
    return CALL(reset(context_current()));
}

#if CUDART_VERSION < 13000
cudaError_t cudaThreadSynchronize(void) {
    return cudaDeviceSynchronize();
}

cudaError_t cudaThreadExit(void) {
    return cudaDeviceReset();
}
#endif

static cudaError_t set_flags(unsigned flags) {
    if ((flags & ~(unsigned)cudaDeviceMask) != 0) {
        return cudaErrorInvalidValue;
    }
    context_current()->flags = flags;
    return cudaSuccess;
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
    return CALL(set_flags(flags));
}

cudaError_t cudaGetDeviceFlags(unsigned *flags) {
    return CALL(ANSWER(flags, context_current()->flags | cudaDeviceMapHost));
}

static cudaError_t set_cache_preference(enum cudaFuncCache preference) {
    if (preference > cudaFuncCachePreferEqual) {
        return cudaErrorInvalidValue;
    }
    context_current()->cache_preference = preference;
    return cudaSuccess;
}

cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache cacheConfig) {
    return CONTEXT_CALL(set_cache_preference(cacheConfig));
}

cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *pCacheConfig) {
    return CONTEXT_CALL(ANSWER(pCacheConfig, context_current()->cache_preference));
}

// The size of a bank has been fixed since Maxwell, and GPUs ignore a request to change it.
cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig config) {
    return CONTEXT_CALL(config <= cudaSharedMemBankSizeEightByte ? cudaSuccess
                                                                 : cudaErrorInvalidValue);
}

cudaError_t cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *pConfig) {
    return CONTEXT_CALL(ANSWER(pConfig, cudaSharedMemBankSizeFourByte));
}

static cudaError_t check_limit(enum cudaLimit limit) {
    if (limit == cudaLimitPersistingL2CacheSize && context_persisting_limit() == 0) {
        return cudaErrorUnsupportedLimit;
    }
    return (size_t)limit < CONTEXT_LIMITS ? cudaSuccess : cudaErrorInvalidValue;
}

static cudaError_t set_limit(enum cudaLimit limit, size_t value) {
    if (check_limit(limit) != cudaSuccess) {
        return check_limit(limit);
    }
    if (limit == cudaLimitPersistingL2CacheSize && value > (size_t)context_persisting_limit()) {
        return cudaErrorInvalidValue;
    }
    if (limit == cudaLimitMallocHeapSize) {
        memory_set_heap_limit(value);
    }
    context_current()->limits[limit] = value;
    return cudaSuccess;
}

cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value) {
    return CONTEXT_CALL(set_limit(limit, value));
}

cudaError_t cudaDeviceGetLimit(size_t *pValue, enum cudaLimit limit) {
    return CONTEXT_CALL(check_limit(limit) == cudaSuccess
                            ? ANSWER(pValue, context_current()->limits[limit])
                            : check_limit(limit));
}

cudaError_t cudaCtxResetPersistingL2Cache(void) {
    return CONTEXT_CALL(cudaSuccess);
}

// Each device is alone on the bus after its number, as its properties say.
static cudaError_t name_bus(char *text, int length, int device) {
    return text != NULL && length > 0 &&
                   snprintf(text, (size_t)length, "0000:%02X:00.0", device + 1) < length
               ? cudaSuccess
               : cudaErrorInvalidValue;
}

cudaError_t cudaDeviceGetPCIBusId(char *pciBusId, int len, int device) {
    return CALL(context_of(device) != NULL ? name_bus(pciBusId, len, device)
                                           : cudaErrorInvalidDevice);
}

// The text is [domain:]bus:device[.function].
static cudaError_t find_bus(int *device, const char *text) {
    const char *colon = text != NULL ? strchr(text, ':') : NULL;
    if (colon == NULL) {
        return cudaErrorInvalidValue;
    }
    const unsigned long bus = strtoul(colon != strrchr(text, ':') ? colon + 1 : text, NULL, 16);
    return bus - 1 < (unsigned long)call_config()->device_count ? ANSWER(device, (int)bus - 1)
                                                                : cudaErrorInvalidDevice;
}

cudaError_t cudaDeviceGetByPCIBusId(int *device, const char *pciBusId) {
    return CALL(find_bus(device, pciBusId));
}

static cudaError_t link_attribute(int *value, enum cudaDeviceP2PAttr attribute) {
    const bool known = attribute >= cudaDevP2PAttrPerformanceRank &&
                       attribute <= cudaDevP2PAttrCudaArrayAccessSupported;
    const bool holds = attribute == cudaDevP2PAttrAccessSupported ||
                       attribute == cudaDevP2PAttrNativeAtomicSupported;
    return known ? ANSWER(value, holds) : cudaErrorInvalidValue;
}

cudaError_t cudaDeviceGetP2PAttribute(int *value, enum cudaDeviceP2PAttr attr, int srcDevice,
                                      int dstDevice) {
    return CALL(context_of(srcDevice) != NULL && context_of(dstDevice) != NULL &&
                        srcDevice != dstDevice
                    ? link_attribute(value, attr)
                    : cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceCanAccessPeer(int *canAccessPeer, int device, int peerDevice) {
    return CALL(context_of(device) != NULL && context_of(peerDevice) != NULL
                    ? ANSWER(canAccessPeer, device != peerDevice)
                    : cudaErrorInvalidDevice);
}

static cudaError_t set_peer_access(int peer, bool enabled) {
    Context *context = context_current();
    if (context_of(peer) == NULL) {
        return cudaErrorInvalidDevice;
    }
    if (peer == context->device) {
        return cudaErrorPeerAccessUnsupported;
    }
    const uint64_t bit = UINT64_C(1) << peer;
    if (enabled == ((context->peers & bit) != 0)) {
        return enabled ? cudaErrorPeerAccessAlreadyEnabled : cudaErrorPeerAccessNotEnabled;
    }
    context->peers ^= bit;
    return cudaSuccess;
}

cudaError_t cudaDeviceEnablePeerAccess(int peerDevice, unsigned flags) {
    return CONTEXT_CALL(flags == 0 ? set_peer_access(peerDevice, true) : cudaErrorInvalidValue);
}

cudaError_t cudaDeviceDisablePeerAccess(int peerDevice) {
    return CONTEXT_CALL(set_peer_access(peerDevice, false));
}

cudaError_t cudaRuntimeGetVersion(int *runtimeVersion) {
    return CALL(ANSWER(runtimeVersion, CUDART_VERSION));
}

cudaError_t cudaDriverGetVersion(int *driverVersion) {
    return CALL(ANSWER(driverVersion, CUDART_VERSION));
}

// With no profiler attached these do nothing, on a GPU too.
cudaError_t cudaProfilerStart(void) {
    return CONTEXT_CALL(cudaSuccess);
}

cudaError_t cudaProfilerStop(void) {
    return CONTEXT_CALL(cudaSuccess);
}
