// A lecture's runs, and the rehearsal that stands in for them.
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "present/demo.h"
#include "tui/rig.h"

static Course *course;
static const Lesson *fill;

static int open_course(void **state) {
    Error error;
    size_t index = 0;
    course = course_open(SOURCE_DIR "/tests/tui/course", &error);
    assert_ok(course != NULL && course_find(course, "fill", &index, &error), error);
    fill = course_lesson(course, index, &error);
    assert_ok(fill != NULL, error);
    return rig_set_up(state);
}

static int close_course(void **state) {
    course_close(course);
    return rig_tear_down(state);
}

static Rehearsal *open_rehearsal(bool recording) {
    Error error;
    Rehearsal *rehearsal = rehearsal_open(rig_path("rehearsal"), recording, &error);
    assert_ok(rehearsal != NULL, error);
    return rehearsal;
}

static void rehearse_defaults(void) {
    Rehearsal *rehearsal = open_rehearsal(true);
    const Setup setup = setup_default(fill);
    Report *report = report_new();
    buffer_add(&report->output, "from the rehearsal");
    Error error;
    assert_ok(rehearsal_add(rehearsal, fill, &setup, (Focus){0}, report, &error), error);
    report_free(report);
    rehearsal_close(rehearsal);
}

#define ADVANCE_UNTIL(demo, condition)                                                             \
    for (const Patience patience = rig_patience(); demo_advance(demo), !(condition);) {            \
        rig_pause(patience, #condition);                                                           \
    }

static void a_report_is_found_only_for_its_own_code_and_knobs(void **state) {
    (void)state;
    rehearse_defaults();
    Rehearsal *rehearsal = open_rehearsal(false);
    Setup setup = setup_default(fill);
    Report *report = rehearsal_find(rehearsal, fill, &setup, (Focus){0});
    assert_non_null(report);
    assert_string_equal(buffer_text(&report->output), "from the rehearsal");
    report_free(report);

    Lesson changed = *fill;
    changed.driver_code = "// rewritten since";
    assert_null(rehearsal_find(rehearsal, &changed, &setup, (Focus){0}));
    setup.values[0]++;
    assert_null(rehearsal_find(rehearsal, fill, &setup, (Focus){0}));
    rehearsal_close(rehearsal);
}

static void another_file_is_refused_and_left_alone(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"my notes", "is not a rehearsal"},
        {"{\"format\":\"cudatutor-rehearsal\",\"version\":1,\"runs\":{", "damaged"},
        {"{\"format\":\"cudatutor-rehearsal\",\"version\":2,\"runs\":{}}", "version 2"},
    };
    Error error;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *path = scratch_file("other", cases[i][0]);
        assert_null(rehearsal_open(path, true, &error));
        assert_contains(error.message, cases[i][1]);
        assert_int_equal(rig_count_in_file(path, cases[i][0]), 1);
    }
    assert_null(rehearsal_open(rig_path("missing"), false, &error));
    assert_false(file_exists(rig_path("missing")));
}

static void a_foreign_course_waits_to_be_asked(void **state) {
    (void)state;
    Demo demo;
    demo_open(&demo, course, (LabOptions){0}, "sim", NULL);
    demo_begin(&demo, fill, fill);
    demo_advance(&demo);
    assert_int_equal(lab_descriptor(demo.lab).fd, -1);
    demo_again(&demo);
    ADVANCE_UNTIL(&demo, !demo.stale);
    assert_int_equal(demo.now.report->verdict, VERDICT_CORRECT);
    demo_close(&demo);
}

static void it_keeps_one_device_and_warms_the_labs_ahead(void **state) {
    (void)state;
    Error error;
    const Lesson *next = course_lesson(course, 1, &error);
    const char *via = rig_script("tap", "tee \"$(dirname \"$0\")/sent\" | \"$@\"");
    Demo demo;
    course_consent(course);
    demo_open(&demo, course, (LabOptions){.via = via, .hold_s = 1}, "auto", NULL);
    demo_begin(&demo, fill, next);
    const size_t builds = fill->variants.count + next->variants.count;
    ADVANCE_UNTIL(&demo, demo.warmed == builds);
    assert_int_equal(demo.chore, CHORE_NONE);
    assert_string_equal(demo.device, demo.now.report->device.id);
    demo_close(&demo);
    const char *sent = rig_path("sent");
    assert_int_equal(rig_count_in_file(sent, "\"hold_s\":0.0"), 1);
    assert_int_equal(rig_count_in_file(sent, "\"prepare\":true"), builds);
    assert_int_equal(rig_count_in_file(sent, "\"device\":\"auto\""), 1);
}

static void the_rehearsal_stands_in_while_a_link_hangs(void **state) {
    (void)state;
    rehearse_defaults();
    const char *via = rig_script(
        "slow", "until [ -e \"$(dirname \"$0\")/go\" ]; do sleep 0.1; done; exec \"$@\"");
    Demo demo;
    course_consent(course);
    demo_open(&demo, course, (LabOptions){.via = via}, "sim", open_rehearsal(false));
    demo_begin(&demo, fill, NULL);
    ADVANCE_UNTIL(&demo, !demo.stale);
    assert_true(demo.recorded.now);
    assert_true(demo_pin(&demo));

    assert_non_null(rig_script("go", ""));
    ADVANCE_UNTIL(&demo, !demo.recorded.now);
    assert_int_equal(demo.now.report->launch_count, 1);
    assert_true(demo.recorded.pinned);
    assert_string_equal(buffer_text(&demo.pinned.report->output), "from the rehearsal");
    demo_close(&demo);
}

#define DEMO_TEST(test) cmocka_unit_test_setup_teardown(test, open_course, close_course)

int main(void) {
    if (!rig_prepare()) {
        return TEST_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        DEMO_TEST(a_report_is_found_only_for_its_own_code_and_knobs),
        DEMO_TEST(another_file_is_refused_and_left_alone),
        DEMO_TEST(a_foreign_course_waits_to_be_asked),
        DEMO_TEST(it_keeps_one_device_and_warms_the_labs_ahead),
        DEMO_TEST(the_rehearsal_stands_in_while_a_link_hangs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
