// Events: moments on the simulated clock.
#include "sim/runtime/stream.h"

enum {
    FIRST_HANDLE = 0x100,
    KNOWN_FLAGS = cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess,
};

typedef struct {
    Context *context; // NULL once destroyed
    unsigned resets;
    bool timed;
    double time_ms; // 0 until it is recorded
    Backlog backlog;
} Event;

// A handle is an index into this.
static LIST(Event) events;

static Event *event_of(cudaEvent_t handle) {
    const size_t index = (uintptr_t)handle - FIRST_HANDLE;
    Event *event = index < events.count ? &events.items[index] : NULL;
    const bool live =
        event != NULL && event->context != NULL && event->resets == event->context->resets;
    return live ? event : NULL;
}

static Moment moment_of(const Event *event) {
    return (Moment){event->time_ms, &event->backlog};
}

static cudaError_t create(cudaEvent_t *handle, unsigned flags) {
    if (handle == NULL || (flags & ~(unsigned)KNOWN_FLAGS) != 0) {
        return cudaErrorInvalidValue;
    }
    *handle = (cudaEvent_t)(FIRST_HANDLE + events.count);
    *LIST_PUSH(&events) = (Event){
        .context = context_current(),
        .resets = context_current()->resets,
        .timed = (flags & cudaEventDisableTiming) == 0,
    };
    return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t *event) {
    return CONTEXT_CALL(create(event, cudaEventDefault));
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
    return CONTEXT_CALL(create(event, flags));
}

static cudaError_t destroy(Event *event) {
    if (event == NULL) {
        return cudaErrorInvalidResourceHandle;
    }
    event->context = NULL;
    backlog_free(&event->backlog);
    return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    return CONTEXT_CALL(destroy(event_of(event)));
}

static cudaError_t record(Event *event, Stream stream) {
    if (event == NULL || event->context != stream.context) {
        return cudaErrorInvalidResourceHandle;
    }
    event->time_ms = timeline_mark(&stream.context->timeline, stream.queue);
    event->backlog.count = 0;
    backlog_merge(&event->backlog, stream_end(stream).backlog);
    return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    Stream found;
    return STREAM_CALL(stream, found, record(event_of(event), found));
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
    Stream found;
    return STREAM_CALL(stream, found,
                       flags == cudaEventRecordDefault ? record(event_of(event), found)
                                                       : cudaErrorInvalidValue);
}

static cudaError_t synchronize(const Event *event) {
    return event == NULL ? cudaErrorInvalidResourceHandle
                         : context_wait(event->context, moment_of(event));
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    return CONTEXT_CALL(synchronize(event_of(event)));
}

static cudaError_t query(const Event *event) {
    return event == NULL ? cudaErrorInvalidResourceHandle
                         : context_poll(event->context, moment_of(event));
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
    return CONTEXT_CALL(query(event_of(event)));
}

static cudaError_t hold(Stream stream, const Event *event) {
    if (event == NULL) {
        return cudaErrorInvalidResourceHandle;
    }
    stream_hold(stream, moment_of(event));
    return cudaSuccess;
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
    Stream found;
    return STREAM_CALL(stream, found,
                       flags == cudaEventWaitDefault ? hold(found, event_of(event))
                                                     : cudaErrorInvalidValue);
}

static bool has_time(const Event *event) {
    return event != NULL && event->timed && event->time_ms > 0;
}

static cudaError_t elapsed(float *ms, const Event *start, const Event *end) {
    if (!has_time(start) || !has_time(end) || start->context != end->context) {
        return cudaErrorInvalidResourceHandle;
    }
    if (!timeline_poll(start->time_ms) || !timeline_poll(end->time_ms)) {
        return cudaErrorNotReady;
    }
    backlog_settle(&start->backlog);
    backlog_settle(&end->backlog);
    return ANSWER(ms, (float)(end->time_ms - start->time_ms));
}

cudaError_t cudaEventElapsedTime(float *ms, cudaEvent_t start, cudaEvent_t end) {
    return CONTEXT_CALL(elapsed(ms, event_of(start), event_of(end)));
}
