#include "sim/runtime/context.h"

#include <stdio.h>

#include "sim/runtime/claim.h"

static const double create_ms = 240;
static const double destroy_ms = 70;
static const uint64_t own_bytes_per_sm = 4 << 20; // what the driver takes for itself

static Context *contexts;
static _Thread_local int current;

static Context fresh_context(int device) {
    const uint64_t sm_count = (uint64_t)call_config()->model->sm_count;
    return (Context){
        .device = device,
        .used_bytes = sm_count * own_bytes_per_sm,
        .limits =
            {
                [cudaLimitStackSize] = 1 << 10,
                [cudaLimitPrintfFifoSize] = sm_count << 16,
                [cudaLimitMallocHeapSize] = 8 << 20,
                [cudaLimitDevRuntimeSyncDepth] = 2,
                [cudaLimitDevRuntimePendingLaunchCount] = 2048,
                [cudaLimitMaxL2FetchGranularity] = 64,
            },
    };
}

void context_start(void) {
    const SimConfig *config = call_config();
    contexts = mem_alloc((size_t)config->device_count, sizeof *contexts);
    for (int device = 0; device < config->device_count; device++) {
        contexts[device] = fresh_context(device);
        contexts[device].created = !config->cold;
    }
}

Context *context_of(int device) {
    return device >= 0 && device < call_config()->device_count ? &contexts[device] : NULL;
}

Context *context_current(void) {
    return &contexts[current];
}

void context_select(Context *context) {
    current = context->device;
    if (!context->created) {
        context->created = true;
        timeline_spend(create_ms);
    }
}

bool context_enter(void) {
    context_select(context_current());
    return context_current()->sticky == cudaSuccess;
}

int context_persisting_limit(void) {
    const GpuModel *model = call_config()->model;
    return model->major >= 8 ? model->l2_bytes / 8 * 5 : 0;
}

int context_window_limit(void) {
    return context_persisting_limit() > 0 ? 128 << 20 : 0;
}

static void release_text(Buffer *text, FILE *stream) {
    if (text->length > 0) {
        fwrite(text->data, 1, text->length, stream);
        fflush(stream);
        buffer_free(text);
    }
}

cudaError_t context_wait(Context *context, Moment moment) {
    timeline_wait(moment.time_ms);
    backlog_settle(moment.backlog);
    context->waits++;
    release_text(&context->output, stdout);
    release_text(&context->errors, stderr);
    context->sticky = context->fault;
    return context->sticky;
}

cudaError_t context_finish(Context *context) {
    return context_wait(context, (Moment){context->timeline.idle_ms, &context->all_work});
}

cudaError_t context_poll(Context *context, Moment moment) {
    return timeline_poll(moment.time_ms) ? context_wait(context, moment) : cudaErrorNotReady;
}

void context_reset(Context *context) {
    const bool faulted = context_finish(context) != cudaSuccess;
    if (context->created) {
        timeline_spend(destroy_ms);
    }
    claims_lift();
    memory_release_device(context->device);
    backlog_free(&context->default_stream.backlog);
    backlog_free(&context->blocking_work);
    backlog_free(&context->all_work);
    const unsigned resets = context->resets + 1;
    *context = fresh_context(context->device);
    context->resets = resets;
    if (faulted) { // a real driver gives this process no new context either
        context->fault = context->sticky = cudaErrorDevicesUnavailable;
    }
}

void context_abandon_output(void) {
    for (int device = 0; device < call_config()->device_count; device++) {
        if (contexts[device].output.length > 0) {
            call_report((Finding){.kind = "missing-sync",
                                  .lesson = "hello",
                                  .on_gpu = "The output is lost too, and nothing says so."},
                        contexts[device].printer, NO_ORIGIN,
                        "This kernel called printf, but the program ended without waiting for it, "
                        "so the output was lost. Call cudaDeviceSynchronize() after the launch.");
            buffer_free(&contexts[device].output);
        }
    }
}
