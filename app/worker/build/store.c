#include "worker/build/store.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/paths.h"
#include "worker/build/keys.h"
#include "worker/build/outside.h"
#include "worker/build/products.h"
#include "worker/build/reuse.h"

enum {
    MAX_BUILDS = 1000
};

Store store_open(char *folder) {
    return (Store){.folder = folder};
}

void store_close(Store *store) {
    if (store->temporary != NULL) {
        file_remove_tree(store->temporary);
    }
    free(store->temporary);
    free(store->folder);
}

static bool holds(const char *folder, const char *name) {
    char *path = mem_format("%s/%s", folder, name);
    const bool there = file_exists(path);
    free(path);
    return there;
}

// Whether the build is what nvcc would make now. The tutor's own code may fail on purpose, while a
// learner's may have failed for want of a header or library that has been installed since.
static bool is_current(const char *folder, const Request *request) {
    if (request->stateless) {
        return holds(folder, BUILD_LOG);
    }
    char *log = holds(folder, BUILD_LIBRARY) ? NULL : products_read(folder, BUILD_LOG);
    const bool is_mistake = log != NULL && strstr(log, "error") != NULL &&
                            strstr(log, "No such file") == NULL &&
                            strstr(log, "cannot find") == NULL && strstr(log, "Killed") == NULL;
    free(log);
    return (is_mistake || holds(folder, BUILD_LIBRARY)) && outside_is_unchanged(folder);
}

static char *look_in(const Strings *places, const char *key, const Request *request) {
    LIST_EACH (place, places) {
        char *folder = mem_format("%s/%s", *place, key);
        if (is_current(folder, request)) {
            utimensat(AT_FDCWD, folder, NULL, 0); // marks it as lately used
            return folder;
        }
        free(folder);
    }
    return NULL;
}

// Removes the build that has gone longest unused, if there are too many.
static void make_room(const char *place) {
    DIR *listing = opendir(place);
    if (listing == NULL) {
        return;
    }
    char *oldest = NULL;
    time_t oldest_time = 0;
    size_t count = 0;
    for (const struct dirent *entry; (entry = readdir(listing)) != NULL;) {
        struct stat status;
        if (entry->d_name[0] == '.' || fstatat(dirfd(listing), entry->d_name, &status, 0) != 0) {
            continue;
        }
        if (count++ == 0 || status.st_mtime < oldest_time) {
            free(oldest);
            oldest = mem_format("%s/%s", place, entry->d_name);
            oldest_time = status.st_mtime;
        }
    }
    closedir(listing);
    if (count >= MAX_BUILDS) {
        file_remove_tree(oldest);
    }
    free(oldest);
}

// A new folder in `place` to build into, or NULL if it cannot be written to.
static char *start_draft(const char *place) {
    Error ignored;
    char *draft = mem_format("%s/" BUILD_DRAFT "XXXXXX", place);
    if (!file_make_folder(place, &ignored) || mkdtemp(draft) == NULL) {
        free(draft);
        return NULL;
    }
    return draft;
}

// Renames the draft to its key, so that no other worker sees half a build.
static char *publish(const char *draft, const char *key, const Request *request) {
    char *place = file_folder(draft);
    char *folder = mem_format("%s/%s", place, key);
    make_room(place);
    free(place);
    if (!is_current(folder, request)) {
        file_remove_tree(folder);
    }
    (void)rename(draft, folder); // fails if another worker has just made the same build
    return folder;
}

static char *start_anywhere(Store *store, Error *error) {
    char *draft = start_draft(store->folder);
    if (draft == NULL && store->temporary == NULL) {
        store->temporary = scratch_temporary_folder(error);
    }
    if (draft == NULL &&
        (store->temporary == NULL || (draft = start_draft(store->temporary)) == NULL)) {
        error_format(error, STATUS_ENVIRONMENT,
                     "there is nowhere to keep a build; make %s writable, or set XDG_CACHE_HOME",
                     store->folder);
    }
    return draft;
}

// Where builds are, and the names that the wanted one may have there.
typedef struct {
    Strings places;
    char *key;
    char *simulator_key; // for a build whose machine code is out of date; NULL if that will not do
} Search;

static char *build_anew(Store *store, const Order *order, const Search *search, Error *error) {
    char *draft = start_anywhere(store, error);
    if (draft == NULL) {
        return NULL;
    }
    session_phase(order->session, PHASE_COMPILING);
    const Reuse reuse = search->simulator_key != NULL
                            ? reuse_into(order, &search->places, draft, error)
                            : REUSE_IMPOSSIBLE;
    char *folder = NULL;
    if (reuse == REUSE_DONE) {
        folder = publish(draft, search->simulator_key, order->request);
    } else if (reuse == REUSE_IMPOSSIBLE && compile_into(order, draft, error)) {
        folder = publish(draft, search->key, order->request);
    }
    file_remove_tree(draft);
    free(draft);
    return folder;
}

char *store_build(Store *store, const Order *order, Error *error) {
    Search search = {.key = key_of_build(order)};
    *LIST_PUSH(&search.places) = paths_shared("prebuilt");
    strings_add(&search.places, store->folder);
    if (store->temporary != NULL) {
        strings_add(&search.places, store->temporary);
    }
    char *folder = look_in(&search.places, search.key, order->request);
    if (folder == NULL && order->simulated && !nvcc_is_universal(order)) {
        search.simulator_key = mem_format("%s-sim", search.key);
        folder = look_in(&search.places, search.simulator_key, order->request);
    }
    if (folder == NULL && order->toolkit->nvcc == NULL) {
        error_format(
            error, STATUS_ENVIRONMENT,
            "this code was not built with the tutor, and there is no CUDA %d compiler here to "
            "build it. See `cudatutor doctor`.",
            order->toolkit->major);
    } else if (folder == NULL) {
        folder = build_anew(store, order, &search, error);
    }
    strings_free(&search.places);
    free(search.key);
    free(search.simulator_key);
    return folder;
}
