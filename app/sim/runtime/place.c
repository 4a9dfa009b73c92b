#include "sim/runtime/place.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

#include "sim/runtime/context.h"

// Where cudaHostRegister has pinned ordinary host memory. A reset leaves stale entries, which
// match no allocation.
static LIST(const void *) registered;

bool place_is_registered(const void *pointer) {
    LIST_EACH (start, &registered) {
        if (*start == pointer) {
            return place_allocation(pointer) != NULL;
        }
    }
    return false;
}

const Allocation *place_allocation(const void *pointer) {
    const Allocation *allocation = memory_find((uintptr_t)pointer);
    const bool holds = allocation != NULL && allocation->storage != NULL &&
                       (uintptr_t)pointer - allocation->address < allocation->bytes;
    return holds ? allocation : NULL;
}

PlaceKind place_kind(const Allocation *allocation) {
    return allocation->kind == MEMORY_PINNED    ? PLACE_PINNED
           : allocation->kind == MEMORY_MANAGED ? PLACE_MANAGED
                                                : PLACE_DEVICE;
}

// msync fails on a range with a hole in it, and has no effect on any other.
static bool is_mapped(uintptr_t start, uint64_t span) {
    const uintptr_t into_page = start % (uintptr_t)sysconf(_SC_PAGESIZE);
    return span <= PTRDIFF_MAX &&
           (msync((void *)(start - into_page), into_page + span, MS_ASYNC) == 0 || errno != ENOMEM);
}

static cudaError_t check_host(const void *pointer, uint64_t span, const char *role, Place *place) {
    if (pointer == NULL) {
        return call_refuse(cudaErrorInvalidValue, "out-of-bounds",
                           "The %s of %s is a null pointer. Allocate it first, and check that "
                           "the allocation succeeded.",
                           role, call_name());
    }
    if (!is_mapped((uintptr_t)pointer, 1)) {
        return call_refuse(cudaErrorInvalidValue, "out-of-bounds",
                           "The %s of %s points to no memory at all. Check that it was "
                           "allocated, and not freed since.",
                           role, call_name());
    }
    if (!is_mapped((uintptr_t)pointer, span)) {
        return call_refuse(cudaErrorInvalidValue, "out-of-bounds",
                           "%s was asked for %s bytes, but its %s on the host is shorter than "
                           "that. Check the size against the one that was allocated.",
                           call_name(), number_count(span).text, role);
    }
    *place = (Place){.kind = PLACE_PAGEABLE, .bytes = (void *)pointer};
    return cudaSuccess;
}

static cudaError_t refuse_overrun(const Allocation *allocation, int64_t offset, uint64_t span,
                                  const char *role) {
    Buffer what = {0};
    buffer_addf(&what, "%s of %s bytes", allocation->name != NULL ? "a variable" : "an allocation",
                number_count(allocation->bytes).text);
    if (offset < 0) {
        call_refuse(cudaErrorInvalidValue, "out-of-bounds",
                    "The %s of %s lies %s bytes before the start of %s, so the call does nothing. "
                    "Check what was added to the pointer.",
                    role, call_name(), number_count((uint64_t)-offset).text, what.data);
    } else if (offset == 0) {
        call_refuse(cudaErrorInvalidValue, "out-of-bounds",
                    "%s was asked for %s bytes, but its %s is %s, so the call does nothing. Check "
                    "both sizes: each is in bytes, so n floats are n * sizeof(float).",
                    call_name(), number_count(span).text, role, what.data);
    } else {
        call_refuse(cudaErrorInvalidValue, "out-of-bounds",
                    "%s was asked for %s bytes, but its %s starts %s bytes into %s, so the call "
                    "does nothing. Check the size and the offset.",
                    call_name(), number_count(span).text, role, number_count((uint64_t)offset).text,
                    what.data);
    }
    buffer_free(&what);
    return cudaErrorInvalidValue;
}

