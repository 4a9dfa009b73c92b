// The stream-ordered allocator. A pool only keeps accounts: its memory is ordinary device memory.
#include "sim/runtime/allocate.h"
#include "sim/runtime/stream.h"

enum {
    FIRST_HANDLE = 0x100,
    CHUNK_BYTES = 32 << 20, // a pool grows and shrinks by these
    ATTRIBUTE_COUNT = cudaMemPoolAttrUsedMemHigh + 1,
};

typedef struct {
    Context *context; // NULL once destroyed
    uint64_t attributes[ATTRIBUTE_COUNT];
    uint64_t guests;  // a bit for each other device that may use its memory
    uint64_t trimmed; // the context's count of waits when it last gave memory back
} Pool;

typedef struct {
    const void *pointer;
    uint64_t bytes;
    size_t pool;
} Loan;

// A handle is an index into this. Each device's default pool has the device's number.
static LIST(Pool) pools;
static LIST(Loan) loans;
static cudaMemPool_t chosen[CONTEXT_MAX_DEVICES]; // NULL for the default

static cudaMemPool_t handle_of(size_t index) {
    return (cudaMemPool_t)(FIRST_HANDLE + index);
}

static cudaMemPool_t add_pool(Context *context) {
    *LIST_PUSH(&pools) = (Pool){
        .context = context,
        .attributes = {[cudaMemPoolReuseFollowEventDependencies] = 1,
                       [cudaMemPoolReuseAllowOpportunistic] = 1,
                       [cudaMemPoolReuseAllowInternalDependencies] = 1},
    };
    return handle_of(pools.count - 1);
}

static void add_default_pools(void) {
    while (pools.count < (size_t)call_config()->device_count) {
        add_pool(context_of((int)pools.count));
    }
}

static uint64_t in_chunks(uint64_t bytes) {
    return (bytes + CHUNK_BYTES - 1) / CHUNK_BYTES * CHUNK_BYTES;
}

static cudaError_t trim(Pool *pool, uint64_t kept) {
    uint64_t *reserved = &pool->attributes[cudaMemPoolAttrReservedMemCurrent];
    const uint64_t used = pool->attributes[cudaMemPoolAttrUsedMemCurrent];
    *reserved = kept >= *reserved ? *reserved : in_chunks(kept > used ? kept : used);
    return cudaSuccess;
}

// NULL if there is no such pool. Whenever the host waits, a pool shrinks to its threshold.
static Pool *pool_of(cudaMemPool_t handle) {
    add_default_pools();
    const size_t index = (uintptr_t)handle - FIRST_HANDLE;
    Pool *pool =
        index < pools.count && pools.items[index].context != NULL ? &pools.items[index] : NULL;
    if (pool != NULL && pool->trimmed != pool->context->waits) {
        pool->trimmed = pool->context->waits;
        trim(pool, pool->attributes[cudaMemPoolAttrReleaseThreshold]);
    }
    return pool;
}

#define POOL_CALL(handle, pool, work)                                                              \
    CONTEXT_CALL(((pool) = pool_of(handle)) != NULL ? (work) : cudaErrorInvalidValue)

static cudaMemPool_t current_pool(int device) {
    return pool_of(chosen[device]) != NULL ? chosen[device] : handle_of((size_t)device);
}

static void raise_to(uint64_t *figure, uint64_t value) {
    *figure = value > *figure ? value : *figure;
}

static cudaError_t lend(void **pointer, size_t bytes, Pool *pool) {
    const cudaError_t error =
        pool != NULL ? allocate_on(pool->context, pointer, bytes) : cudaErrorInvalidValue;
    if (error == cudaSuccess && bytes > 0) {
        uint64_t *figures = pool->attributes;
        const uint64_t used = figures[cudaMemPoolAttrUsedMemCurrent] += bytes;
        raise_to(&figures[cudaMemPoolAttrUsedMemHigh], used);
        raise_to(&figures[cudaMemPoolAttrReservedMemCurrent], in_chunks(used));
        raise_to(&figures[cudaMemPoolAttrReservedMemHigh], in_chunks(used));
        *LIST_PUSH(&loans) = (Loan){*pointer, bytes, (size_t)(pool - pools.items)};
    }
    return error;
}

void pools_take_back(const void *pointer) {
    for (size_t i = loans.count; i-- > 0;) {
        const Loan loan = loans.items[i];
        if (loan.pointer == pointer) {
            pool_of(handle_of(loan.pool));
            pools.items[loan.pool].attributes[cudaMemPoolAttrUsedMemCurrent] -= loan.bytes;
            loans.items[i] = loans.items[--loans.count];
            return;
        }
    }
}

cudaError_t cudaMallocAsync(void **devPtr, size_t size, cudaStream_t hStream) {
    Stream found;
    return STREAM_CALL(hStream, found,
                       lend(devPtr, size, pool_of(current_pool(found.context->device))));
}

