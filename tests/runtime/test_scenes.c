// Several devices, several files, other models, and the simulated clock.
#include "runtime/rig.h"

#include <stdlib.h>

static void assert_prints(Trial trial, const char *expected) {
    Report *report = rig_run(trial);
    assert_string_equal(buffer_text(&report->output), expected);
    report_free(report);
}

static void suggests_block_sizes_for_a_v100(void **state) {
    (void)state;
    assert_prints(
        (Trial){.files = {"programs/scenes.cu"}, .device = "sim:v100", .argument = "suggest"},
        "32 blocks of 32\n320 x 512\n160 x 1024\n");
}

static void each_device_has_its_own_memory_and_variables(void **state) {
    (void)state;
    assert_prints(
        (Trial){.files = {"programs/scenes.cu"},
                .device = "sim:h100",
                .argument = "peers",
                .device_count = 2},
        "own 2\nown 3\ncommon 13\nenable 0\nagain 704\ncopied 9\nkept 9\nforeign stream 400\n");
}

static void blocks_cooperate_on_registered_memory(void **state) {
    (void)state;
    assert_prints(
        (Trial){.files = {"programs/scenes.cu"}, .device = "sim:h100", .argument = "cooperate"},
        "3 1 2\ntoo large 720\nfree 1\nunregister 0\n");
}

static void each_file_has_its_own_private_names(void **state) {
    (void)state;
    assert_prints(
        (Trial){.files = {"programs/twin_a.cu", "programs/twin_b.cu"}, .device = "sim:t4"},
        "b 2\na 1\n");
}

static void each_thread_can_have_its_own_default_stream(void **state) {
    (void)state;
    Trial trial = {.files = {"programs/scenes.cu"}, .device = "sim:h100", .argument = "defaults"};
    assert_prints(trial, "the other stream is done\n");
    trial.flag = "--default-stream=per-thread";
    assert_prints(trial, "the other stream is busy\n");
}

static void a_kernel_that_watches_the_clock_takes_its_time(void **state) {
    (void)state;
    Report *report = rig_run(
        (Trial){.files = {"programs/scenes.cu"}, .device = "sim:h100", .argument = "dawdle"});
    assert_in_range((uint64_t)strtod(buffer_text(&report->output), NULL), 5000, 5100);
    assert_true(report->launches.items[0].counters.warp_instructions < 100000);
    report_free(report);
}

static const Trial overlap = {
    .files = {"programs/scenes.cu"}, .device = "sim:h100", .argument = "overlap"};

static void streams_overlap_and_times_repeat(void **state) {
    (void)state;
    Report *report = rig_run(overlap);
    char *rest = NULL;
    const double one_stream = strtod(buffer_text(&report->output), &rest);
    const double four_streams = strtod(rest, NULL);
    assert_true(four_streams > 0.5 * one_stream && four_streams < 0.8 * one_stream);
    assert_prints(overlap, buffer_text(&report->output));
    report_free(report);
}

static double calls_ms(Trial trial) {
    Report *report = rig_run(trial);
    double total = 0;
    LIST_EACH (call, &report->calls) {
        total += call->host_ms;
    }
    report_free(report);
    return total;
}

static void a_cold_start_pays_for_the_context(void **state) {
    (void)state;
    Trial cold = overlap;
    cold.cold = true;
    assert_in_range((uint64_t)(calls_ms(cold) - calls_ms(overlap)), 100, 500);
}

int main(void) {
    test_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(suggests_block_sizes_for_a_v100),
        cmocka_unit_test(each_device_has_its_own_memory_and_variables),
        cmocka_unit_test(blocks_cooperate_on_registered_memory),
        cmocka_unit_test(each_file_has_its_own_private_names),
        cmocka_unit_test(each_thread_can_have_its_own_default_stream),
        cmocka_unit_test(a_kernel_that_watches_the_clock_takes_its_time),
        cmocka_unit_test(streams_overlap_and_times_repeat),
        cmocka_unit_test(a_cold_start_pays_for_the_context),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
