// Copies and fills, in the one form that all the runtime's variants come down to.
#pragma once

#include "sim/runtime/call.h"

// `depth` slices of `height` rows of `width` bytes. A row starts a pitch after the last, and a
// slice a slice pitch. A plain copy is one row.
typedef struct {
    void *destination;
    const void *source; // a copy only, as are the source's pitch and the kind
    size_t destination_pitch, source_pitch;
    size_t destination_slice_pitch, source_slice_pitch;
    size_t width, height, depth;
    enum cudaMemcpyKind kind;
    cudaStream_t stream;
    bool async; // one of the ...Async calls
} Transfer;

cudaError_t transfer_copy(Transfer transfer);
cudaError_t transfer_fill(Transfer transfer, int value);
