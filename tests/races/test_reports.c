// What holds for any race: the same report each time, the right answer, and honest limits.

#include <stdlib.h>

#include "races/rig.h"

static void a_report_is_the_same_on_any_number_of_threads(void **state) {
    (void)state;
    static const char *const names[] = {"tree", "stencil", "overlapping_blocks", "counter"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Trial trial = {"races", names[i], .faulty = true, .blocks = 600, .threads = 128};
        setenv("CUDATUTOR_SIM_THREADS", "1", 1);
        Report *alone = rig_run(trial);
        setenv("CUDATUTOR_SIM_THREADS", "6", 1);
        Report *together = rig_run(trial);
        const Finding *first = report_finding(alone, "race");
        const Finding *second = report_finding(together, "race");
        assert_non_null(first);
        assert_non_null(second);
        assert_string_equal(first->message, second->message);
        assert_true(first->count >= 599);
        assert_int_equal(first->count, second->count);
        assert_string_equal(buffer_text(&alone->output), buffer_text(&together->output));
        report_free(alone);
        report_free(together);
    }
}

static void blocks_race_though_different_threads_run_them(void **state) {
    (void)state;
    setenv("CUDATUTOR_SIM_THREADS", "6", 1);
    Report *report =
        rig_run((Trial){"races", "far_blocks", .faulty = true, .blocks = 4000, .threads = 128});
    assert_int_equal(report->findings.count, 1);
    assert_contains(report->findings.items->message, "of block 3999 writes");
    assert_int_equal(report->findings.items->count, 128);
    report_free(report);
}

static void the_volatile_reduction_gets_its_right_answer(void **state) {
    (void)state;
    Report *report =
        rig_run((Trial){"races", "last_warp", .faulty = true, .blocks = 1, .threads = 64});
    assert_string_equal(buffer_text(&report->output), "64\n");
    assert_non_null(report_finding(report, "race"));
    report_free(report);
}

static void a_race_is_found_though_its_garbage_is_an_index(void **state) {
    (void)state;
    Report *report =
        rig_run((Trial){"races", "late_offset", .faulty = true, .blocks = 1, .threads = 128});
    assert_non_null(report_finding(report, "race"));
    assert_null(report_finding(report, "uninitialized-read"));
    report_free(report);
}

static void no_race_is_sought_with_checks_off(void **state) {
    (void)state;
    Report *report = rig_run(
        (Trial){"races", "counter", .faulty = true, .blocks = 2, .threads = 64, .unchecked = true});
    rig_assert_clean(report);
    report_free(report);
}

static void blocks_that_ended_long_ago_are_remembered_exactly(void **state) {
    (void)state;
    Trial trial = {"large", "ragged", .blocks = 2000, .threads = 128};
    Report *report = rig_run(trial);
    rig_assert_clean(report);
    report_free(report);

    trial.faulty = true;
    report = rig_run(trial);
    assert_int_equal(report->findings.count, 1);
    assert_contains(report->findings.items->message,
                    "Thread 5 of block 1999 reads element 128,006");
    assert_contains(report->findings.items->message, "Thread 6 of block 1000 writes it");
    report_free(report);
}

static void what_goes_unchecked_is_told(void **state) {
    (void)state;
    Report *report = rig_run((Trial){"large", "scattered", .blocks = 4096, .threads = 256});
    const Finding *finding = report_finding(report, "memory-cap");
    assert_non_null(finding);
    assert_int_equal(finding->severity, SEVERITY_WARNING);
    assert_contains(finding->message, "not checked for races");
    assert_null(report_finding(report, "race"));
    assert_string_equal(buffer_text(&report->output), "1\n");
    report_free(report);
}

static void the_lessons_racy_variants_are_explained(void **state) {
    (void)state;
    static const char *const variants[][3] = {
        {"reduction", "variant=no-barrier", "end each round with a `__syncthreads()`"},
        {"memory", "variant=no-barrier", "between line 27 and the call that leads to line 20"},
        {"histogram", "variant=plain", "`atomicAdd`"},
        {"tiled-matmul", "variant=one-barrier", "comes round the loop"},
    };
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        Outcome outcome =
            RUN_TUTOR("run", variants[i][0], "--set", variants[i][1], "--device", "sim", "--json");
        assert_int_equal(outcome.status, 1);
        assert_contains(outcome.output, "\"race\"");
        assert_contains(outcome.output, variants[i][2]);
        outcome_free(&outcome);
    }
}

int main(void) {
    test_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_report_is_the_same_on_any_number_of_threads),
        cmocka_unit_test(blocks_race_though_different_threads_run_them),
        cmocka_unit_test(the_volatile_reduction_gets_its_right_answer),
        cmocka_unit_test(a_race_is_found_though_its_garbage_is_an_index),
        cmocka_unit_test(no_race_is_sought_with_checks_off),
        cmocka_unit_test(blocks_that_ended_long_ago_are_remembered_exactly),
        cmocka_unit_test(what_goes_unchecked_is_told),
        cmocka_unit_test(the_lessons_racy_variants_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
