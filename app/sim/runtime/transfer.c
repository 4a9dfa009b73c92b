#include "sim/runtime/transfer.h"

#include <string.h>

#include "gpu/estimate.h"
#include "sim/observe/valid_host.h"
#include "sim/runtime/place.h"
#include "sim/runtime/registry.h"
#include "sim/runtime/stream.h"

enum {
    STAGED_BYTES = 64 << 10 // of pageable memory, which the driver takes without waiting
};

typedef struct {
    const char *name;
    bool from_device, to_device;
} Direction;

static const Direction directions[] = {
    [cudaMemcpyHostToHost] = {"cudaMemcpyHostToHost", false, false},
    [cudaMemcpyHostToDevice] = {"cudaMemcpyHostToDevice", false, true},
    [cudaMemcpyDeviceToHost] = {"cudaMemcpyDeviceToHost", true, false},
    [cudaMemcpyDeviceToDevice] = {"cudaMemcpyDeviceToDevice", true, true},
};

static bool on_device(Place place) {
    return place.kind == PLACE_DEVICE || place.kind == PLACE_MANAGED;
}

static const char *direction_between(Place from, Place to) {
    return directions[2 * on_device(from) + on_device(to)].name;
}

static cudaError_t refuse_host_side(const char *role, const void *pointer, const char *remedy) {
    return call_refuse(cudaErrorInvalidValue, "host-pointer-on-device",
                       "The %s of %s must be on the device, but it is host memory, so the call "
                       "does nothing. %s",
                       role, call_name(),
                       registry_is_symbol(pointer)
                           ? "On the host a __device__ variable's name is not its address: use "
                             "cudaMemcpyToSymbol, cudaMemcpyFromSymbol or cudaGetSymbolAddress."
                           : remedy);
}

// A GPU refuses ordinary host memory on a side that the kind calls the device's. It forgives the
// opposite mistake, since it can tell from the address.
static cudaError_t check_direction(const Transfer *transfer, Place from, Place to) {
    if (transfer->kind == cudaMemcpyDefault) {
        return cudaSuccess;
    }
    const Direction *said = &directions[transfer->kind];
    Error remedy;
    error_format(&remedy, STATUS_BAD_INPUT,
                 "The call says %s, and its pointers say %s. Check the kind, and the order: the "
                 "destination comes first.",
                 said->name, direction_between(from, to));
    if (said->to_device && to.kind == PLACE_PAGEABLE) {
        return refuse_host_side("destination", transfer->destination, remedy.message);
    }
    if (said->from_device && from.kind == PLACE_PAGEABLE) {
        return refuse_host_side("source", transfer->source, remedy.message);
    }
    const bool wrong_source = !said->from_device && from.kind == PLACE_DEVICE;
    if (wrong_source || (!said->to_device && to.kind == PLACE_DEVICE)) {
        call_warn("device-pointer-on-host",
                  "The %s of %s should be on the host, but it is device memory. CUDA copies "
                  "anyway, but does not promise to. %s",
                  wrong_source ? "source" : "destination", call_name(), remedy.message);
    }
    return cudaSuccess;
}

static cudaError_t check_rows(const Transfer *transfer, const void *pointer, size_t pitch,
                              const char *role, Place *place) {
    if (pitch < transfer->width) {
        return call_refuse(cudaErrorInvalidPitchValue, "out-of-bounds",
                           "%s was asked for rows of %s bytes, but its %s has a pitch of %s. The "
                           "pitch is the bytes from one row to the next, so it is at least a row.",
                           call_name(), number_count(transfer->width).text, role,
                           number_count(pitch).text);
    }
    uint64_t span = 0;
    if (__builtin_mul_overflow(pitch, transfer->height - 1, &span) ||
        __builtin_add_overflow(span, transfer->width, &span)) {
        span = UINT64_MAX;
    }
    return place_check(pointer, span, role, place);
}

static Route route_between(Place from, Place to) {
    if (on_device(from) && on_device(to)) {
        return from.device == to.device ? ROUTE_WITHIN : ROUTE_PINNED;
    }
    const bool pageable = from.kind == PLACE_PAGEABLE || to.kind == PLACE_PAGEABLE;
    return pageable ? ROUTE_PAGEABLE : ROUTE_PINNED;
}

