// A kernel's attributes and its occupancy.
#include "sim/runtime/registry.h"

static cudaError_t get_attributes(struct cudaFuncAttributes *attributes, const void *host) {
    Function *function = NULL;
    const cudaError_t error = registry_function(host, &function);
    if (error != cudaSuccess) {
        return error;
    }
    const Resources resources = function->resources;
    const int by_registers = occupancy_largest_block(call_config()->model, resources);
    const int bound = (int)kernel_max_threads(function->kernel);
    const struct cudaFuncAttributes found = {
        .sharedSizeBytes = (size_t)resources.static_shared,
        .localSizeBytes = (size_t)resources.local_bytes,
        .maxThreadsPerBlock = bound > 0 && bound < by_registers ? bound : by_registers,
        .numRegs = resources.registers,
        .ptxVersion = function->target,
        .binaryVersion = function->target,
        .maxDynamicSharedSizeBytes = function->shared_limit - resources.static_shared,
        .preferredShmemCarveout = function->carveout,
    };
    return ANSWER(attributes, found);
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attr, const void *func) {
    return CONTEXT_CALL(get_attributes(attr, func));
}

static cudaError_t set_attribute(const void *host, enum cudaFuncAttribute attribute, int value) {
    Function *function = NULL;
    const cudaError_t error = registry_function(host, &function);
    if (error != cudaSuccess) {
        return error;
    }
    const int fixed = function->resources.static_shared;
    if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize && value >= 0 &&
        value <= call_config()->model->shared_per_block_optin - fixed) {
        function->shared_limit = fixed + value;
    } else if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout &&
               value >= cudaSharedmemCarveoutDefault && value <= cudaSharedmemCarveoutMaxShared) {
        function->carveout = value;
    } else {
        return cudaErrorInvalidValue;
    }
    return cudaSuccess;
}

cudaError_t cudaFuncSetAttribute(const void *func, enum cudaFuncAttribute attr, int value) {
    return CONTEXT_CALL(set_attribute(func, attr, value));
}

// A hint, which a GPU is free to ignore too.
cudaError_t cudaFuncSetCacheConfig(const void *func, enum cudaFuncCache cacheConfig) {
    Function *function = NULL;
    return CONTEXT_CALL(cacheConfig <= cudaFuncCachePreferEqual ? registry_function(func, &function)
                                                                : cudaErrorInvalidValue);
}

cudaError_t cudaFuncSetSharedMemConfig(const void *func, enum cudaSharedMemConfig config) {
    Function *function = NULL;
    return CONTEXT_CALL(config <= cudaSharedMemBankSizeEightByte
                            ? registry_function(func, &function)
                            : cudaErrorInvalidValue);
}

static cudaError_t active_blocks(int *blocks, const void *host, int threads, size_t shared) {
    Function *function = NULL;
    const cudaError_t error =
        threads > 0 ? registry_function(host, &function) : cudaErrorInvalidValue;
    if (error != cudaSuccess) {
        return error;
    }
    const Resources resources = function->resources;
    const Occupancy occupancy =
        occupancy_of(call_config()->model, (uint64_t)threads, resources, shared);
    const bool allowed = shared <= (size_t)(function->shared_limit - resources.static_shared);
    return ANSWER(blocks, allowed ? occupancy.active_blocks : 0);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *numBlocks, const void *func,
                                                          int blockSize, size_t dynamicSMemSize) {
    return CONTEXT_CALL(active_blocks(numBlocks, func, blockSize, dynamicSMemSize));
}

// The one flag concerns only GPUs older than any model.
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *numBlocks, const void *func,
                                                                   int blockSize,
                                                                   size_t dynamicSMemSize,
                                                                   unsigned flags) {
    return CONTEXT_CALL(flags <= cudaOccupancyDisableCachingOverride
                            ? active_blocks(numBlocks, func, blockSize, dynamicSMemSize)
                            : cudaErrorInvalidValue);
}

// A block's share of an SM's shared memory. As on a GPU, what the system keeps is not taken off.
static cudaError_t spare_shared(size_t *shared, const void *host, int wanted, int threads) {
    Function *function = NULL;
    int blocks = 0;
    cudaError_t error = active_blocks(&blocks, host, threads, 0);
    error = error == cudaSuccess ? registry_function(host, &function) : error;
    if (error != cudaSuccess || wanted < 1 || blocks < wanted) {
        return error != cudaSuccess ? error : cudaErrorInvalidValue;
    }
    const int share = call_config()->model->shared_per_sm / wanted;
    const int most = share < function->shared_limit ? share : function->shared_limit;
    return ANSWER(shared, (size_t)(most - function->resources.static_shared));
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *dynamicSmemSize, const void *func,
                                                      int numBlocks, int blockSize) {
    return CONTEXT_CALL(spare_shared(dynamicSmemSize, func, numBlocks, blockSize));
}
