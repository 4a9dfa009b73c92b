// Each program must print on the simulator what it printed on an NVIDIA H200, which is in its
// .expected file, and must raise no error.
//
// An argument such as `wmma*` chooses programs.

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "support/support.h"

#define PROGRAMS SOURCE_DIR "/tests/engine/programs"

// Of a sum of a few dozen positive products, each rounded or not.
#define FUSION_TOLERANCE 1e-6

typedef struct {
    const char *title;
    const char *name;
    const char *device;
    bool debug;       // built with -G
    const char *seed; // of a program that engine_generate writes
} Trial;

#define ON(name, model) name " on " model, name, .device = "sim:" model
#define DEBUG_ON(name, model) name " with -G on " model, name, "sim:" model, .debug = true

static Trial trials[] = {
    {ON("printf", "t4")},
    {DEBUG_ON("printf", "t4")},
    {ON("language", "t4")},
    {DEBUG_ON("language", "t4")},
    {ON("together", "t4")},
    {DEBUG_ON("together", "t4")},
    {ON("maths", "t4")},
    {DEBUG_ON("maths", "t4")},
    {ON("integers", "t4")},
    {ON("reals", "t4")},
    {ON("collectives", "t4")},
    {ON("hopper", "h100")},
    {ON("rare", "h100")},
    {ON("pipeline", "a100")},
    {DEBUG_ON("pipeline", "a100")},
    {ON("intrinsics", "rtx4090")},
    {DEBUG_ON("intrinsics", "h100")},
    {ON("wmma", "h100")},
    {ON("mma", "h100")},
    {ON("waiting", "h100")},
    {DEBUG_ON("waiting", "a100")},
    {ON("groups", "h100")},
    {DEBUG_ON("groups", "t4")},
    {ON("libraries", "h100")},
    {ON("random1", "t4"), .seed = "1"},
    {DEBUG_ON("random2", "h100"), .seed = "2"},
};

// A line that starts with ~ is a number that depends on which products were fused.
static void compare_lines(const char *printed, const char *expected) {
    while (*expected != '\0' || *printed != '\0') {
        char *ours = mem_strndup(printed, strcspn(printed, "\n") + 1);
        char *theirs = mem_strndup(expected, strcspn(expected, "\n") + 1);
        if (ours[0] == '~' && theirs[0] == '~') {
            const double ratio = strtod(ours + 1, NULL) / strtod(theirs + 1, NULL);
            assert_true(fabs(ratio - 1) <= FUSION_TOLERANCE);
        } else {
            assert_string_equal(ours, theirs);
        }
        printed += strlen(ours);
        expected += strlen(theirs);
        free(ours);
        free(theirs);
    }
}

static const char *text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static void check_output(const Trial *trial, const char *source, const char *expected,
                         bool checks) {
    const char *options[] = {trial->debug ? "--debug" : "--seed=0", checks ? NULL : "--no-checks"};
    Outcome outcome = RUN_TUTOR("run", source, "-I", (PROGRAMS), "--device", trial->device,
                                "--timeout", "600", "--json", options[0], options[1]);
    assert_string_equal(outcome.errors, "");
    json_t *report = json_loads(outcome.output, 0, NULL);
    const json_t *findings = json_object_get(report, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const json_t *finding = json_array_get(findings, i);
        if (strcmp(text_at(finding, "severity"), "error") == 0) {
            fail_msg("%s", text_at(finding, "message"));
        }
    }
    assert_string_equal(text_at(report, "verdict"), "unchecked");
    compare_lines(text_at(report, "stdout"), expected);
    json_decref(report);
    outcome_free(&outcome);
}

// The same path each time, so that its build is kept.
static char *generate(const Trial *trial) {
    Error error;
    char *path = mem_format(BUILD_DIR "/tests/%s.cu", trial->name);
    Outcome outcome = RUN(BUILD_DIR "/tests/bin/engine_generate", trial->seed);
    assert_int_equal(outcome.status, 0);
    assert_ok(file_write(path, outcome.output, strlen(outcome.output), &error), error);
    outcome_free(&outcome);
    return path;
}

// Checks choose other handlers for loads and stores, and the CPU chooses other builds of all.
static void prints_what_a_gpu_prints(void **state) {
    const Trial *trial = *state;
    Error error;
    char *source =
        trial->seed != NULL ? generate(trial) : mem_format(PROGRAMS "/%s.cu", trial->name);
    char *recording = mem_format(PROGRAMS "/%s.expected", trial->name);
    char *expected = file_read_text(recording, &error);
    assert_ok(expected != NULL, error);

    unsetenv("CUDATUTOR_SIM_PORTABLE");
    check_output(trial, source, expected, true);
    check_output(trial, source, expected, false);
    setenv("CUDATUTOR_SIM_PORTABLE", "1", 1);
    check_output(trial, source, expected, trial->debug);

    free(expected);
    free(recording);
    free(source);
}

int main(int count, char **arguments) {
    test_isolate();
    if (count > 1) {
        cmocka_set_test_filter(arguments[1]);
    }
    struct CMUnitTest tests[COUNT_OF(trials)];
    for (size_t i = 0; i < COUNT_OF(trials); i++) {
        tests[i] = (struct CMUnitTest){trials[i].title, prints_what_a_gpu_prints,
                                       .initial_state = &trials[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
