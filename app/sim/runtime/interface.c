// The simulator's side of sim.h.
#include <string.h>

#include "sim/runtime/audit.h"
#include "sim/runtime/claim.h"
#include "sim/runtime/context.h"
#include "sim/runtime/host.h"
#include "sim/runtime/place.h"

static bool start(const SimConfig *config, Error *error) {
    const int own_major = CUDART_VERSION / 1000;
    if (config->cuda_major != own_major) {
        return FAIL(error, STATUS_ENVIRONMENT,
                    "the simulator was built for CUDA %d, but nvcc is from CUDA %d; build the "
                    "tutor again in a new build folder, or put CUDA %d's nvcc first in PATH",
                    own_major, config->cuda_major, own_major);
    }
    if (config->device_count < 1 || config->device_count > CONTEXT_MAX_DEVICES) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "the simulator cannot have %d devices; ask for 1 to %d", config->device_count,
                    CONTEXT_MAX_DEVICES);
    }
    call_configure(config);
    memory_start(config->checks);
    context_start();
    return true;
}

static double host_clock_ms(void) {
    call_lock();
    const double ms = timeline_in_calls();
    call_unlock();
    return ms;
}

static SimWork take_work(void) {
    const SimWork work = *call_work();
    *call_work() = (SimWork){0};
    return work;
}

// The storage behind a device address. `bytes` is cut down to what is there.
static unsigned char *storage_at(const void *address, size_t *bytes) {
    const Allocation *allocation = place_allocation(address);
    if (allocation == NULL) {
        return NULL;
    }
    claims_lift();
    const uint64_t offset = (uintptr_t)address - allocation->address;
    *bytes = *bytes < allocation->bytes - offset ? *bytes : allocation->bytes - offset;
    return allocation->storage + offset;
}

static void peek(void *destination, const void *device_address, size_t bytes) {
    call_lock();
    const unsigned char *storage = storage_at(device_address, &bytes);
    if (storage != NULL) {
        memcpy(destination, storage, bytes);
    }
    call_unlock();
}

static void paint(void *device_address, int value, size_t bytes) {
    call_lock();
    unsigned char *storage = storage_at(device_address, &bytes);
    if (storage != NULL) {
        memset(storage, value, bytes);
    }
    call_unlock();
}

static bool faulted(void) {
    bool any = false;
    call_lock();
    for (int device = 0; device < call_config()->device_count; device++) {
        any = any || context_of(device)->fault != cudaSuccess;
    }
    call_unlock();
    return any;
}

static void pass_time(double ms) {
    call_lock();
    timeline_sleep(ms);
    call_unlock();
}

static void finish(bool succeeded) {
    call_lock();
    if (!faulted()) {
        context_abandon_output();
    }
    audit_finish(succeeded && !faulted());
    call_unlock();
}

const SimInterface sim_interface = {
    .start = start,
    .host_clock_ms = host_clock_ms,
    .take_work = take_work,
    .peek = peek,
    .paint = paint,
    .faulted = faulted,
    .host_access = host_access,
    .pass_time = pass_time,
    .finish = finish,
};