cudaError_t place_check(const void *pointer, uint64_t span, const char *role, Place *place) {
    const Allocation *allocation = memory_find((uintptr_t)pointer);
    if (allocation == NULL) {
        return check_host(pointer, span, role, place);
    }
    if (allocation->storage == NULL) {
        return call_refuse(cudaErrorInvalidValue, "use-after-free",
                           "The %s of %s has been freed, by a call to free it or by "
                           "cudaDeviceReset, so the call does nothing. Free it after its last use.",
                           role, call_name());
    }
    const uint64_t offset = (uintptr_t)pointer - allocation->address;
    if (offset > allocation->bytes || span > allocation->bytes - offset) {
        return refuse_overrun(allocation, (int64_t)offset, span, role);
    }
    *place = (Place){place_kind(allocation), allocation->device, allocation->storage + offset};
    return cudaSuccess;
}

static bool overlaps_registered(const void *pointer, size_t bytes) {
    const Allocation *around = place_allocation(pointer);
    bool overlaps = around != NULL && place_is_registered((void *)around->address);
    LIST_EACH (start, &registered) {
        overlaps |= (uintptr_t)*start - (uintptr_t)pointer < bytes && place_is_registered(*start);
    }
    return overlaps;
}

static cudaError_t pin(void *pointer, size_t bytes) {
    if (overlaps_registered(pointer, bytes)) {
        return cudaErrorHostMemoryAlreadyRegistered;
    }
    if (bytes == 0 || memory_find((uintptr_t)pointer) != NULL ||
        !is_mapped((uintptr_t)pointer, bytes)) {
        return cudaErrorInvalidValue;
    }
    const Allocation *allocation = memory_adopt(pointer, bytes, context_current()->device);
    if (allocation == NULL) {
        return cudaErrorMemoryAllocation;
    }
    memory_set_origin(allocation, call_origin(false));
    *LIST_PUSH(&registered) = pointer;
    return cudaSuccess;
}

cudaError_t cudaHostRegister(void *ptr, size_t size, unsigned flags) {
    const unsigned known =
        cudaHostRegisterPortable | cudaHostRegisterMapped | cudaHostRegisterReadOnly;
    return CONTEXT_CALL((flags & ~known) == 0 ? pin(ptr, size) : cudaErrorInvalidValue);
}

static cudaError_t unpin(void *pointer) {
    LIST_EACH (start, &registered) {
        if (*start == pointer && place_is_registered(pointer)) {
            memory_release(place_allocation(pointer));
            *start = registered.items[--registered.count];
            return cudaSuccess;
        }
    }
    return cudaErrorHostMemoryNotRegistered;
}

cudaError_t cudaHostUnregister(void *ptr) {
    return CONTEXT_CALL(unpin(ptr));
}

static cudaError_t device_view(void **view, void *pointer) {
    const Allocation *allocation = place_allocation(pointer);
    const bool mapped = allocation != NULL && place_kind(allocation) != PLACE_DEVICE;
    return mapped ? ANSWER(view, pointer) : cudaErrorInvalidValue;
}

cudaError_t cudaHostGetDevicePointer(void **pDevice, void *pHost, unsigned flags) {
    return CONTEXT_CALL(flags == 0 ? device_view(pDevice, pHost) : cudaErrorInvalidValue);
}

static struct cudaPointerAttributes describe(void *pointer) {
    static const enum cudaMemoryType types[] = {
        [PLACE_PINNED] = cudaMemoryTypeHost,
        [PLACE_MANAGED] = cudaMemoryTypeManaged,
        [PLACE_DEVICE] = cudaMemoryTypeDevice,
    };
    const Allocation *allocation = place_allocation(pointer);
    if (allocation == NULL) {
        return (struct cudaPointerAttributes){
            .type = cudaMemoryTypeUnregistered,
            .device = cudaInvalidDeviceId,
            .hostPointer = pointer,
        };
    }
    return (struct cudaPointerAttributes){
        .type = types[place_kind(allocation)],
        .device = allocation->device,
        .devicePointer = pointer,
        .hostPointer = place_kind(allocation) == PLACE_DEVICE ? NULL : pointer,
    };
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *ptr) {
    return CONTEXT_CALL(ANSWER(attributes, describe((void *)ptr)));
}
