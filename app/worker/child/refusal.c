#include "worker/child/refusal.h"

#include <dlfcn.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "worker/build/libraries.h"
#include "worker/child/imports.h"
#include "worker/child/lines.h"
#include "worker/child/trace.h"

typedef struct {
    const char *pattern;
    const char *name; // as it follows "uses"
} Feature;

// Parts of the runtime. The first that matches counts.
static const Feature features[] = {
    {"cudaGetDriverEntryPoint*", "the CUDA driver API"},
    {"cudaGraphics*", "memory shared with a graphics API"},
    {"cudaGL*", "memory shared with a graphics API"},
    {"cuda*External*", "memory shared with a graphics API"},
    {"cuda*Graph*", "CUDA graphs"},
    {"cuda*Capture*", "CUDA graphs"},
    {"cuda*Surface*", "surfaces"},
    {"cuda*Texture*", "textures"},
    {"cuda*Array*", "textures"},
    {"cuda*ChannelDesc*", "textures"},
    {"cudaIpc*", "memory shared between processes"},
    {"cuda*Cluster*", "thread block clusters"},
    {"cudaLibrary*", "code that is loaded at run time"},
    {"cuda*", "a part of the CUDA runtime"},
    {"__cuda*", "a part of the CUDA runtime"},
};

static LIST(const char *) armed;

// NULL if the function is not NVIDIA's.
static const char *feature_of(const char *function) {
    const Library *library = library_of_function(function);
    if (library != NULL) {
        return library->title;
    }
    for (size_t i = 0; i < COUNT_OF(features); i++) {
        if (fnmatch(features[i].pattern, function, 0) == 0) {
            return features[i].name;
        }
    }
    return NULL;
}

// A library such as cuBLAS may well be loaded, but it would look for a real GPU.
bool refusal_applies(const char *function) {
    return library_of_function(function) != NULL ||
           (feature_of(function) != NULL && dlsym(RTLD_DEFAULT, function) == NULL);
}

// Headers add such endings as _v2 and _ptsz. The caller frees it.
static char *as_written(const char *function) {
    const size_t start = strspn(function, "_");
    return mem_strndup(function, start + strcspn(function + start, "_"));
}

static _Noreturn void end_run(const char *function, bool certain, Place place) {
    const char *feature = feature_of(function);
    event_finding("unsupported", place,
                  "This program uses %s%s%s%s, which the simulator does not implement. Run it on "
                  "a real GPU.",
                  feature != NULL ? feature : "a library", certain ? " (it calls " : "",
                  certain ? as_written(function) : "", certain ? ")" : "");
    fflush(NULL);
    trace_flush();
    _exit(EXIT_FAILURE);
}

void refusal_end_run(const char *function, Place place) {
    end_run(function, true, place);
}

// It stands in for all of them, so the source line has to tell which one was called.
static _Noreturn void refuse_call(void) {
    const Place place = lines_here();
    LIST_EACH (function, &armed) {
        char *name = as_written(*function);
        const bool called = armed.count == 1 || lines_mention(place, name) != MENTION_NONE;
        free(name);
        if (called) {
            end_run(*function, true, place);
        }
    }
    end_run(armed.items[0], false, place);
}

static AnyFunction choose(const char *function) {
    if (!refusal_applies(function)) {
        return NULL;
    }
    *LIST_PUSH(&armed) = function;
    return refuse_call;
}

void refusal_arm(void *library) {
    imports_replace(library, choose);
}
