#include "sim/runtime/call.h"

#include <pthread.h>

#include "base/buffer.h"

// Recursive, because findings and a program's stream callbacks run while it is held.
static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static SimConfig configuration;

static _Thread_local const char *running;
static _Thread_local cudaError_t last_error;
static _Thread_local SimWork work;

void call_lock(void) {
    pthread_mutex_lock(&lock);
}

void call_unlock(void) {
    pthread_mutex_unlock(&lock);
}

void call_begin(const char *name) {
    call_lock();
    running = name;
    work = (SimWork){0};
}

cudaError_t call_end(cudaError_t result) {
    call_unlock();
    if (result != cudaSuccess && result != cudaErrorNotReady) {
        last_error = result;
    }
    return result;
}

const char *call_name(void) {
    return running;
}

Origin call_origin(bool allocating) {
    return configuration.locate != NULL ? configuration.locate(allocating) : (Origin){0};
}

void call_configure(const SimConfig *config) {
    configuration = *config;
}

const SimConfig *call_config(void) {
    return &configuration;
}

SimWork *call_work(void) {
    return &work;
}

static void report(Severity severity, const char *kind, const char *format, va_list arguments) {
    Buffer message = {0};
    buffer_vaddf(&message, format, arguments);
    configuration.on_finding(&(Finding){
        .kind = (char *)kind, .severity = severity, .file = "", .message = message.data});
    buffer_free(&message);
}

cudaError_t call_refuse(cudaError_t result, const char *kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(SEVERITY_ERROR, kind, format, arguments);
    va_end(arguments);
    return result;
}

void call_warn(const char *kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(SEVERITY_WARNING, kind, format, arguments);
    va_end(arguments);
}

cudaError_t cudaPeekAtLastError(void) {
    return last_error;
}

cudaError_t cudaGetLastError(void) {
    const cudaError_t error = last_error;
    last_error = cudaSuccess;
    return error;
}
