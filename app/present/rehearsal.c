#include "present/rehearsal.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/hash.h"
#include "report/types.h"

#define FORMAT "cudatutor-rehearsal"

enum {
    VERSION = 1,
    SIZE_LIMIT = 64 << 20,
};

struct Rehearsal {
    char *path;
    bool recording;
    json_t *document; // {"format": FORMAT, "version": VERSION, "runs": {KEY: REPORT, ...}}
};

static json_t *runs_of(const Rehearsal *rehearsal) {
    return json_object_get(rehearsal->document, "runs");
}

static uint64_t hash_text(const char *text, uint64_t seed) {
    return text != NULL ? hash_bytes(text, strlen(text), seed) : seed;
}

static uint64_t hash_code(const Lesson *lesson, const Setup *setup) {
    Request request;
    setup_request(lesson, setup, NULL, &request);
    uint64_t hash = hash_text(request.expected_output, hash_text(request.reference_code, 0));
    LIST_EACH (source, &request.sources) {
        hash = hash_text(source->text, hash);
    }
    LIST_EACH (flag, &request.flags) {
        hash = hash_text(*flag, hash);
    }
    request_free(&request);
    return hash;
}

// vector-add code=9f3c... block=256 grid=auto variant=guarded n=1000
static char *key_of(const Lesson *lesson, const Setup *setup, Focus focus) {
    Buffer key = {0};
    buffer_addf(&key, "%s code=%016" PRIx64, lesson->id, hash_code(lesson, setup));
    Assignments values = setup_values(lesson, setup);
    LIST_EACH (value, &values) {
        buffer_addf(&key, " %s=%s", value->name, value->value);
    }
    assignments_free(&values);
    if (focus.launch > 0) {
        buffer_addf(&key, " focus=%d/%u,%u,%u/%d%s", focus.launch, focus.block.x, focus.block.y,
                    focus.block.z, focus.warp, focus.steps ? "/steps" : "");
    }
    return buffer_take(&key);
}

static bool load(Rehearsal *rehearsal, Error *error) {
    Buffer bytes = {0};
    const bool read = file_read(rehearsal->path, SIZE_LIMIT, &bytes, error);
    rehearsal->document = json_loadb(buffer_text(&bytes), bytes.length, 0, NULL);
    buffer_free(&bytes);
    if (!read) {
        return false;
    }
    const char *format = "";
    int version = 0;
    json_unpack(rehearsal->document, "{sssi}", "format", &format, "version", &version);
    if (strcmp(format, FORMAT) == 0 && version != VERSION) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "%.600s is a rehearsal of version %d, and this tutor reads version %d; record "
                    "a new one under another name",
                    rehearsal->path, version, VERSION);
    }
    return (strcmp(format, FORMAT) == 0 && json_is_object(runs_of(rehearsal))) ||
           FAIL(error, STATUS_BAD_INPUT,
                "%.600s is not a rehearsal, or it is damaged; record one under another name with "
                "--record",
                rehearsal->path);
}

static bool save(const Rehearsal *rehearsal, Error *error) {
    char *text = json_dumps(rehearsal->document, JSON_COMPACT);
    const bool fits = text != NULL && strlen(text) <= SIZE_LIMIT;
    const bool saved = fits ? file_write(rehearsal->path, text, strlen(text), error)
                            : FAIL(error, STATUS_BAD_INPUT,
                                   "a rehearsal holds at most %s; record the rest in another file",
                                   number_bytes(SIZE_LIMIT).text);
    free(text);
    return saved;
}

Rehearsal *rehearsal_open(const char *path, bool recording, Error *error) {
    Rehearsal *rehearsal = mem_alloc(1, sizeof *rehearsal);
    *rehearsal = (Rehearsal){.path = mem_strdup(path), .recording = recording};
    const bool is_new = recording && !file_exists(path);
    if (is_new) {
        rehearsal->document = json_pack("{sssis{}}", "format", FORMAT, "version", VERSION, "runs");
    }
    if (!(is_new ? save(rehearsal, error) : load(rehearsal, error))) {
        rehearsal_close(rehearsal);
        return NULL;
    }
    return rehearsal;
}

void rehearsal_close(Rehearsal *rehearsal) {
    if (rehearsal != NULL) {
        json_decref(rehearsal->document);
        free(rehearsal->path);
        free(rehearsal);
    }
}

bool rehearsal_add(Rehearsal *rehearsal, const Lesson *lesson, const Setup *setup, Focus focus,
                   const Report *report, Error *error) {
    if (!rehearsal->recording) {
        return true;
    }
    char *key = key_of(lesson, setup, focus);
    json_object_set_new(runs_of(rehearsal), key, schema_encode(&type_report, report));
    free(key);
    return save(rehearsal, error);
}

Report *rehearsal_find(const Rehearsal *rehearsal, const Lesson *lesson, const Setup *setup,
                       Focus focus) {
    char *key = key_of(lesson, setup, focus);
    const json_t *kept = json_object_get(runs_of(rehearsal), key);
    free(key);
    if (kept == NULL) {
        return NULL;
    }
    Report *report = report_new();
    if (!schema_merge(&type_report, kept, report)) {
        report_free(report);
        return NULL;
    }
    return report;
}
