// What every function of the CUDA runtime does first and last, and how it reports a misuse.
//
// One lock guards all of runtime/. An entry point takes it through CALL or CONTEXT_CALL, and the
// functions in the other headers here expect it to be held.
#pragma once

#include <cuda_runtime_api.h>

#include "base/number.h"
#include "sim/sim.h"

// Evaluates `work` under the lock, and keeps a failure as the thread's last error.
#define CALL(work) (call_begin(__func__), call_end(work))

void call_begin(const char *name);
cudaError_t call_end(cudaError_t result);
// The name of the entry point that is running.
const char *call_name(void);

// The learner's line that called it. Ask with `allocating` once for each allocation.
Origin call_origin(bool allocating);

Mention call_mention(Origin origin, const char *word);
// " on line 12", or "" if the line is unknown.
Label call_on_line(Origin origin);

// The lock alone, for what the program does not see as a call.
void call_lock(void);
void call_unlock(void);

void call_configure(const SimConfig *config);
const SimConfig *call_config(void);

// What this thread's latest call gave a device to do.
SimWork *call_work(void);

// Gives the finding its message and places, and reports it. With no origin it is about this call.
void call_report(Finding finding, Origin origin, Origin other, const char *format, ...)
    PRINTF_LIKE(4);
// Reports an error finding about a call that fails, and gives `result` back.
cudaError_t call_refuse_about(Origin other, cudaError_t result, const char *kind,
                              const char *format, ...) PRINTF_LIKE(4);
#define call_refuse(...) call_refuse_about(NO_ORIGIN, __VA_ARGS__)
void call_warn(const char *kind, const char *format, ...) PRINTF_LIKE(2);

// For a function that only answers a question: stores the answer, unless there is nowhere to.
#define ANSWER(out, value)                                                                         \
    ((cudaError_t)((out) == NULL ? cudaErrorInvalidValue : (*(out) = (value), cudaSuccess)))
