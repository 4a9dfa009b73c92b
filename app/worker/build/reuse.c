#include "worker/build/reuse.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "worker/build/compile.h"
#include "worker/build/host.h"
#include "worker/build/keep.h"
#include "worker/build/outside.h"
#include "worker/build/prelude.h"
#include "worker/build/products.h"
#include "worker/build/remedies.h"
#include "worker/build/shifts.h"

#define OFFER_NAME "host-%s" // JSON: {fingerprint, marks, lines}, as host.h gives them

bool reuse_offer(const Order *order, const Scratch *scratch, const char *folder, Error *error) {
    json_t *offer = json_pack("{s:[], s:[]}", "marks", "lines");
    char *key = host_key(order, json_object_get(offer, "lines"));
    char *fingerprint = host_fingerprint(scratch, json_object_get(offer, "marks"));
    json_object_set_new(offer, "fingerprint", json_string(fingerprint));
    bool ok = true;
    if (key != NULL && json_array_size(json_object_get(offer, "marks")) > 0) {
        char *name = mem_format(OFFER_NAME, key);
        char *text = json_dumps(offer, JSON_COMPACT);
        ok = keep_text(folder, name, text, error);
        free(text);
        free(name);
    }
    json_decref(offer);
    free(fingerprint);
    free(key);
    return ok;
}

// The newest is the likeliest to launch the same kernels. The tutor's own builds were made on
// another machine, whose headers are of no concern.
static void consider(const char *offer, bool prebuilt, char **best, time_t *best_time) {
    struct stat status;
    if (stat(offer, &status) != 0 || status.st_mtime < *best_time) {
        return;
    }
    char *folder = file_folder(offer);
    if (prebuilt || outside_is_unchanged(folder)) {
        free(*best);
        *best = mem_strdup(folder);
        *best_time = status.st_mtime;
    }
    free(folder);
}

char *reuse_find(const Order *order, const Strings *places) {
    json_t *lines = json_array();
    char *key = host_key(order, lines);
    char *best = NULL;
    time_t best_time = 0;
    LIST_EACH (place, places) {
        DIR *listing = key != NULL ? opendir(*place) : NULL;
        for (const struct dirent *entry; listing != NULL && (entry = readdir(listing)) != NULL;) {
            char *offer = mem_format("%s/%s/" OFFER_NAME, *place, entry->d_name, key);
            if (strncmp(entry->d_name, BUILD_DRAFT, strlen(BUILD_DRAFT)) != 0) {
                consider(offer, place == places->items, &best, &best_time);
            }
            free(offer);
        }
        if (listing != NULL) {
            closedir(listing);
        }
    }
    json_decref(lines);
    free(key);
    return best;
}

// The earlier build.
typedef struct {
    const char *folder;
    json_t *offer;
    const char *prelude;
} Base;

// Whether nvcc's files bear out that the host side is the base's. If so, `renames` turns this run's
// marks into those that the base registers its kernels with.
static bool is_confirmed(const Base *base, const Scratch *scratch, Strings *renames) {
    json_t *marks = json_array();
    char *fingerprint = host_fingerprint(scratch, marks);
    const char *wanted = json_string_value(json_object_get(base->offer, "fingerprint"));
    bool same = wanted != NULL && strcmp(fingerprint, wanted) == 0;
    for (size_t i = 0; same && i < json_array_size(marks); i++) {
        const char *old =
            json_string_value(json_array_get(json_object_get(base->offer, "marks"), i));
        const char *new = json_string_value(json_array_get(marks, i));
        same = old != NULL;
        // A mangled name holds its length. Stubs that named such a mark would have differed.
        if (same && strlen(old) == strlen(new)) {
            strings_add(renames, new);
            strings_add(renames, old);
        }
    }
    free(fingerprint);
    json_decref(marks);
    return same;
}

static bool keep_shifts(const Base *base, const json_t *lines, const char *folder, Error *error) {
    Buffer rows = {0};
    for (size_t source = 0; source < json_array_size(lines); source++) {
        const json_t *before = json_array_get(json_object_get(base->offer, "lines"), source);
        const json_t *now = json_array_get(lines, source);
        json_int_t distance = 0;
        for (size_t i = 0; i < json_array_size(now); i++) {
            const json_int_t line = json_integer_value(json_array_get(before, i));
            if (json_integer_value(json_array_get(now, i)) - line != distance) {
                distance = json_integer_value(json_array_get(now, i)) - line;
                buffer_addf(&rows, "%zu %d %d\n", source, (int)line, (int)distance);
            }
        }
    }
    const bool kept = rows.length == 0 || keep_text(folder, BUILD_SHIFTS, rows.data, error);
    buffer_free(&rows);
    return kept;
}

static bool borrow(const Base *base, const char *name, const char *folder, Error *error) {
    char *path = mem_format("%s/%s", base->folder, name);
    const bool kept = keep_copy(folder, name, path, error);
    free(path);
    return kept;
}

// An error in a system's header is left to a whole build to report, in case the prelude caused it.
static bool blames_outside(const char *log) {
    return strncmp(log, "/usr/", 5) == 0 || strstr(log, "\n/usr/") != NULL ||
           strstr(log, "/bin/../") != NULL;
}

static Reuse build_on(const Base *base, Order order, const json_t *lines, const char *folder,
                      Error *error) {
    Strings added = {0};
    remedies_recall(base->folder, &added);
    Request request;
    remedies_apply(order.request, &added, &request);
    LIST_EACH (source, &request.sources) {
        source->compiled = source->compiled && scratch_is_cuda(source->path);
    }
    order.request = &request;
    Scratch scratch;
    Buffer log = {0};
    Strings renames = {0};
    const bool ready = scratch_make(&scratch, &request, error);
    if (ready && base->prelude != NULL) {
        prelude_place(base->prelude, &request, &scratch);
    }
    const int status = ready ? nvcc_run(&order, &scratch, PASS_DEVICE, &log, error) : -1;
    Reuse reuse = status < 0 ? REUSE_FAILED : REUSE_IMPOSSIBLE;
    if (status >= 0 && !remedies_find(&request, buffer_text(&log), &added) &&
        (status > 0 ? !blames_outside(buffer_text(&log))
                    : is_confirmed(base, &scratch, &renames) &&
                          borrow(base, BUILD_LIBRARY, folder, error))) {
        const Keeper keeper = {&scratch, &request, folder, &renames};
        const bool kept =
            keep_log(&keeper, buffer_text(&log), error) && remedies_keep(&added, folder, error) &&
            outside_keep(order.toolkit, &scratch, folder, error) &&
            (status > 0 || (keep_ptx(&keeper, error) && keep_shifts(base, lines, folder, error)));
        reuse = kept ? REUSE_DONE : REUSE_FAILED;
    }
    strings_free(&renames);
    buffer_free(&log);
    scratch_remove(&scratch);
    request_free(&request);
    strings_free(&added);
    return reuse;
}

Reuse reuse_into(const Order *order, const char *base, const char *prelude, const char *folder,
                 Error *error) {
    json_t *lines = json_array();
    char *key = host_key(order, lines);
    char *path = mem_format("%s/" OFFER_NAME, base, key);
    json_t *offer = json_load_file(path, 0, NULL);
    utimensat(AT_FDCWD, base, NULL, 0); // marks it as lately used
    const Reuse reuse = build_on(&(const Base){base, offer, prelude}, *order, lines, folder, error);
    json_decref(offer);
    free(path);
    free(key);
    json_decref(lines);
    return reuse;
}
