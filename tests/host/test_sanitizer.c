// The simulator finds each fault that was tried on an H200, and says what that card did.
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/mem.h"
#include "host/rig.h"
#include "lab/program.h"
#include "report/kinds.h"

// A row of the recording.
typedef struct {
    char *program, *arguments, *kind;
    char *sanitizer; // empty if it said nothing
    char *bare;      // the exit status, and the last line of output
} Trial;

static Buffer recording;
static LIST(Trial) trials;

static void read_text(const char *path, Buffer *text) {
    Error error;
    assert_ok(file_read(path, 1 << 20, text, &error), error);
}

static int read_trials(void **state) {
    (void)state;
    read_text(SOURCE_DIR "/tests/data/h200/sanitizer.tsv", &recording);
    char *rest = recording.data;
    strsep(&rest, "\n");
    while (rest != NULL && *rest != '\0') {
        char *row = strsep(&rest, "\n");
        Trial *trial = LIST_PUSH(&trials);
        trial->program = strsep(&row, "\t");
        trial->arguments = strsep(&row, "\t");
        trial->kind = strsep(&row, "\t");
        trial->sanitizer = strsep(&row, "\t");
        strsep(&row, "\t");
        trial->bare = row;
    }
    return trials.count == 0;
}

static int free_trials(void **state) {
    (void)state;
    free(trials.items);
    buffer_free(&recording);
    return 0;
}

static Report *simulate(const Trial *trial) {
    Strings paths = {0};
    Request request;
    Error error;
    strings_addf(&paths, SOURCE_DIR "/tests/%s.cu", trial->program);
    request_init(&request);
    assert_ok(program_request(&request, &paths, &error), error);
    request_set_device(&request, "sim:h200");
    request.timeout_s = 1200;
    char *words = mem_strdup(trial->arguments);
    for (char *rest = words; rest != NULL;) {
        strings_add(&request.arguments, strsep(&rest, " "));
    }
    free(words);
    strings_free(&paths);
    return rig_run(&request);
}

// What the finding's words about a GPU must mention, given what the GPU did.
static const char *symptom_of(const Trial *trial) {
    const char *error = strstr(trial->bare, "cudaError");
    return error != NULL ? error : strncmp(trial->bare, "139 ", 4) == 0 ? "segmentation fault" : "";
}

static void finds_each_fault_and_foretells_the_gpu(void **state) {
    (void)state;
    LIST_EACH (trial, &trials) {
        Report *report = simulate(trial);
        int found = 0;
        LIST_EACH (finding, &report->findings) {
            if (strcmp(finding->kind, trial->kind) == 0 && found++ == 0) {
                assert_contains(finding->on_gpu, symptom_of(trial));
            }
        }
        if (found == 0) {
            fail_msg("%s %s has no %s", trial->program, trial->arguments, trial->kind);
        }
        report_free(report);
    }
}

static void the_manual_gives_the_recorded_counts(void **state) {
    (void)state;
    Buffer manual = {0};
    read_text(SOURCE_DIR "/docs/findings.md", &manual);
    for (size_t i = 0; i < finding_kind_count; i++) {
        const char *kind = finding_kinds[i].name;
        int cases = 0;
        int caught = 0;
        LIST_EACH (trial, &trials) {
            cases += strcmp(trial->kind, kind) == 0;
            caught += strcmp(trial->kind, kind) == 0 && *trial->sanitizer != '\0';
        }
        if (cases > 0) {
            char *row = mem_format("| `%s` | %d | %d | %d |", kind, cases, cases, caught);
            assert_contains(buffer_text(&manual), row);
            free(row);
        }
    }
    buffer_free(&manual);
}

int main(void) {
    test_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_each_fault_and_foretells_the_gpu),
        cmocka_unit_test(the_manual_gives_the_recorded_counts),
    };
    return cmocka_run_group_tests(tests, read_trials, free_trials);
}
