#include "worker/child/override.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "worker/child/events.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static LIST(const char *) launched; // each kernel's name, in order of first launch

static bool was_launched(const char *kernel) {
    LIST_EACH (name, &launched) {
        if (kernel == NULL || strcmp(*name, kernel) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_given(Shape shape) {
    return !shape_equal(shape, SHAPE(0, 0, 0));
}

static void reshape(Launch *launch, const Override *override) {
    if (is_given(override->block)) {
        launch->block = override->block;
    }
    if (is_given(override->grid)) {
        launch->grid = override->grid;
    } else if (override->keep_threads) {
        launch->grid = shape_regroup(launch->written_grid, launch->written_block, launch->block);
    }
}

void override_apply(const Request *request, Launch *launch) {
    pthread_mutex_lock(&lock);
    const bool first = !was_launched(launch->kernel);
    if (first) {
        *LIST_PUSH(&launched) = launch->kernel;
    }
    LIST_EACH (override, &request->overrides) {
        const char *chosen = override->kernel != NULL ? override->kernel : launched.items[0];
        if (strcmp(chosen, launch->kernel) == 0) {
            reshape(launch, override);
        }
    }
    pthread_mutex_unlock(&lock);
    if (first && !(shape_equal(launch->grid, launch->written_grid) &&
                   shape_equal(launch->block, launch->written_block))) {
        event_note("%s was launched with <<<%s, %s>>> in place of the program's <<<%s, %s>>>.",
                   launch->kernel, shape_source(launch->grid).text,
                   shape_source(launch->block).text, shape_source(launch->written_grid).text,
                   shape_source(launch->written_block).text);
    }
}

static void report_unused(const char *kernel) {
    if (launched.count == 0) {
        event_note("The program launched no kernel, so the grid or block that was given had no "
                   "effect.");
        return;
    }
    Buffer names = {0};
    for (size_t i = 0; i < launched.count; i++) {
        const char *joint = i == 0 ? "" : i + 1 < launched.count ? ", " : " and ";
        buffer_addf(&names, "%s`%s`", joint, launched.items[i]);
    }
    event_finding("unknown-kernel", NO_PLACE,
                  "A grid or block was given for `%s`, but the program launched no kernel of that "
                  "name. It launched %s. Choose %s.",
                  kernel, names.data, launched.count == 1 ? "that one" : "one of those");
    buffer_free(&names);
}

void override_finish(const Request *request) {
    pthread_mutex_lock(&lock);
    LIST_EACH (override, &request->overrides) {
        if (!was_launched(override->kernel)) {
            report_unused(override->kernel);
        }
    }
    launched.count = 0;
    pthread_mutex_unlock(&lock);
}
