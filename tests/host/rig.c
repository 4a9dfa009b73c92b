#include "host/rig.h"

#include <stdlib.h>
#include <string.h>

#include "lab/lab.h"
#include "lab/program.h"

void rig_request(Request *request, const char *program) {
    Strings paths = {0};
    Error error;
    strings_addf(&paths, SOURCE_DIR "/tests/host/programs/%s.cu", program);
    request_init(request);
    assert_ok(program_request(request, &paths, &error), error);
    request_set_device(request, "sim:t4");
    request->timeout_s = 1200;
    strings_free(&paths);
}

Report *rig_run(Request *request) {
    Lab *lab = lab_open(NULL);
    Report *report = lab_run(lab, request);
    lab_close(lab);
    request_free(request);
    assert_ok(report->failure.status == STATUS_OK, report->failure);
    assert_lacks(report->compiler_output, "error:");
    return report;
}

static int marked_line(const char *text, const char *name) {
    char *mark = mem_format("// @%s\n", name);
    const char *found = strstr(text, mark);
    int line = 1;
    for (; found != NULL && text < found; text++) {
        line += *text == '\n';
    }
    free(mark);
    return found != NULL ? line : 0;
}

static void try_case(const Mistake *mistake, bool mended) {
    Request request;
    rig_request(&request, mistake->program);
    strings_add(&request.arguments, mistake->name);
    if (mended) {
        strings_add(&request.arguments, "mended");
    }
    const int line = marked_line(request.sources.items[0].text, mistake->name);
    Report *report = rig_run(&request);
    int found = 0;
    LIST_EACH (finding, &report->findings) {
        if (!mended && strcmp(finding->kind, mistake->kind) == 0) {
            assert_contains(finding->message, mistake->part);
            assert_contains(finding->file, mistake->program);
            assert_int_equal(finding->line, line);
            found++;
        } else if (mistake->besides == NULL || strcmp(finding->kind, mistake->besides) != 0) {
            fail_msg("%s on line %d: %s", finding->kind, finding->line, finding->message);
        }
    }
    assert_int_equal(found, mended ? 0 : 1);
    if (mistake->output != NULL) {
        assert_string_equal(buffer_text(&report->output), mistake->output);
    }
    report_free(report);
}

static void is_found_and_mended(void **state) {
    const Mistake *mistake = *state;
    if (mistake->kind != NULL) {
        try_case(mistake, false);
    }
    try_case(mistake, true);
}

int rig_test_mistakes(const Mistake *mistakes, size_t count) {
    test_isolate();
    struct CMUnitTest *tests = mem_alloc(count, sizeof *tests);
    for (size_t i = 0; i < count; i++) {
        tests[i] = (struct CMUnitTest){.name = mistakes[i].name,
                                       .test_func = is_found_and_mended,
                                       .initial_state = (void *)&mistakes[i]};
    }
    const int failures = _cmocka_run_group_tests("mistakes", tests, count, NULL, NULL);
    free(tests);
    return failures;
}
