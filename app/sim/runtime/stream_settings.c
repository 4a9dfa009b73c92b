// What a program can ask about a stream, and the hints that it can give. They change no result.
#include "sim/runtime/stream.h"

cudaError_t cudaStreamGetFlags(cudaStream_t hStream, unsigned *flags) {
    Stream found;
    return STREAM_CALL(hStream, found,
                       ANSWER(flags, found.queue->order == ORDER_FREE ? cudaStreamNonBlocking
                                                                      : cudaStreamDefault));
}

cudaError_t cudaStreamGetPriority(cudaStream_t hStream, int *priority) {
    Stream found;
    return STREAM_CALL(hStream, found, ANSWER(priority, found.state->hints.priority));
}

static unsigned long long identify(Stream stream) {
    return order_issue(&stream.state->number).stream;
}

cudaError_t cudaStreamGetId(cudaStream_t hStream, unsigned long long *streamId) {
    Stream found;
    return STREAM_CALL(hStream, found, ANSWER(streamId, identify(found)));
}

cudaError_t cudaStreamGetDevice(cudaStream_t hStream, int *device) {
    Stream found;
    return STREAM_CALL(hStream, found, ANSWER(device, found.context->device));
}

// The simulator refuses to begin a capture, so no stream is ever in one.
cudaError_t cudaStreamIsCapturing(cudaStream_t stream,
                                  enum cudaStreamCaptureStatus *pCaptureStatus) {
    Stream found;
    return STREAM_CALL(stream, found, ANSWER(pCaptureStatus, cudaStreamCaptureStatusNone));
}

#if CUDART_VERSION >= 13000
cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream,
                                     enum cudaStreamCaptureStatus *captureStatus_out,
                                     unsigned long long *id_out, cudaGraph_t *graph_out,
                                     const cudaGraphNode_t **dependencies_out,
                                     const cudaGraphEdgeData **edgeData_out,
                                     size_t *numDependencies_out) {
    (void)edgeData_out;
#else
cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream,
                                     enum cudaStreamCaptureStatus *captureStatus_out,
                                     unsigned long long *id_out, cudaGraph_t *graph_out,
                                     const cudaGraphNode_t **dependencies_out,
                                     size_t *numDependencies_out) {
#endif
    (void)ANSWER(id_out, 0);
    (void)ANSWER(graph_out, NULL);
    (void)ANSWER(dependencies_out, NULL);
    (void)ANSWER(numDependencies_out, 0);
    return cudaStreamIsCapturing(stream, captureStatus_out);
}

static cudaError_t exchange_mode(enum cudaStreamCaptureMode *mode) {
    static _Thread_local enum cudaStreamCaptureMode current = cudaStreamCaptureModeGlobal;
    if (mode == NULL || *mode > cudaStreamCaptureModeRelaxed) {
        return cudaErrorInvalidValue;
    }
    const enum cudaStreamCaptureMode before = current;
    current = *mode;
    *mode = before;
    return cudaSuccess;
}

cudaError_t cudaThreadExchangeStreamCaptureMode(enum cudaStreamCaptureMode *mode) {
    return CALL(exchange_mode(mode));
}

static cudaError_t get_attribute(const StreamHints *hints, cudaStreamAttrID attribute,
                                 cudaStreamAttrValue *value) {
    switch (attribute) {
    case cudaStreamAttributeAccessPolicyWindow:
        return ANSWER(value, (cudaStreamAttrValue){.accessPolicyWindow = hints->window});
    case cudaStreamAttributeSynchronizationPolicy:
        return ANSWER(value,
                      (cudaStreamAttrValue){.syncPolicy = hints->policy != 0 ? hints->policy
                                                                             : cudaSyncPolicyAuto});
    case cudaStreamAttributePriority:
        return ANSWER(value, (cudaStreamAttrValue){.priority = hints->priority});
    default:
        return cudaErrorInvalidValue;
    }
}

cudaError_t cudaStreamGetAttribute(cudaStream_t hStream, cudaStreamAttrID attr,
                                   cudaStreamAttrValue *value_out) {
    Stream found;
    return STREAM_CALL(hStream, found, get_attribute(&found.state->hints, attr, value_out));
}

static bool is_valid(const struct cudaAccessPolicyWindow *window) {
    return window->num_bytes <= (size_t)context_window_limit() && window->hitRatio >= 0 &&
           window->hitRatio <= 1 && window->missProp != cudaAccessPropertyPersisting;
}

static cudaError_t set_attribute(StreamHints *hints, cudaStreamAttrID attribute,
                                 const cudaStreamAttrValue *value) {
    if (attribute == cudaStreamAttributeAccessPolicyWindow &&
        is_valid(&value->accessPolicyWindow)) {
        hints->window = value->accessPolicyWindow;
    } else if (attribute == cudaStreamAttributeSynchronizationPolicy) {
        hints->policy = value->syncPolicy;
    } else if (attribute == cudaStreamAttributePriority) {
        hints->priority = stream_priority(value->priority);
    } else {
        return cudaErrorInvalidValue;
    }
    return cudaSuccess;
}

cudaError_t cudaStreamSetAttribute(cudaStream_t hStream, cudaStreamAttrID attr,
                                   const cudaStreamAttrValue *value) {
    Stream found;
    return STREAM_CALL(hStream, found,
                       value != NULL ? set_attribute(&found.state->hints, attr, value)
                                     : cudaErrorInvalidValue);
}

static cudaError_t copy_attributes(cudaStream_t destination, StreamHints hints) {
    Stream found;
    if (!stream_find(destination, &found)) {
        return cudaErrorInvalidResourceHandle;
    }
    found.state->hints = hints;
    return cudaSuccess;
}

cudaError_t cudaStreamCopyAttributes(cudaStream_t dst, cudaStream_t src) {
    Stream found;
    return STREAM_CALL(src, found, copy_attributes(dst, found.state->hints));
}
