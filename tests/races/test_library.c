// CUB's block and warp primitives are clean, unless the caller misuses them.

#include "races/rig.h"

static void check_clean(const char *name, const char *output) {
    for (uint64_t seed = 0; seed < 3; seed++) {
        Report *report =
            rig_run((Trial){"library", name, .blocks = 3, .threads = 128, .seed = seed});
        rig_assert_clean(report);
        assert_string_equal(buffer_text(&report->output), output);
        report_free(report);
    }
}

static void the_primitives_are_clean(void **state) {
    (void)state;
    check_clean("reused_storage", "384\n");
    check_clean("block_primitives", "256\n");
    check_clean("warp_primitives", "300\n");
}

static void storage_reused_too_soon_races_at_the_callers_lines(void **state) {
    (void)state;
    Trial trial = {"library", "reused_storage", .faulty = true, .blocks = 1, .threads = 128};
    int line = 0;
    int other_line = 0;
    rig_marked_lines(trial, &line, &other_line);
    Report *report = rig_run(trial);
    const Finding *race = report_finding(report, "race");
    assert_non_null(race);
    assert_contains(race->file, "library.cu");
    assert_int_equal(race->line, line);
    // The compiler interleaves the two calls, and its line table does not always tell them apart.
    assert_true(race->other_line == other_line || race->other_line == line);
    report_free(report);
}

int main(void) {
    test_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_primitives_are_clean),
        cmocka_unit_test(storage_reused_too_soon_races_at_the_callers_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
