// A program gets the simulated GPUs that it is written for, and hears what they cannot give it.
#include "rig.h"
#include "worker/build/peers.h"

static const char program[] = "#include <stdio.h>\n"
                              "__global__ void add(int *p) {\n"
                              "    *p = __reduce_add_sync(~0u, 1);\n"
                              "}\n"
                              "__global__ void await(volatile int *flag) {\n"
                              "    while (*flag != 7) {}\n"
                              "}\n"
                              "int main(int argc, char **) {\n"
                              "    int gpus, *p;\n"
                              "    cudaGetDeviceCount(&gpus);\n"
                              "    cudaMallocManaged(&p, sizeof *p);\n"
                              "    add<<<1, 32>>>(p);\n"
                              "    cudaDeviceSynchronize();\n"
                              "    printf(\"%d on %s\\n\", *p, gpus < 2 ? \"one\" : \"several\");\n"
                              "    if (argc > 1) { await<<<1, 1>>>(p); *p = 7; }\n"
                              "    return cudaFree(p);\n"
                              "}\n";

static Request request_of(const char *text, const char *device, int device_count) {
    Request request;
    request_init(&request);
    request_add_source(&request, "needs.cu", text, true);
    request_set_device(&request, device);
    request.device_count = device_count;
    return request;
}

static void what_is_left_open_is_chosen_to_suit(void **state) {
    (void)state;
    Report *report = rig_run(request_of(program, "sim", 0));
    assert_string_equal(report->device.id, "sim:a100");
    assert_string_equal(buffer_text(&report->output), "32 on several\n");
    assert_int_equal(report->notes.count, 2);
    assert_contains(report->notes.items[0], "8.0, so sim:a100 stands in for sim:t4");
    assert_contains(report->notes.items[1], "--devices");
    report_free(report);
}

static void what_is_named_is_kept(void **state) {
    (void)state;
    Report *report = rig_run(request_of(program, "sim:t4", 0));
    assert_int_equal(report->verdict, VERDICT_COMPILE_ERROR);
    report_free(report);
    report = rig_run(request_of(program, "sim:a100", 1));
    assert_string_equal(buffer_text(&report->output), "32 on one\n");
    assert_int_equal(report->notes.count, 0);
    report_free(report);
}

static void signs_of_a_second_gpu_are_told_from_their_like(void **state) {
    (void)state;
    static const struct {
        const char *text;
        bool wanted;
    } cases[] = {
        {"cudaMemcpyPeer(a, 0, b, last, n);", true},
        {"cudaSetDevice( 1 );", true},
        {"cudaGetDeviceCount(&n); if (n <= 1) return;", true},
        {"cudaSetDevice(0); cudaSetDevice(100); // cudaMemcpyPeer", false},
        {"cudaGetDeviceCount(&n); if (n < 1 || n < 20 || argc < 2) return;", false},
        {"cudaGetDeviceCount(&", false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Request request = request_of(cases[i].text, "sim", 0);
        assert_int_equal(peers_wanted(&request), cases[i].wanted);
        request_free(&request);
    }
}

static void a_kernel_that_waits_for_the_host_is_explained(void **state) {
    (void)state;
    Request request = request_of(program, "sim:a100", 1);
    strings_add(&request.arguments, "await");
    request.timeout_s = 5;
    Report *report = rig_run(request);
    const Finding *finding = report_finding(report, "timeout");
    assert_non_null(finding);
    assert_int_equal(finding->line, 6);
    assert_contains(finding->message, "wait for the host");
    report_free(report);
}

int main(void) {
    test_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_left_open_is_chosen_to_suit),
        cmocka_unit_test(what_is_named_is_kept),
        cmocka_unit_test(signs_of_a_second_gpu_are_told_from_their_like),
        cmocka_unit_test(a_kernel_that_waits_for_the_host_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