cudaError_t cudaMallocFromPoolAsync(void **ptr, size_t size, cudaMemPool_t memPool,
                                    cudaStream_t stream) {
    Stream found;
    return STREAM_CALL(stream, found, lend(ptr, size, pool_of(memPool)));
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *memPool, int device) {
    return CALL(context_of(device) != NULL ? ANSWER(memPool, handle_of((size_t)device))
                                           : cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *memPool, int device) {
    return CALL(context_of(device) != NULL ? ANSWER(memPool, current_pool(device))
                                           : cudaErrorInvalidDevice);
}

static cudaError_t choose(int device, const Pool *pool) {
    if (pool->context != context_of(device)) {
        return cudaErrorInvalidDevice;
    }
    chosen[device] = handle_of((size_t)(pool - pools.items));
    return cudaSuccess;
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t memPool) {
    Pool *pool = NULL;
    return POOL_CALL(memPool, pool, choose(device, pool));
}

static Context *context_at(const struct cudaMemLocation *location) {
    return location != NULL && location->type == cudaMemLocationTypeDevice
               ? context_of(location->id)
               : NULL;
}

static cudaError_t create(cudaMemPool_t *handle, const struct cudaMemPoolProps *properties) {
    Context *context = properties != NULL ? context_at(&properties->location) : NULL;
    add_default_pools();
    return context != NULL && properties->allocType == cudaMemAllocationTypePinned
               ? ANSWER(handle, add_pool(context))
               : cudaErrorInvalidValue;
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t *memPool, const struct cudaMemPoolProps *poolProps) {
    return CONTEXT_CALL(create(memPool, poolProps));
}

static cudaError_t destroy(Pool *pool) {
    if (pool - pools.items < call_config()->device_count) {
        return cudaErrorInvalidValue;
    }
    pool->context = NULL;
    return cudaSuccess;
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t memPool) {
    Pool *pool = NULL;
    return POOL_CALL(memPool, pool, destroy(pool));
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t memPool, size_t minBytesToKeep) {
    Pool *pool = NULL;
    return POOL_CALL(memPool, pool, trim(pool, minBytesToKeep));
}

// The attributes before the threshold are ints; it and the rest have 64 bits.
static cudaError_t get_attribute(const Pool *pool, enum cudaMemPoolAttr attribute, void *value) {
    if (attribute == 0 || (size_t)attribute >= ATTRIBUTE_COUNT) {
        return cudaErrorInvalidValue;
    }
    return attribute < cudaMemPoolAttrReleaseThreshold
               ? ANSWER((int *)value, (int)pool->attributes[attribute])
               : ANSWER((uint64_t *)value, pool->attributes[attribute]);
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t memPool, enum cudaMemPoolAttr attr, void *value) {
    Pool *pool = NULL;
    return POOL_CALL(memPool, pool, get_attribute(pool, attr, value));
}

static cudaError_t set_attribute(Pool *pool, enum cudaMemPoolAttr attribute, const void *value) {
    const bool is_peak =
        attribute == cudaMemPoolAttrReservedMemHigh || attribute == cudaMemPoolAttrUsedMemHigh;
    if (value == NULL || attribute == 0) {
        return cudaErrorInvalidValue;
    }
    if (attribute < cudaMemPoolAttrReleaseThreshold) {
        pool->attributes[attribute] = *(const int *)value != 0;
    } else if (attribute == cudaMemPoolAttrReleaseThreshold) {
        pool->attributes[attribute] = *(const uint64_t *)value;
    } else if (is_peak && *(const uint64_t *)value == 0) {
        pool->attributes[attribute] = pool->attributes[attribute - 1]; // the current figure
    } else {
        return cudaErrorInvalidValue;
    }
    return cudaSuccess;
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t memPool, enum cudaMemPoolAttr attr, void *value) {
    Pool *pool = NULL;
    return POOL_CALL(memPool, pool, set_attribute(pool, attr, value));
}

// The engine grants access by device, so a guest can use all the memory of the pool's device.
static cudaError_t set_access(Pool *pool, const struct cudaMemAccessDesc *list, size_t count) {
    for (size_t i = 0; i < count; i++) {
        Context *guest = list != NULL ? context_at(&list[i].location) : NULL;
        if (guest == NULL) {
            return cudaErrorInvalidValue;
        }
        const bool granted = list[i].flags != cudaMemAccessFlagsProtNone;
        pool->guests &= ~(UINT64_C(1) << guest->device);
        pool->guests |= (uint64_t)granted << guest->device;
        guest->pool_peers |= (uint64_t)granted << pool->context->device;
    }
    return cudaSuccess;
}

cudaError_t cudaMemPoolSetAccess(cudaMemPool_t memPool, const struct cudaMemAccessDesc *descList,
                                 size_t count) {
    Pool *pool = NULL;
    return POOL_CALL(memPool, pool, set_access(pool, descList, count));
}

static cudaError_t get_access(enum cudaMemAccessFlags *flags, const Pool *pool,
                              const Context *guest) {
    if (guest == NULL) {
        return cudaErrorInvalidValue;
    }
    const bool granted = guest == pool->context || (pool->guests >> guest->device & 1) != 0;
    return ANSWER(flags, granted ? cudaMemAccessFlagsProtReadWrite : cudaMemAccessFlagsProtNone);
}

cudaError_t cudaMemPoolGetAccess(enum cudaMemAccessFlags *flags, cudaMemPool_t memPool,
                                 struct cudaMemLocation *location) {
    Pool *pool = NULL;
    return POOL_CALL(memPool, pool, get_access(flags, pool, context_at(location)));
}
