// Streams, as the calls that take one need them.
#pragma once

#include "sim/runtime/context.h"

// A stream that exists. It holds until the call ends.
typedef struct {
    Context *context;
    Queue *queue;
    StreamState *state;
} Stream;

// False if the handle names no stream, or one that was destroyed.
bool stream_find(cudaStream_t handle, Stream *stream);

// The nearest priority that a stream can have.
int stream_priority(int wanted);

// The end of the stream's work so far. It holds until the stream is given more.
Moment stream_end(Stream stream);
// Makes the stream's later work wait until then.
void stream_hold(Stream stream, Moment moment);
// Makes it wait for the default stream of this device, if that is another than its own.
void stream_follow(Stream stream, int device);
// Gives the stream work, as timeline_add does, and keeps a record of it for the tracer.
Ticket stream_add(Stream stream, Unit unit, double ms, double share);
// The host waits for the stream's work.
cudaError_t stream_finish(Stream stream);

// CONTEXT_CALL, for work in a stream. It first sets `stream` from the handle.
#define STREAM_CALL(handle, stream, work)                                                          \
    CONTEXT_CALL(stream_find((handle), &(stream)) ? (work) : cudaErrorInvalidResourceHandle)
