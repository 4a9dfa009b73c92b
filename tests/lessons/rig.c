#include "rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Generous, since a test machine may be slow or busy. A variant that never ends keeps the default.
static const double PATIENCE_S = 900;

static Course *course;
static Lab *lab;

static void close_course(void) {
    course_close(course);
}

static void close_lab(void) {
    lab_close(lab);
}

Course *rig_course(void) {
    if (course == NULL) {
        Error error;
        course = course_open(NULL, &error);
        assert_ok(course != NULL, error);
        atexit(close_course);
    }
    return course;
}

Lab *rig_lab(void) {
    if (lab == NULL) {
        lab = lab_open(NULL);
        atexit(close_lab);
    }
    return lab;
}

const Lesson *rig_lesson(const char *id) {
    size_t index = 0;
    Error error;
    assert_ok(course_find(rig_course(), id, &index, &error), error);
    const Lesson *lesson = course_lesson(course, index, &error);
    assert_ok(lesson != NULL, error);
    return lesson;
}

Setup rig_assigned(const Lesson *lesson, const Assignments *assignments) {
    Setup setup = setup_default(lesson);
    Error error;
    assert_ok(setup_assign(lesson, &setup, assignments, &error), error);
    return setup;
}

Setup rig_setup(const Lesson *lesson, const char *settings) {
    char *words = mem_strdup(settings);
    Assignments assignments = {0};
    for (char *rest = words, *word; (word = strsep(&rest, " ")) != NULL;) {
        if (word[0] != '\0') {
            char *name = mem_strdup(strsep(&word, "="));
            *LIST_PUSH(&assignments) = (Assignment){name, mem_strdup(word != NULL ? word : "")};
        }
    }
    const Setup setup = rig_assigned(lesson, &assignments);
    assignments_free(&assignments);
    free(words);
    return setup;
}

static Report *run(const char *device, const Lesson *lesson, const Setup *setup, const char *code) {
    Request request;
    setup_request(lesson, setup, code, &request);
    request_set_device(&request, device);
    if (lesson->variants.items[setup->variant].expect != VERDICT_TIMEOUT) {
        request.timeout_s = PATIENCE_S;
    }
    Report *report = lab_run(rig_lab(), &request);
    request_free(&request);
    assert_ok(report->failure.status == STATUS_OK, report->failure);
    return report;
}

Report *rig_run_setup(const char *device, const Lesson *lesson, const Setup *setup) {
    return run(device, lesson, setup, NULL);
}

Report *rig_run_code(const Lesson *lesson, const Setup *setup, const char *code) {
    return run("sim", lesson, setup, code);
}

Report *rig_run_on(const char *device, const char *id, const char *settings) {
    const Lesson *lesson = rig_lesson(id);
    const Setup setup = rig_setup(lesson, settings);
    return rig_run_setup(device, lesson, &setup);
}

Report *rig_run(const char *id, const char *settings) {
    return rig_run_on("sim", id, settings);
}

bool rig_has_verdict(const Report *report, Verdict wanted) {
    if (report->verdict == wanted) {
        return true;
    }
    fprintf(stderr, "The verdict is %s, not %s.\n%.1000s%.500s", verdict_names[report->verdict],
            verdict_names[wanted], report->compiler_output, buffer_text(&report->errors));
    LIST_EACH (finding, &report->findings) {
        fprintf(stderr, "  %s:%d: %s: %s\n", finding->file, finding->line, finding->kind,
                finding->message);
    }
    LIST_EACH (comparison, &report->comparisons) {
        if (comparison->mismatches.count > 0) {
            const Mismatch *first = &comparison->mismatches.items[0];
            fprintf(stderr, "  %s: %s wrong; [%s] is '%s', not '%s'\n", comparison->name,
                    number_count(comparison->wrong).text, number_count(first->index).text,
                    first->got, first->expected);
        }
    }
    return false;
}

void rig_print_command(const Lesson *lesson, const Setup *setup) {
    Assignments values = setup_values(lesson, setup);
    fprintf(stderr, "  in: cudatutor run %s --device sim", lesson->id);
    LIST_EACH (each, &values) {
        fprintf(stderr, " --set %s=%s", each->name, each->value);
    }
    fputc('\n', stderr);
    assignments_free(&values);
}

bool rig_gives(const Lesson *lesson, const Setup *setup, Verdict wanted) {
    Report *report = rig_run_setup("sim", lesson, setup);
    const Finding *race = wanted == VERDICT_CORRECT ? report_finding(report, "race") : NULL;
    if (race != NULL) {
        fprintf(stderr, "%s:%d: race: %s\n", race->file, race->line, race->message);
    }
    const bool ok = rig_has_verdict(report, wanted) && race == NULL;
    report_free(report);
    if (!ok) {
        rig_print_command(lesson, setup);
    }
    return ok;
}

bool rig_selects(const char *id) {
    const char *wanted = getenv("CUDATUTOR_LESSONS");
    if (wanted == NULL || wanted[0] == '\0') {
        return true;
    }
    char *ids = mem_strdup(wanted);
    bool selected = false;
    for (char *rest = ids, *each; (each = strsep(&rest, ",")) != NULL;) {
        size_t index = 0;
        Error error;
        if (!course_find(rig_course(), each, &index, &error)) {
            fprintf(stderr, "CUDATUTOR_LESSONS: %s\n", error.message);
            exit(EXIT_FAILURE);
        }
        selected = selected || strcmp(course_id(course, index), id) == 0;
    }
    free(ids);
    return selected;
}

typedef struct {
    const char *id;
    void (*check)(const Lesson *lesson);
} Case;

static void run_case(void **state) {
    const Case *which = *state;
    which->check(rig_lesson(which->id));
}

int rig_each_lesson(const char *name, void (*check)(const Lesson *lesson)) {
    LIST(Case) cases = {0};
    for (size_t i = 0; i < course_count(rig_course()); i++) {
        if (rig_selects(course_id(course, i))) {
            *LIST_PUSH(&cases) = (Case){course_id(course, i), check};
        }
    }
    if (cases.count == 0) {
        return 1;
    }
    struct CMUnitTest tests[cases.count];
    for (size_t i = 0; i < cases.count; i++) {
        tests[i] = (struct CMUnitTest){
            .name = cases.items[i].id, .test_func = run_case, .initial_state = &cases.items[i]};
    }
    printf("Every lesson: %s\n", name);
    const int failures = cmocka_run_group_tests_name(name, tests, NULL, NULL);
    free(cases.items);
    return failures;
}
