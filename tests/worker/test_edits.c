// An edit to device code reuses the host's side of the last build, and never shows a stale result.

#include <glob.h>
#include <stdlib.h>

#include "rig.h"

// The kernel is local to its file, so its name differs from one run of nvcc to the next.
static const char form[] = "#include <cstdio>\n"
                           "__host__ __device__ int both() { return %s; }\n"
                           "namespace { __global__ void fill(int *p) { %s }\n"
                           "} int main() {\n"
                           "    int *p, got = 0;\n"
                           "    cudaMalloc(&p, 4096);\n"
                           "    fill<<<1, 1>>>(p);\n"
                           "    cudaMemcpy(&got, p, 4, cudaMemcpyDeviceToHost);\n"
                           "    printf(\"%%d %%d\", got, both());\n"
                           "    cudaFree(p);\n"
                           "}\n";

static size_t count_files(const char *pattern) {
    glob_t found = {0};
    glob(scratch_path(pattern), 0, NULL, &found);
    const size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static void assert_builds(size_t whole, size_t quick) {
    assert_int_equal(count_files("cache/cudatutor/builds/*-sim"), quick);
    assert_int_equal(count_files("cache/cudatutor/builds/*/log.txt"), whole + quick);
}

static Report *run_with(const char *both, const char *body) {
    Request request;
    request_init(&request);
    request_set_device(&request, "sim");
    char *text = mem_format(form, both, body);
    request_add_source(&request, "edited.cu", text, true);
    free(text);
    return rig_run(request);
}

static void expect_output(const char *both, const char *body, const char *output) {
    Report *report = run_with(both, body);
    assert_string_equal(buffer_text(&report->output), output);
    report_free(report);
}

static int start_from_a_whole_build(void **state) {
    (void)state;
    expect_output("1", "*p = 5;", "5 1");
    assert_builds(1, 0);
    return 0;
}

static void a_kernel_is_remade_alone_with_its_lines_and_registers(void **state) {
    (void)state;
    static const char body[] = "\nvolatile int *v = p; int a[24];\n"
                               "for (int i = 0; i < 24; i++) a[i] = v[i] = i + v[40] * 0;\n"
                               "for (int i = 0; i < 24; i++) a[i] = v[i];\n"
                               "for (int i = 0; i < 24; i++) v[i] = a[23 - i];\n";
    for (int round = 0; round < 2; round++) {
        Report *report = run_with("1", body);
        assert_string_equal(buffer_text(&report->output), "23 1");
        assert_int_equal(report->calls.items[0].line, 6 + 5);
        assert_int_equal(report->launches.items[0].line, 7 + 5);
        assert_true(report->launches.items[0].resources.registers >= 24);
        report_free(report);
        assert_builds(1, 1);
    }
}

static void a_mistake_in_a_kernel_is_compiled_once(void **state) {
    (void)state;
    for (int round = 0; round < 2; round++) {
        Report *report = run_with("1", "\n*p = gridIdx.x;");
        assert_int_equal(report->verdict, VERDICT_COMPILE_ERROR);
        assert_contains(report->compiler_output, "edited.cu(4): error");
        report_free(report);
        assert_builds(1, 2);
    }
}

static void code_for_both_sides_is_built_whole(void **state) {
    (void)state;
    expect_output("2", "*p = 5 + both();", "7 2");
    assert_builds(2, 2);
}

// The sources do not show it: only the preprocessor does.
static void a_kernel_that_changes_the_host_is_built_whole(void **state) {
    (void)state;
    for (int uses = 0; uses < 2; uses++) {
        Request request;
        request_init(&request);
        request_set_device(&request, "sim");
        char *text = mem_format("__global__ void k(int *p) { *p = %s; }\n"
                                "int main() { return __COUNTER__; }\n",
                                uses > 0 ? "__COUNTER__" : "0");
        request_add_source(&request, "counter.cu", text, true);
        free(text);
        Report *report = rig_run(request);
        assert_int_equal(report->exit_code, uses);
        report_free(report);
    }
}

int main(void) {
    test_isolate();
    setenv("XDG_CACHE_HOME", scratch_path("cache"), 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_kernel_is_remade_alone_with_its_lines_and_registers),
        cmocka_unit_test(a_mistake_in_a_kernel_is_compiled_once),
        cmocka_unit_test(code_for_both_sides_is_built_whole),
        cmocka_unit_test(a_kernel_that_changes_the_host_is_built_whole),
    };
    return cmocka_run_group_tests(tests, start_from_a_whole_build, NULL);
}
