// The state of each simulated device, which CUDA calls its context.
#pragma once

#include "base/buffer.h"
#include "sim/runtime/call.h"
#include "sim/runtime/order.h"
#include "sim/runtime/timeline.h"

enum {
    CONTEXT_LIMITS = cudaLimitPersistingL2CacheSize + 1
};

typedef struct {
    int priority;
    struct cudaAccessPolicyWindow window;
    enum cudaSynchronizationPolicy policy; // 0 until it is set
} StreamHints;

// What a stream has beside its place on the timeline.
typedef struct {
    size_t number; // for its tickets
    Backlog backlog;
    StreamHints hints;
} StreamState;

// A point in a device's work: when it is reached, and what has ended by then.
typedef struct {
    double time_ms;
    const Backlog *backlog;
} Moment;

typedef struct {
    int device;
    bool created;
    unsigned resets; // streams and events from before the latest one are gone
    Timeline timeline;
    StreamState default_stream;
    Backlog blocking_work, all_work; // in the blocking streams, and in all
    uint64_t waits;                  // how often the host has waited for it
    uint64_t used_bytes;
    uint64_t peers;      // a bit for each device whose memory this one may use
    uint64_t pool_peers; // and for each that has let it use a pool

    // What kernels have left for the host to see when it next waits.
    Buffer output, errors;
    Origin printer; // the first launch that added to the output
    cudaError_t fault;
    // The fault, once the host has seen it. Every call that needs this context then returns it.
    cudaError_t sticky;

    unsigned flags;
    enum cudaFuncCache cache_preference;
    size_t limits[CONTEXT_LIMITS];
} Context;

enum {
    CONTEXT_MAX_DEVICES = 64
};

// CALL, for work that needs the current device's context.
#define CONTEXT_CALL(work) CALL(context_enter() ? (work) : context_current()->sticky)

void context_start(void);
// NULL if there is no such device.
Context *context_of(int device);
// This thread's.
NEVER_NULL Context *context_current(void);
// Makes it this thread's current context, and creates it if need be.
void context_select(Context *context);
// Creates the current context if need be. False if it has a sticky error.
bool context_enter(void);

// The most of the L2 cache that can be set aside for persisting data, and the largest window of
// such data. Both are 0 on a GPU without the feature.
int context_persisting_limit(void);
int context_window_limit(void);

// The host waits until the moment, then sees what kernels have printed, and their fault.
cudaError_t context_wait(Context *context, Moment moment);
// Waits for all of the device's work.
cudaError_t context_finish(Context *context);
// Gives cudaErrorNotReady before the moment, and from then on what context_wait gives.
cudaError_t context_poll(Context *context, Moment moment);

// Finishes its work, then destroys its memory, streams and events, and its settings.
void context_reset(Context *context);
// At exit: reports what kernels printed and the host never waited for. It is lost, as on a GPU.
void context_abandon_output(void);
