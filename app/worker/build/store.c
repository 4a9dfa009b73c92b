#include "worker/build/store.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/hash.h"
#include "base/paths.h"
#include "worker/build/scratch.h"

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

static void add_word(Buffer *recipe, const char *word) {
    word = word != NULL ? word : "";
    buffer_append(recipe, word, strlen(word) + 1);
}

static void add_words(Buffer *recipe, const Strings *words) {
    buffer_addf(recipe, "%zu:", words->count);
    LIST_EACH (word, words) {
        add_word(recipe, *word);
    }
}

// A name for all that decides what nvcc makes.
static char *key_of(const Toolkit *toolkit, const Request *request, int architecture) {
    Buffer recipe = {0};
    Strings options = {0};
    compile_options(toolkit, request, architecture, &options);
    buffer_addf(&recipe, "CUDA %d", toolkit->major);
    // The tutor's own lessons do the same whichever release and host compiler built them.
    if (!request->stateless) {
        add_word(&recipe, toolkit->version);
        add_word(&recipe, toolkit->host_compiler);
        add_word(&recipe, getenv("NVCC_PREPEND_FLAGS"));
        add_word(&recipe, getenv("NVCC_APPEND_FLAGS"));
        add_word(&recipe, getenv("NVCC_CCBIN"));
    }
    add_words(&recipe, &options);
    add_words(&recipe, &request->include_folders);
    add_words(&recipe, &request->defines);
    LIST_EACH (source, &request->sources) {
        add_word(&recipe, source->compiled ? "unit" : "header");
        add_word(&recipe, source->path);
        add_word(&recipe, source->text);
    }
    char *key = mem_format("%016" PRIx64 "%016" PRIx64, hash_bytes(recipe.data, recipe.length, 1),
                           hash_bytes(recipe.data, recipe.length, UINT64_MAX / 3));
    strings_free(&options);
    buffer_free(&recipe);
    return key;
}

static bool holds(const char *folder, const char *name) {
    char *path = mem_format("%s/%s", folder, name);
    const bool there = file_exists(path);
    free(path);
    return there;
}

// A failed build counts only for the tutor's own code, which fails on purpose. A learner's may have
// failed for want of a header that has been installed since.
static char *look_in(const char *place, const char *key, const Request *request) {
    char *folder = place != NULL ? mem_format("%s/%s", place, key) : NULL;
    if (folder != NULL && holds(folder, request->stateless ? BUILD_LOG : BUILD_LIBRARY)) {
        utimensat(AT_FDCWD, folder, NULL, 0); // marks it as lately used
        return folder;
    }
    free(folder);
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
    char *draft = mem_format("%s/draft-XXXXXX", place);
    if (!file_make_folder(place, &ignored) || mkdtemp(draft) == NULL) {
        free(draft);
        return NULL;
    }
    return draft;
}

// Renames the draft to its key, so that no other worker sees half a build.
static char *publish(const char *draft, const char *key) {
    char *place = file_folder(draft);
    char *folder = mem_format("%s/%s", place, key);
    make_room(place);
    free(place);
    if (!holds(folder, BUILD_LIBRARY)) {
        file_remove_tree(folder);
    }
    (void)rename(draft, folder); // fails if another worker has just made the same build
    return folder;
}

static char *build_anew(Store *store, Session *session, const Toolkit *toolkit,
                        const Request *request, int architecture, const char *key, Error *error) {
    char *draft = start_draft(store->folder);
    if (draft == NULL && store->temporary == NULL) {
        store->temporary = scratch_temporary_folder(error);
    }
    if (draft == NULL &&
        (store->temporary == NULL || (draft = start_draft(store->temporary)) == NULL)) {
        error_format(error, STATUS_ENVIRONMENT,
                     "there is nowhere to keep a build; make %s writable, or set XDG_CACHE_HOME",
                     store->folder);
        return NULL;
    }
    session_phase(session, PHASE_COMPILING);
    char *folder = compile_into(session, toolkit, request, architecture, draft, error)
                       ? publish(draft, key)
                       : NULL;
    file_remove_tree(draft);
    free(draft);
    return folder;
}

char *store_build(Store *store, Session *session, const Toolkit *toolkit, const Request *request,
                  int architecture, Error *error) {
    char *key = key_of(toolkit, request, architecture);
    char *prebuilt = paths_shared("prebuilt");
    const char *const places[] = {prebuilt, store->folder, store->temporary};
    char *folder = NULL;
    for (size_t i = 0; folder == NULL && i < COUNT_OF(places); i++) {
        folder = look_in(places[i], key, request);
    }
    if (folder == NULL && toolkit->nvcc == NULL) {
        error_format(
            error, STATUS_ENVIRONMENT,
            "this code was not built with the tutor, and there is no CUDA %d compiler here to "
            "build it. See `cudatutor doctor`.",
            toolkit->major);
    } else if (folder == NULL) {
        folder = build_anew(store, session, toolkit, request, architecture, key, error);
    }
    free(prebuilt);
    free(key);
    return folder;
}
