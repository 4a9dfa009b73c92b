#include "report/request.h"

#include <stdlib.h>

#include "report/types.h"

void request_init(Request *request) {
    *request = (Request){
        .grid = SHAPE(1, 1, 1),
        .block = SHAPE(1, 1, 1),
        .device = mem_strdup("auto"),
        .device_count = 1,
        .checks = true,
        .timeout_s = 60,
        .timing_ms = 5,
    };
}

void request_add_source(Request *request, const char *path, const char *text, bool compiled) {
    *LIST_PUSH(&request->sources) = (SourceFile){mem_strdup(path), mem_strdup(text), compiled};
}

void request_set_device(Request *request, const char *device) {
    char *copy = mem_strdup(device);
    free(request->device);
    request->device = copy;
}

void request_copy(const Request *request, Request *copy) {
    json_t *json = schema_encode(&type_request, request);
    *copy = (Request){0};
    schema_merge(&type_request, json, copy);
    json_decref(json);
}

void request_free(Request *request) {
    schema_free(&type_request, request);
}
