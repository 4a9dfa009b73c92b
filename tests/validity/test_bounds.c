#include "validity/rig.h"

#define BOUNDS "out-of-bounds"

static void check_all(const Expected *cases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        rig_check_fault("bounds.cu", &cases[i]);
    }
}

static void names_the_cause_in_global_memory(void **state) {
    (void)state;
    static const Expected cases[] = {
        {"no_guard",
         BOUNDS,
         24,
         {"Thread 232 of block 3 writes element 1,000 of `d_out`, which holds 1,000",
          "`if (i < n)`"},
         "padding"},
        {"million", BOUNDS, 1000000, .said = {"element 48,576 of"}},
        {"loose_guard", BOUNDS, 1, .said = {"The guard is off by one"}},
        {"one_short", BOUNDS, 1, .said = {"element 999 of", "Check the size of the allocation"}},
        {"structs", BOUNDS, 28, .said = {"Thread 100 of block 0", "`if (i < n)`"}},
        {"count_for_bytes", BOUNDS, 750, .said = {"element 250 of", "`1000 * sizeof(type)`"}},
        {"before_start", BOUNDS, 1, {"element -1 of", "negative"}, "neighbouring"},
        {"past_end", BOUNDS, 1,
         .said = {"element 64 of",
                  "argument 2. That is one past the end: the last thread has no neighbour"}},
        {"wrapped", BOUNDS, 1, {"element 4,294,967,295", "wrapped around"}, "most likely stops"},
        {"overflow", BOUNDS, 1, .said = {"element -1,794,967,296", "overflowed"}},
        {"rows", BOUNDS, 60, .said = {"Thread (0, 14) of block (0, 1)", "Guard each axis"}},
        {"swapped_sums", BOUNDS, 120, .said = {"128 blocks of 8 threads", "swapped"}},
        {"vector_tail", BOUNDS, 1, .said = {"elements 28 to 31 of", "whole ones fit"}},
        {"in_header", BOUNDS, 64, .said = {"updates element 12 of"}},
    };
    check_all(cases, COUNT_OF(cases));
}

static void bounds_each_shared_and_constant_array(void **state) {
    (void)state;
    static const Expected cases[] = {
        {"small_tile", BOUNDS, 32,
         .said = {"element 32 of the shared array `first`", "has 64 threads"}},
        {"swapped_tile", BOUNDS, 256, .said = {"swapped"}},
        {"no_dynamic_size", BOUNDS, 64, {"`stage` (0 bytes", "gives it no size"}, "outside"},
        {"dynamic_count",
         BOUNDS,
         48,
         {"element 16 of", "a number of elements, not bytes"},
         "stops the kernel"},
        {"constant", BOUNDS, 1, .said = {"element 5 of the constant array `weights`", "`i <= n`"}},
    };
    check_all(cases, COUNT_OF(cases));
}

static void bounds_each_local_array(void **state) {
    (void)state;
    static const Expected cases[] = {
        {"first_local",
         BOUNDS,
         1,
         {"element 4 of a local array, which holds 4"},
         "other variables"},
        {"second_local", BOUNDS, 1, .said = {"element -1 of a local array, which holds 8"}},
        {"passed_local", BOUNDS, 1, .said = {"element 4 of a local array, which holds 4"}},
    };
    check_all(cases, COUNT_OF(cases));
    rig_check_clean("harmless.cu", "locals");
}

static void explains_bad_pointers(void **state) {
    (void)state;
    static const Expected cases[] = {
        {"freed", "use-after-free", 1, .said = {"element 0 of `d_out`, which was freed on line"}},
        {"host_pointer", "host-pointer-on-device", 1, .said = {"the kernel's argument 1"}},
        {"inner_pointer", "host-pointer-on-device", 1, .said = {"inside a struct"}},
        {"null_pointer", BOUNDS, 1, {"null pointer"}, "The kernel stops"},
        {"misaligned", "misaligned", 1, .said = {"reads 16 bytes at byte 4 of"}},
    };
    check_all(cases, COUNT_OF(cases));
}

static void an_overrun_fails_the_launch_with_checks_on_or_off(void **state) {
    (void)state;
    for (int checks = 0; checks <= 1; checks++) {
        Report *report = rig_run("bounds.cu", "no_guard", false, false, checks);
        assert_string_equal(buffer_text(&report->output), "cudaErrorIllegalAddress\n");
        assert_int_equal(report->verdict, VERDICT_CRASHED);
        report_free(report);
    }
}

static void a_search_that_runs_off_the_end_is_stopped(void **state) {
    (void)state;
    Report *report = rig_run("bounds.cu", "endless", false, false, true);
    assert_int_equal(report->findings.count, 1);
    assert_contains(report->findings.items[0].message, "element 8 of");
    assert_int_equal(report->verdict, VERDICT_CRASHED);
    report_free(report);
}

int main(void) {
    test_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_the_cause_in_global_memory),
        cmocka_unit_test(bounds_each_shared_and_constant_array),
        cmocka_unit_test(bounds_each_local_array),
        cmocka_unit_test(explains_bad_pointers),
        cmocka_unit_test(an_overrun_fails_the_launch_with_checks_on_or_off),
        cmocka_unit_test(a_search_that_runs_off_the_end_is_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
