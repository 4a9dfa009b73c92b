// Programs whose output was recorded on a real card print the same on the simulator.
#include "runtime/rig.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"

typedef struct {
    const char *name;
    const char *program, *argument, *device;
    const char *recording;
} Recording;

#define PLAIN(name)                                                                                \
    { name, name, "", "sim:h100", "runtime/programs/" name ".txt" }
#define FAULT(how)                                                                                 \
    { "fault: " how, "faults", how, "sim:h100", "runtime/programs/faults-" how ".txt" }
#define CARD(id)                                                                                   \
    { "properties: " id, "properties", "", "sim:" id, "data/" id "/properties.tsv" }

static const Recording recordings[] = {
    PLAIN("memory"),   PLAIN("misuse"),
    PLAIN("launches"), PLAIN("streams"),
    PLAIN("devices"),  FAULT("assert"),
    FAULT("trap"),     FAULT("misaligned"),
    FAULT("illegal"),  CARD("h100"),
    CARD("h200"),      {"extras", "extras", "", "sim:h200", "runtime/programs/extras.txt"},
};

// Compares line by line, so that a failure shows the first difference.
static void assert_same_lines(const char *got, const char *expected) {
    while (*got != '\0' || *expected != '\0') {
        char *got_line = mem_strndup(got, strcspn(got, "\n") + 1);
        char *expected_line = mem_strndup(expected, strcspn(expected, "\n") + 1);
        assert_string_equal(got_line, expected_line);
        got += strlen(got_line);
        expected += strlen(expected_line);
        free(got_line);
        free(expected_line);
    }
}

static void prints_what_the_card_printed(void **state) {
    const Recording *recording = *state;
    char *program = mem_format(RUNTIME_TESTS "programs/%s.cu", recording->program);
    char *path = mem_format(SOURCE_DIR "/tests/%s", recording->recording);
    Error error;
    Buffer file = {0};
    assert_ok(file_read(path, FILE_TEXT_LIMIT, &file, &error), error);
    char *expected = buffer_take(&file);

    Outcome outcome = RUN_TUTOR("run", program, "--device", recording->device, "--devices", "1",
                                "--json", "--", recording->argument);
    json_t *report = json_loads(outcome.output, 0, NULL);
    assert_non_null(report);
    assert_same_lines(json_string_value(json_object_get(report, "stdout")), expected);
    json_decref(report);
    outcome_free(&outcome);
    free(expected);
    free(path);
    free(program);
}

int main(void) {
    test_isolate();
    struct CMUnitTest tests[COUNT_OF(recordings)];
    for (size_t i = 0; i < COUNT_OF(recordings); i++) {
        tests[i] = (struct CMUnitTest){.name = recordings[i].name,
                                       .test_func = prints_what_the_card_printed,
                                       .initial_state = (void *)&recordings[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
