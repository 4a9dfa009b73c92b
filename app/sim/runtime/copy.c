// The runtime's many ways to ask for a copy or a fill.
#include "sim/runtime/registry.h"
#include "sim/runtime/transfer.h"

static Transfer rows(void *destination, size_t destination_pitch, const void *source,
                     size_t source_pitch, size_t width, size_t height, enum cudaMemcpyKind kind) {
    return (Transfer){
        .destination = destination,
        .destination_pitch = destination_pitch,
        .source = source,
        .source_pitch = source_pitch,
        .width = width,
        .height = height,
        .depth = 1,
        .kind = kind,
    };
}

static Transfer flat(void *destination, const void *source, size_t bytes,
                     enum cudaMemcpyKind kind) {
    return rows(destination, bytes, source, bytes, bytes, 1, kind);
}

static Transfer area(void *destination, size_t pitch, size_t width, size_t height) {
    return rows(destination, pitch, NULL, 0, width, height, cudaMemcpyDefault);
}

static Transfer queued(Transfer transfer, cudaStream_t stream) {
    transfer.stream = stream;
    transfer.async = true;
    return transfer;
}

cudaError_t cudaMemcpy(void *dst, const void *src, size_t count, enum cudaMemcpyKind kind) {
    return CONTEXT_CALL(transfer_copy(flat(dst, src, count, kind)));
}

cudaError_t cudaMemcpyAsync(void *dst, const void *src, size_t count, enum cudaMemcpyKind kind,
                            cudaStream_t stream) {
    return CONTEXT_CALL(transfer_copy(queued(flat(dst, src, count, kind), stream)));
}

cudaError_t cudaMemcpy2D(void *dst, size_t dpitch, const void *src, size_t spitch, size_t width,
                         size_t height, enum cudaMemcpyKind kind) {
    return CONTEXT_CALL(transfer_copy(rows(dst, dpitch, src, spitch, width, height, kind)));
}

cudaError_t cudaMemcpy2DAsync(void *dst, size_t dpitch, const void *src, size_t spitch,
                              size_t width, size_t height, enum cudaMemcpyKind kind,
                              cudaStream_t stream) {
    const Transfer transfer = rows(dst, dpitch, src, spitch, width, height, kind);
    return CONTEXT_CALL(transfer_copy(queued(transfer, stream)));
}

static cudaError_t copy_peer(Transfer transfer, int to_device, int from_device) {
    const bool exist = context_of(to_device) != NULL && context_of(from_device) != NULL;
    return exist ? transfer_copy(transfer) : cudaErrorInvalidDevice;
}

cudaError_t cudaMemcpyPeer(void *dst, int dstDevice, const void *src, int srcDevice, size_t count) {
    const Transfer transfer = flat(dst, src, count, cudaMemcpyDeviceToDevice);
    return CONTEXT_CALL(copy_peer(transfer, dstDevice, srcDevice));
}

cudaError_t cudaMemcpyPeerAsync(void *dst, int dstDevice, const void *src, int srcDevice,
                                size_t count, cudaStream_t stream) {
    const Transfer transfer = flat(dst, src, count, cudaMemcpyDeviceToDevice);
    return CONTEXT_CALL(copy_peer(queued(transfer, stream), dstDevice, srcDevice));
}

cudaError_t cudaMemset(void *devPtr, int value, size_t count) {
    return CONTEXT_CALL(transfer_fill(area(devPtr, count, count, 1), value));
}

cudaError_t cudaMemsetAsync(void *devPtr, int value, size_t count, cudaStream_t stream) {
    return CONTEXT_CALL(transfer_fill(queued(area(devPtr, count, count, 1), stream), value));
}

cudaError_t cudaMemset2D(void *devPtr, size_t pitch, int value, size_t width, size_t height) {
    return CONTEXT_CALL(transfer_fill(area(devPtr, pitch, width, height), value));
}

cudaError_t cudaMemset2DAsync(void *devPtr, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
    return CONTEXT_CALL(transfer_fill(queued(area(devPtr, pitch, width, height), stream), value));
}

static char *corner(struct cudaPitchedPtr box, struct cudaPos position) {
    return (char *)((uintptr_t)box.ptr + (position.z * box.ysize + position.y) * box.pitch +
                    position.x);
}

static Transfer volume(struct cudaPitchedPtr to, struct cudaPos to_position,
                       struct cudaPitchedPtr from, struct cudaPos from_position,
                       struct cudaExtent extent, enum cudaMemcpyKind kind) {
    Transfer transfer = rows(corner(to, to_position), to.pitch, corner(from, from_position),
                             from.pitch, extent.width, extent.height, kind);
    transfer.destination_slice_pitch = to.pitch * to.ysize;
    transfer.source_slice_pitch = from.pitch * from.ysize;
    transfer.depth = extent.depth;
    return transfer;
}

// Arrays belong to textures, so a program on the simulator has none to name here.
#define VOLUME_OF(p, kind)                                                                         \
    volume((p)->dstPtr, (p)->dstPos, (p)->srcPtr, (p)->srcPos, (p)->extent, (kind))

cudaError_t cudaMemcpy3D(const struct cudaMemcpy3DParms *p) {
    return CONTEXT_CALL(p != NULL ? transfer_copy(VOLUME_OF(p, p->kind)) : cudaErrorInvalidValue);
}

