#include "worker/child/twins.h"

#include <stdio.h>

#include "worker/child/backend.h"

static _Thread_local const char *twin_suffix;

TRACED_TWINS(DEFINE_TWIN)

void *twins_function(const char *name) {
    if (twin_suffix == NULL) {
        return backend_function(name);
    }
    char twin[64];
    snprintf(twin, sizeof twin, "%s%s", name, twin_suffix);
    return backend_function(twin);
}

cudaStream_t twins_stream(cudaStream_t stream) {
    return stream == NULL && twin_suffix != NULL ? cudaStreamPerThread : stream;
}
