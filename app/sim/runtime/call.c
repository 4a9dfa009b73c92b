#include "sim/runtime/call.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "sim/runtime/audit.h"
#include "sim/runtime/claim.h"

// Recursive, because findings and a program's stream callbacks run while it is held.
static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static unsigned lock_depth;
static SimConfig configuration;

static _Thread_local const char *running;
static _Thread_local cudaError_t last_error;
static _Thread_local SimWork work;

void call_lock(void) {
    pthread_mutex_lock(&lock);
    lock_depth++;
}

void call_unlock(void) {
    if (--lock_depth == 0) {
        claims_enforce();
    }
    pthread_mutex_unlock(&lock);
}

void call_begin(const char *name) {
    call_lock();
    running = name;
    work = (SimWork){0};
}

cudaError_t call_end(cudaError_t result) {
    audit_result(result);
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
    return configuration.locate != NULL ? configuration.locate(allocating) : NO_ORIGIN;
}

Mention call_mention(Origin origin, const char *word) {
    return origin.line > 0 && configuration.mention != NULL ? configuration.mention(origin, word)
                                                            : MENTION_NONE;
}

Label call_on_line(Origin origin) {
    Label label = {""};
    if (origin.line > 0) {
        snprintf(label.text, sizeof label.text, " on line %d", origin.line);
    }
    return label;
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

static void report(Finding finding, Origin origin, Origin other, const char *format,
                   va_list arguments) {
    Buffer message = {0};
    buffer_vaddf(&message, format, arguments);
    finding.message = message.data;
    finding.file = origin.line > 0 ? (char *)origin.file : "";
    finding.line = origin.line;
    finding.other_file = other.line > 0 ? (char *)other.file : "";
    finding.other_line = other.line;
    configuration.on_finding(&finding);
    buffer_free(&message);
}

void call_report(Finding finding, Origin origin, Origin other, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(finding, origin, other, format, arguments);
    va_end(arguments);
}

cudaError_t call_refuse_about(Origin other, cudaError_t result, const char *kind,
                              const char *format, ...) {
    Finding finding = {.kind = (char *)kind};
    // What these kinds say by default is about kernels.
    if (strcmp(kind, "out-of-bounds") == 0 || strcmp(kind, "use-after-free") == 0 ||
        strstr(kind, "-pointer-on-") != NULL) {
        finding.lesson = "host-device";
        finding.on_gpu = mem_format("The call fails too. It returns %s, and the program "
                                    "goes on unless it checks.",
                                    cudaGetErrorName(result));
    }
    va_list arguments;
    va_start(arguments, format);
    report(finding, NO_ORIGIN, other, format, arguments);
    va_end(arguments);
    free(finding.on_gpu);
    return result;
}

void call_warn(const char *kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report((Finding){.kind = (char *)kind, .severity = SEVERITY_WARNING}, NO_ORIGIN, NO_ORIGIN,
           format, arguments);
    va_end(arguments);
}

cudaError_t cudaPeekAtLastError(void) {
    call_lock();
    audit_look(last_error);
    call_unlock();
    return last_error;
}

cudaError_t cudaGetLastError(void) {
    const cudaError_t error = cudaPeekAtLastError();
    last_error = cudaSuccess;
    return error;
}