// The rules of "API synchronization behavior" in the runtime's manual.
static bool host_waits(const Transfer *transfer, Place from, Place to) {
    if (!transfer->async) {
        return from.kind != PLACE_DEVICE || to.kind != PLACE_DEVICE;
    }
    return to.kind == PLACE_PAGEABLE ||
           (from.kind == PLACE_PAGEABLE && transfer->width * transfer->height > STAGED_BYTES);
}

static Rows rows_of(const Transfer *transfer, const void *start, size_t pitch) {
    return (Rows){(uintptr_t)start, pitch, transfer->width, transfer->height};
}

static cudaError_t copy_checked(const Transfer *transfer, Stream stream, Place from, Place to) {
    // A kernel that failed has stopped the device, and all that was queued behind it.
    if (stream.context->fault == cudaSuccess) {
        for (size_t row = 0; row < transfer->height; row++) {
            memmove(to.bytes + row * transfer->destination_pitch,
                    from.bytes + row * transfer->source_pitch, transfer->width);
        }
        valid_copy(rows_of(transfer, transfer->destination, transfer->destination_pitch),
                   rows_of(transfer, transfer->source, transfer->source_pitch),
                   call_config()->on_finding);
        // Device memory may belong to another device than the stream's, whose work comes first.
        const Place sides[] = {from, to};
        for (size_t i = 0; i < COUNT_OF(sides); i++) {
            if (!transfer->async && on_device(sides[i]) &&
                sides[i].device != stream.context->device) {
                const Timeline *other = &context_of(sides[i].device)->timeline;
                timeline_hold(&stream.context->timeline, stream.queue,
                              timeline_ready(other, &other->default_queue));
            }
        }
        const Route route = route_between(from, to);
        const Unit unit = route == ROUTE_WITHIN ? UNIT_SMS
                          : on_device(to)       ? UNIT_COPY_IN
                                                : UNIT_COPY_OUT;
        const uint64_t bytes = transfer->width * transfer->height;
        stream_add(stream, unit, estimate_copy_ms(call_config()->model, route, bytes), 1);
    }
    return host_waits(transfer, from, to) ? stream_finish(stream) : cudaSuccess;
}

cudaError_t transfer_copy(Transfer transfer) {
    Stream stream;
    if (!stream_find(transfer.stream, &stream)) {
        return cudaErrorInvalidResourceHandle;
    }
    if (transfer.kind > cudaMemcpyDefault) {
        return cudaErrorInvalidMemcpyDirection;
    }
    if (transfer.width == 0 || transfer.height == 0) {
        return cudaSuccess;
    }
    Place from = {0};
    Place to = {0};
    cudaError_t error =
        check_rows(&transfer, transfer.destination, transfer.destination_pitch, "destination", &to);
    if (error == cudaSuccess) {
        error = check_rows(&transfer, transfer.source, transfer.source_pitch, "source", &from);
    }
    if (error == cudaSuccess) {
        error = check_direction(&transfer, from, to);
    }
    return error == cudaSuccess ? copy_checked(&transfer, stream, from, to) : error;
}

cudaError_t transfer_fill(Transfer transfer, int value) {
    Stream stream;
    if (!stream_find(transfer.stream, &stream)) {
        return cudaErrorInvalidResourceHandle;
    }
    if (transfer.width == 0 || transfer.height == 0) {
        return cudaSuccess;
    }
    Place to = {0};
    if (check_rows(&transfer, transfer.destination, transfer.destination_pitch, "destination",
                   &to) != cudaSuccess) {
        return cudaErrorInvalidValue;
    }
    if (to.kind == PLACE_PAGEABLE) {
        return refuse_host_side("destination", transfer.destination,
                                "Pass the pointer from cudaMalloc, or use memset on the host.");
    }
    for (size_t row = 0; row < transfer.height; row++) {
        memset(to.bytes + row * transfer.destination_pitch, value, transfer.width);
    }
    valid_fill(rows_of(&transfer, transfer.destination, transfer.destination_pitch));
    const uint64_t bytes = transfer.width * transfer.height;
    stream_add(stream, UNIT_SMS, estimate_copy_ms(call_config()->model, ROUTE_FILL, bytes), 1);
    return !transfer.async && to.kind != PLACE_DEVICE ? stream_finish(stream) : cudaSuccess;
}
