// Another grid or block for a chosen kernel.
#include "host/rig.h"

static Report *run_with(const char *kernel, Override override) {
    Request request;
    rig_request(&request, "shapes");
    override.kernel = kernel != NULL ? mem_strdup(kernel) : NULL;
    *LIST_PUSH(&request.overrides) = override;
    return rig_run(&request);
}

static void changes_every_launch_of_the_first_kernel(void **state) {
    (void)state;
    Report *report = run_with(NULL, (Override){.block = SHAPE(64, 1, 1)});
    assert_string_equal(buffer_text(&report->output),
                        "first 4x1 64x1\nsecond 3x2 8x8\nfirst 2x1 64x1\n");
    assert_int_equal(report->launches.items[2].block.x, 64);
    assert_int_equal(report->launches.items[2].written_block.x, 16);
    assert_contains(report->notes.items[0], "<<<4, 64>>> in place of the program's <<<4, 32>>>");
    report_free(report);
}

static void keeps_the_threads_of_a_named_template(void **state) {
    (void)state;
    Report *report = run_with("second", (Override){.block = SHAPE(16, 2, 1), .keep_threads = true});
    assert_string_equal(buffer_text(&report->output),
                        "first 4x1 32x1\nsecond 2x8 16x2\nfirst 2x1 16x1\n");
    assert_int_equal(report->findings.count, 0);
    report_free(report);
}

static void lists_the_kernels_for_a_wrong_name(void **state) {
    (void)state;
    Report *report = run_with("third", (Override){.grid = SHAPE(1, 1, 1)});
    const Finding *finding = report_finding(report, "unknown-kernel");
    assert_non_null(finding);
    assert_contains(finding->message, "It launched `first` and `second`.");
    report_free(report);
}

int main(void) {
    test_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changes_every_launch_of_the_first_kernel),
        cmocka_unit_test(keeps_the_threads_of_a_named_template),
        cmocka_unit_test(lists_the_kernels_for_a_wrong_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
