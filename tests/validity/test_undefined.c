#include "validity/rig.h"

#define READ "uninitialized-read"
#define OUTPUT "unwritten-output"
#define LANE "barrier-divergence"

static void check_all(const Expected *cases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        rig_check_fault("undefined.cu", &cases[i]);
    }
}

static void knows_what_the_host_wrote(void **state) {
    (void)state;
    static const Expected cases[] = {
        {"no_copy", READ, 64,
         .said = {"Thread 0 of block 0 reads element 0", "Copy the data there"}},
        {"short_copy", READ, 48, .said = {"element 16 of", "multiply by `sizeof`"}},
        {"copied_across", READ, 14, .said = {"Thread 18 of block 1", "itself unwritten"}},
        {"one_byte", READ, 1, .said = {"element 63 of", "255 of its 256 bytes"}},
        {"rows", READ, 8, .said = {"element 7 of"}},
    };
    check_all(cases, COUNT_OF(cases));
}

static void finds_each_use(void **state) {
    (void)state;
    static const Expected cases[] = {
        {"accumulate", READ, 100000, {"element 0 of `d_sum`", "`cudaMemset`"}, "often 0"},
        {"atomic", READ, 38400, .said = {"Thread 0 of block 0", "An atomic function builds"}},
        {"shared_atomic", READ, 64, {"the shared array `bins`"}, "an earlier block"},
        {"last_tile", READ, 1, .said = {"of block 1 reads", "the shared array `partial`"}},
        {"to_host", READ, 1,
         .said = {"element 32 of the shared array `line`", "copied to the host"}},
        {"to_managed", READ, 1, .said = {"Thread 31", "stored for the host"}},
        {"branch", READ, 32, .said = {"decides a branch"}},
        {"address", READ, 32, .said = {"goes into an address"}},
        {"bit_set", READ, 32, .said = {"stored back there"}},
        {"printed", READ, 1, .said = {"element 3 of", "is printed"}},
        {"heap", READ, 1, .said = {"element 3 of memory from a kernel's `malloc`"}},
    };
    check_all(cases, COUNT_OF(cases));
}

static void follows_a_value_back_to_its_read(void **state) {
    (void)state;
    static const Expected cases[] = {
        {"relayed", READ, 32, .said = {"Thread 0 of block 0 reads element 0"}},
        {"piped", READ, 32, .said = {"Thread 0 of block 0 reads element 0"}},
        {"journey", READ, 1, .said = {"Thread 31 of block 0 reads element 31"}},
    };
    check_all(cases, COUNT_OF(cases));
}

// Only the first and the last block are followed all the way.
static void gives_up_on_most_of_a_flood(void **state) {
    (void)state;
    Report *report = rig_run("undefined.cu", "flood", false, false, true);
    assert_int_equal(report->findings.count, 1);
    assert_string_equal(report->findings.items[0].kind, READ);
    assert_int_equal(report->findings.items[0].count, 2 * 256);
    assert_int_equal(report->notes.count, 1);
    assert_contains(report->notes.items[0], "went unchecked");
    report_free(report);
}

static void finds_values_from_absent_lanes(void **state) {
    (void)state;
    static const Expected cases[] = {
        {"outside_mask", LANE, 1, {"not in the mask 0x0000ffff"}, "undefined"},
        {"exited_lane", LANE, 20, .said = {"from lane 24, which has exited"}},
    };
    check_all(cases, COUNT_OF(cases));
}

static void warns_of_a_copy_back_of_unwritten_elements(void **state) {
    (void)state;
    static const Expected cases[] = {
        {"short_grid", OUTPUT, 1,
         .said = {"232 of them: elements 768 to 999.", "Round the number"}},
        {"borders", OUTPUT, 1, .said = {"2 of them: elements 0 and 63."}},
        {"every_other", OUTPUT, 1, .said = {"32 of them: elements 1, 3, 5 and more."}},
        {"wrong_array", OUTPUT, 1, .said = {"any of them", "No kernel has written"}},
    };
    check_all(cases, COUNT_OF(cases));
}

static void says_nothing_with_checks_off(void **state) {
    (void)state;
    static const char *const names[] = {"accumulate", "outside_mask", "short_grid"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Report *report = rig_run("undefined.cu", names[i], false, false, false);
        assert_int_equal(report->findings.count, 0);
        report_free(report);
    }
}

int main(void) {
    test_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(knows_what_the_host_wrote),
        cmocka_unit_test(finds_each_use),
        cmocka_unit_test(follows_a_value_back_to_its_read),
        cmocka_unit_test(gives_up_on_most_of_a_flood),
        cmocka_unit_test(finds_values_from_absent_lanes),
        cmocka_unit_test(warns_of_a_copy_back_of_unwritten_elements),
        cmocka_unit_test(says_nothing_with_checks_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
