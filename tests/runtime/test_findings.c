// A misused call gets a finding that explains it, and a right one gets none.
#include "runtime/rig.h"

#include <string.h>

static Report *run_program(const char *file, const char *argument) {
    return rig_run((Trial){.files = {file}, .device = "sim:h100", .argument = argument});
}

static void assert_finding(const Report *report, const char *kind, Severity severity,
                           const char *part) {
    LIST_EACH (finding, &report->findings) {
        if (strstr(finding->message, part) != NULL) {
            assert_string_equal(finding->kind, kind);
            assert_int_equal(finding->severity, severity);
            return;
        }
    }
    fail_msg("no finding says \"%s\"", part);
}

static void assert_error(const Report *report, const char *kind, const char *part) {
    assert_finding(report, kind, SEVERITY_ERROR, part);
}

static void right_calls_have_no_findings(void **state) {
    (void)state;
    static const char *const files[] = {"programs/memory.cu", "programs/devices.cu"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Report *report = run_program(files[i], NULL);
        assert_int_equal(report->verdict, VERDICT_UNCHECKED);
        assert_int_equal(report->findings.count, 0);
        report_free(report);
    }
}

static void explains_bad_copies_and_frees(void **state) {
    (void)state;
    static const struct {
        const char *kind, *part;
    } expected[] = {
        {"out-of-bounds", "1,028 bytes, but its destination is `device`, an allocation of 1,024"},
        {"out-of-bounds", "source starts 1,020 bytes into `device`"},
        {"out-of-bounds", "a variable of 16 bytes, so the call does nothing"},
        {"out-of-bounds", "source of cudaMemcpy is a null pointer"},
        {"out-of-bounds", "rows of 16 bytes, but its source has a pitch of 8"},
        {"out-of-bounds", "cudaFree was given a pointer that is not the start"},
        {"host-pointer-on-device", "destination of cudaMemset must be on the device"},
        {"host-pointer-on-device", "The call says cudaMemcpyDeviceToDevice, and its pointers say"},
        {"host-pointer-on-device", "use cudaMemcpyToSymbol"},
        {"host-pointer-on-device", "with no & and no quotes"},
        {"host-pointer-on-device", "cudaFree was given a pointer that CUDA did not allocate"},
        {"host-pointer-on-device", "Free that with cudaFreeHost"},
        {"device-pointer-on-host", "cudaFreeHost was given device memory"},
        {"use-after-free", "destination of cudaMemcpy has been freed"},
        {"use-after-free", "free already"},
    };
    Report *report = run_program("programs/misuse.cu", NULL);
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_error(report, expected[i].kind, expected[i].part);
    }
    assert_finding(report, "device-pointer-on-host", SEVERITY_WARNING, "CUDA copies anyway");
    report_free(report);
}

static void explains_refused_launches(void **state) {
    (void)state;
    Report *report = run_program("programs/launches.cu", NULL);
    assert_error(report, "invalid-launch", "1,025 threads");
    assert_error(report, "invalid-launch", "49,153 bytes of shared memory");
    assert_error(report, "invalid-launch",
                 "1 more than the 128 that the kernel's __launch_bounds__");
    assert_error(report, "invalid-launch", "registers are enough for");
    report_free(report);
}

static void survives_wild_pointers_and_sizes(void **state) {
    (void)state;
    Report *report = run_program("programs/scenes.cu", "wild");
    assert_int_equal(report->exit_code, 0);
    assert_lacks(buffer_text(&report->output), " = 0\n");
    assert_error(report, "out-of-bounds", "its source on the host is shorter");
    assert_error(report, "out-of-bounds", "points to no memory at all");
    assert_error(report, "out-of-bounds", "4 bytes before the start");
    assert_finding(report, "out-of-memory", SEVERITY_WARNING, "1 PiB");
    report_free(report);
}

static void reports_lost_output(void **state) {
    (void)state;
    Report *report = run_program("programs/scenes.cu", "forget");
    assert_lacks(buffer_text(&report->output), "hello");
    assert_error(report, "missing-sync", "cudaDeviceSynchronize");
    report_free(report);
}

static void refuses_code_for_a_newer_gpu(void **state) {
    (void)state;
    Report *report = rig_run((Trial){.files = {"programs/scenes.cu"},
                                     .device = "sim:t4",
                                     .argument = "forget",
                                     .flag = "-arch=sm_90"});
    assert_string_equal(buffer_text(&report->output), "cudaGetLastError() = 209\n");
    assert_error(report, "invalid-launch", "sm_90, and the Tesla T4 has compute capability 7.5");
    report_free(report);
}

int main(void) {
    test_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(right_calls_have_no_findings),
        cmocka_unit_test(explains_bad_copies_and_frees),
        cmocka_unit_test(explains_refused_launches),
        cmocka_unit_test(survives_wild_pointers_and_sizes),
        cmocka_unit_test(reports_lost_output),
        cmocka_unit_test(refuses_code_for_a_newer_gpu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