cudaError_t cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *p, cudaStream_t stream) {
    return CONTEXT_CALL(p != NULL ? transfer_copy(queued(VOLUME_OF(p, p->kind), stream))
                                  : cudaErrorInvalidValue);
}

cudaError_t cudaMemcpy3DPeer(const struct cudaMemcpy3DPeerParms *p) {
    return CONTEXT_CALL(
        p != NULL ? copy_peer(VOLUME_OF(p, cudaMemcpyDeviceToDevice), p->dstDevice, p->srcDevice)
                  : cudaErrorInvalidValue);
}

cudaError_t cudaMemcpy3DPeerAsync(const struct cudaMemcpy3DPeerParms *p, cudaStream_t stream) {
    return CONTEXT_CALL(p != NULL
                            ? copy_peer(queued(VOLUME_OF(p, cudaMemcpyDeviceToDevice), stream),
                                        p->dstDevice, p->srcDevice)
                            : cudaErrorInvalidValue);
}

static Transfer solid(struct cudaPitchedPtr box, struct cudaExtent extent) {
    const struct cudaPos origin = {0};
    return volume(box, origin, box, origin, extent, cudaMemcpyDefault);
}

cudaError_t cudaMemset3D(struct cudaPitchedPtr pitchedDevPtr, int value, struct cudaExtent extent) {
    return CONTEXT_CALL(transfer_fill(solid(pitchedDevPtr, extent), value));
}

cudaError_t cudaMemset3DAsync(struct cudaPitchedPtr pitchedDevPtr, int value,
                              struct cudaExtent extent, cudaStream_t stream) {
    return CONTEXT_CALL(transfer_fill(queued(solid(pitchedDevPtr, extent), stream), value));
}

// Turns a symbol and an offset into a device address. `usual` is the kind for a copy with the host.
static cudaError_t locate(const void *symbol, size_t offset, enum cudaMemcpyKind kind,
                          enum cudaMemcpyKind usual, void **address) {
    const Allocation *variable = NULL;
    const cudaError_t error = registry_variable(symbol, &variable);
    if (error != cudaSuccess) {
        return error;
    }
    if (kind != usual && kind != cudaMemcpyDeviceToDevice && kind != cudaMemcpyDefault) {
        return call_refuse(cudaErrorInvalidMemcpyDirection, "device-pointer-on-host",
                           "The kind given to %s puts the variable on the host, but it is on the "
                           "device, so the call does nothing. Leave the kind out.",
                           call_name());
    }
    if (offset > variable->bytes) {
        return call_refuse(cudaErrorInvalidValue, "out-of-bounds",
                           "%s was given an offset of %s bytes into a variable of %s, so the call "
                           "does nothing. The offset comes fourth, and the kind fifth.",
                           call_name(), number_count(offset).text,
                           number_count(variable->bytes).text);
    }
    *address = (void *)(variable->address + offset);
    return cudaSuccess;
}

static cudaError_t to_symbol(Transfer transfer, const void *symbol, size_t offset) {
    const cudaError_t error =
        locate(symbol, offset, transfer.kind, cudaMemcpyHostToDevice, &transfer.destination);
    return error == cudaSuccess ? transfer_copy(transfer) : error;
}

static cudaError_t from_symbol(Transfer transfer, const void *symbol, size_t offset) {
    void *source = NULL;
    const cudaError_t error =
        locate(symbol, offset, transfer.kind, cudaMemcpyDeviceToHost, &source);
    transfer.source = source;
    return error == cudaSuccess ? transfer_copy(transfer) : error;
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *src, size_t count, size_t offset,
                               enum cudaMemcpyKind kind) {
    return CONTEXT_CALL(to_symbol(flat(NULL, src, count, kind), symbol, offset));
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *src, size_t count,
                                    size_t offset, enum cudaMemcpyKind kind, cudaStream_t stream) {
    return CONTEXT_CALL(to_symbol(queued(flat(NULL, src, count, kind), stream), symbol, offset));
}

cudaError_t cudaMemcpyFromSymbol(void *dst, const void *symbol, size_t count, size_t offset,
                                 enum cudaMemcpyKind kind) {
    return CONTEXT_CALL(from_symbol(flat(dst, NULL, count, kind), symbol, offset));
}

cudaError_t cudaMemcpyFromSymbolAsync(void *dst, const void *symbol, size_t count, size_t offset,
                                      enum cudaMemcpyKind kind, cudaStream_t stream) {
    return CONTEXT_CALL(from_symbol(queued(flat(dst, NULL, count, kind), stream), symbol, offset));
}

static cudaError_t symbol_address(void **address, const void *symbol) {
    const Allocation *variable = NULL;
    const cudaError_t error = registry_variable(symbol, &variable);
    return error == cudaSuccess ? ANSWER(address, (void *)variable->address) : error;
}

cudaError_t cudaGetSymbolAddress(void **devPtr, const void *symbol) {
    return CONTEXT_CALL(symbol_address(devPtr, symbol));
}

static cudaError_t symbol_size(size_t *size, const void *symbol) {
    const Allocation *variable = NULL;
    const cudaError_t error = registry_variable(symbol, &variable);
    return error == cudaSuccess ? ANSWER(size, variable->bytes) : error;
}

cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol) {
    return CONTEXT_CALL(symbol_size(size, symbol));
}
