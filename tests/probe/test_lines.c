// A launch's counters, line by line.
#include "probe/rig.h"

#include "report/json.h"

static const Counters *counters_at(const Launch *launch, const char *mark) {
    static const Counters none;
    const int wanted = rig_line(mark);
    LIST_EACH (line, &launch->lines) {
        if (line->line == wanted) {
            return &line->counters;
        }
    }
    return &none;
}

static void check_sums(const Launch *launch) {
    Counters sum = {0};
    int before = 0;
    LIST_EACH (line, &launch->lines) {
        assert_contains(line->file, "scenes.cu");
        assert_true(line->line > before);
        before = line->line;
#define ADD(name) sum.name += line->counters.name;
        COUNTERS(ADD)
    }
#define COMPARE(name) assert_int_equal(sum.name, launch->counters.name);
    COUNTERS(COMPARE)
}

// In the -G build, atomicAdd is a call to a function of the toolkit's.
static void each_line_has_its_own_in_both_builds(void **state) {
    (void)state;
    for (int debug = 0; debug <= 1; debug++) {
        Report *report = TRY(.argument = "sum", .focus.steps = debug);
        const Launch *launch = report->launches.items;
        check_sums(launch);
        assert_int_equal(counters_at(launch, "load")->global_load_requests, 6 * 2);
        assert_int_equal(counters_at(launch, "load")->global_load_sectors, 6 * 2 * 8);
        assert_int_equal(counters_at(launch, "barrier")->barriers, 6 * 2 * 6);
        assert_int_equal(counters_at(launch, "branch")->branches, 6 * 2 * 6);
        assert_int_equal(counters_at(launch, "branch")->divergent_branches, 6 * 5);
        assert_int_equal(counters_at(launch, "add")->shared_store_requests, 6 * 6);
        assert_int_equal(counters_at(launch, "total")->global_atomic_lanes, 6);
        report_free(report);
    }
}

static void conflicts_and_collisions_are_counted(void **state) {
    (void)state;
    Report *report = TRY(.argument = "crowd");
    const Launch *launch = report->launches.items;
    assert_int_equal(counters_at(launch, "conflict")->shared_store_bank_conflicts, 31);
    assert_int_equal(counters_at(launch, "shared atomic")->shared_atomic_requests, 1);
    assert_int_equal(counters_at(launch, "shared atomic")->shared_atomic_collisions, 32 - 8);
    assert_int_equal(counters_at(launch, "global atomic")->global_atomic_collisions, 32 - 2);
    report_free(report);
}

static void checks_change_no_counter_and_no_estimate(void **state) {
    (void)state;
    Report *checked = TRY(.argument = "sum");
    Report *unchecked = TRY(.argument = "sum", .unchecked = true);
    assert_int_equal(unchecked->launches.items->lines.count, 0);
    assert_memory_equal(&checked->launches.items->counters, &unchecked->launches.items->counters,
                        sizeof(Counters));
    report_free(checked);
    report_free(unchecked);
}

static void a_fault_leaves_the_same_counts_on_any_number_of_threads(void **state) {
    (void)state;
    Report *alone = TRY(.argument = "stray", .threads = "1");
    Report *together = TRY(.argument = "stray", .threads = "4");
    assert_non_null(report_finding(together, "out-of-bounds"));
    check_sums(together->launches.items);
    assert_memory_equal(&alone->launches.items->counters, &together->launches.items->counters,
                        sizeof(Counters));
    report_free(alone);
    report_free(together);
}

static void repeats_keep_no_lines_unless_they_stand_out(void **state) {
    (void)state;
    Report *report = TRY(.argument = "repeat", .focus.launch = 70);
    assert_int_equal(report->launches.count, 101);
    for (size_t number = 1; number <= report->launches.count; number++) {
        assert_int_equal(report->launches.items[number - 1].lines.count > 0,
                         number <= 8 || number == 50 || number == 70 || number == 101);
    }
    report_free(report);
}

static void scripts_get_zeros_but_no_judgements(void **state) {
    (void)state;
    Report *report = TRY(.argument = "crowd");
    json_t *json = report_to_json(report);
    json_t *launch = json_array_get(json_object_get(json, "launches"), 0);
    json_t *line = json_array_get(json_object_get(launch, "lines"), 0);
    assert_true(json_is_integer(json_object_get(json_object_get(line, "counters"), "barriers")));
    assert_true(
        json_is_integer(json_object_get(json_object_get(launch, "counters"), "local_requests")));
    assert_null(json_object_get(json_object_get(launch, "counters"), "chain_cycles"));
    assert_true(json_is_null(json_object_get(json, "closeup")));
    json_decref(json);
    report_free(report);
}

int main(void) {
    test_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_line_has_its_own_in_both_builds),
        cmocka_unit_test(conflicts_and_collisions_are_counted),
        cmocka_unit_test(checks_change_no_counter_and_no_estimate),
        cmocka_unit_test(a_fault_leaves_the_same_counts_on_any_number_of_threads),
        cmocka_unit_test(repeats_keep_no_lines_unless_they_stand_out),
        cmocka_unit_test(scripts_get_zeros_but_no_judgements),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
