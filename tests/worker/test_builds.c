// Compiling a learner's files: their names, their headers, their mistakes, and the cache.

#include <glob.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "lab/program.h"
#include "rig.h"

static Request request_for(const char *path, const char *include_folder) {
    Request request;
    request_init(&request);
    request_set_device(&request, "sim");
    if (include_folder != NULL) {
        strings_add(&request.include_folders, include_folder);
    }
    Strings paths = {0};
    strings_add(&paths, path);
    Error error;
    assert_ok(program_request(&request, &paths, &error), error);
    strings_free(&paths);
    return request;
}

static size_t count_builds(void) {
    glob_t found = {0};
    glob(scratch_path("cache/cudatutor/builds/*/log.txt"), 0, NULL, &found);
    const size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

#define ODD "caf\xC3\xA9 $(touch oops) `a`, b"

static Report *run_odd_program(void) {
    Request request = request_for(ODD "/it's.cu", "in clude");
    strings_add(&request.defines, "WORDS=\"a, $HOME 'b'\"");
    return rig_run(request);
}

static void odd_names_stay_text_and_only_a_change_compiles_again(void **state) {
    (void)state;
    scratch_file(ODD "/it's.cu", "#include <cstdio>\r\n#include \"../common/stray.cuh\"\r\n"
                                 "#include <size.h>\r\nint main() {\r\n"
                                 "  int *p; cudaMalloc(&p, 4); stray<<<1, 2>>>(p);\r\n"
                                 "  printf(\"%s %d %s\\n\", WORDS, SIZE, __FILE__);\r\n}");
    scratch_file("common/stray.cuh", "#pragma once\n#include \"../common/stray.cuh\"\n"
                                     "__global__ void stray(int *p) { p[threadIdx.x] = 1; }\n");
    scratch_file("in clude/size.h", "#define SIZE 1\n");
    Report *report = run_odd_program();
    assert_string_equal(buffer_text(&report->output), "a, $HOME 'b' 1 " ODD "/it's.cu\n");
    assert_string_equal(report->findings.items[0].file, ODD "/../common/stray.cuh");
    assert_int_equal(report->findings.items[0].line, 3);
    assert_false(file_exists("oops"));
    report_free(report);

    const size_t builds = count_builds();
    report_free(run_odd_program());
    assert_int_equal(count_builds(), builds);
    scratch_file("in clude/size.h", "#define SIZE 2\n");
    report = run_odd_program();
    assert_contains(buffer_text(&report->output), "'b' 2 ");
    assert_int_equal(count_builds(), builds + 1);
    report_free(report);
}

static void mistakes_are_given_in_the_compilers_words(void **state) {
    (void)state;
    static const struct {
        const char *code, *words;
    } cases[] = {
        {"\n__global__ void k(int *p) { *p = gridIdx.x; }",
         "bad.cu(2): error: identifier \"gridIdx\""},
        {"void absent(int);\nint main() { absent(1); }", "undefined reference to `absent(int)'"},
        {"__global__ void k() {}", "undefined reference to `main'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_file("bad.cu", cases[i].code);
        Report *report = rig_run(request_for("bad.cu", NULL));
        assert_int_equal(report->verdict, VERDICT_COMPILE_ERROR);
        assert_int_equal(report_status(report), STATUS_BAD_INPUT);
        assert_contains(report->compiler_output, cases[i].words);
        report_free(report);
    }
}

static void a_call_that_the_simulator_lacks_is_named(void **state) {
    (void)state;
    scratch_file("ipc.cu", "int main() { return cudaIpcCloseMemHandle(0); }");
    Report *report = rig_run(request_for("ipc.cu", NULL));
    assert_int_equal(report->verdict, VERDICT_UNSUPPORTED);
    assert_contains(report->findings.items[0].message, "cudaIpcCloseMemHandle");
    report_free(report);
}

static void a_header_counts_however_it_is_found(void **state) {
    (void)state;
    scratch_file("found/main.cpp",
                 "#define QUOTE(name) #name\n#define NAMED(name) QUOTE(name##_b.h)\n"
                 "#define FIRST \"deep/a.h\"\n#include FIRST\n#include NAMED(part)\n"
                 "#include <installed.h>\nint main() { return A + B + C; }\n");
    static const char *const headers[] = {"found/deep/a.h", "found/part_b.h", "system/installed.h"};
    setenv("CPATH", scratch_path("system"), 1);
    for (int changed = 0; changed <= 3; changed++) {
        for (int i = 0; i < 3; i++) {
            char *text = mem_format("#define %c %d\n", 'A' + i, i < changed ? 10 : 1);
            if (changed == 0 || changed == i + 1) {
                scratch_file(headers[i], text);
            }
            free(text);
        }
        Report *report = rig_run(request_for("found/main.cpp", NULL));
        assert_int_equal(report->exit_code, 3 + 9 * changed);
        report_free(report);
    }
    unsetenv("CPATH");
}

static void files_that_share_device_code_are_linked(void **state) {
    (void)state;
    static const char *const files[][2] = {
        {"parts.cuh", "__device__ int twice(int);\nextern __device__ int bias;\n"
                      "extern \"C\" int from_c(void);\n"},
        {"whole.cu", "#include <omp.h>\n#include \"parts.cuh\"\n__managed__ int got;\n"
                     "__global__ void k(int a) { got = twice(a) + bias; }\n"
                     "int main() { k<<<1, 1>>>(from_c()); cudaDeviceSynchronize();\n"
                     "  return omp_get_max_threads() > 0 ? got : 0; }\n"},
        {"part.cu", "__device__ int bias = 100;\n__device__ int twice(int a) { return 2 * a; }\n"},
        {"part.c", "int from_c(void) { return 4; }\n"},
    };
    Request request;
    request_init(&request);
    request_set_device(&request, "sim");
    Strings paths = {0};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        scratch_file(files[i][0], files[i][1]);
        strings_add(&paths, files[i][0]);
    }
    Error error;
    assert_ok(program_request(&request, &paths, &error), error);
    strings_free(&paths);
    Report *report = rig_run(request);
    assert_int_equal(report->exit_code, 108);
    assert_contains(report->notes.items[0], "-rdc=true");
    assert_true(report->launches.items[0].resources.registers > 0);
    report_free(report);
}

static void what_this_toolkit_or_gpu_refuses_gets_a_hint(void **state) {
    (void)state;
    static const struct {
        const char *code, *hint;
    } cases[] = {
        {"__global__ void k(int *p) { *p = __shfl_down(*p, 1); }", "__shfl_down_sync"},
        {"__global__ void k(int *p) { *p = __reduce_add_sync(~0u, *p); }", "sim:a100"},
        {"__global__ void k() { asm(\"cp.async.wait_all;\"); }", "compute capability 8.0"},
        {"#include <helper_cuda.h>", "-I"},
        {"namespace thrust {} thrust::host_vector<int> v;", "<thrust/host_vector.h>"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_file("old.cu", cases[i].code);
        Request request = request_for("old.cu", NULL);
        request_set_device(&request, "sim:t4");
        Report *report = rig_run(request);
        assert_int_equal(report->verdict, VERDICT_COMPILE_ERROR);
        assert_int_equal(report->notes.count, 1);
        assert_contains(report->notes.items[0], cases[i].hint);
        report_free(report);
    }
}

// Whether or not this machine has the library.
static void a_library_for_gpus_is_named(void **state) {
    (void)state;
    scratch_file("blas.cpp", "#include <cublas_v2.h>\nint main() {\n  cublasHandle_t handle;\n"
                             "  return cublasCreate(&handle);\n}\n");
    Report *report = rig_run(request_for("blas.cpp", NULL));
    assert_int_equal(report->verdict, VERDICT_UNSUPPORTED);
    assert_contains(report->findings.items[0].message, "cuBLAS");
    assert_int_equal(report->findings.items[0].line, 4);
    report_free(report);
}

static void a_cache_that_cannot_be_written_is_done_without(void **state) {
    (void)state;
    setenv("XDG_CACHE_HOME", scratch_file("not-a-folder", ""), 1);
    Report *report = rig_run(rig_program("calm"));
    assert_string_equal(buffer_text(&report->output), "before\n93\n");
    report_free(report);
}

int main(void) {
    test_isolate();
    setenv("XDG_CACHE_HOME", scratch_path("cache"), 1);
    if (chdir(scratch_path("")) != 0) {
        return EXIT_FAILURE;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(odd_names_stay_text_and_only_a_change_compiles_again),
        cmocka_unit_test(mistakes_are_given_in_the_compilers_words),
        cmocka_unit_test(a_call_that_the_simulator_lacks_is_named),
        cmocka_unit_test(a_header_counts_however_it_is_found),
        cmocka_unit_test(files_that_share_device_code_are_linked),
        cmocka_unit_test(what_this_toolkit_or_gpu_refuses_gets_a_hint),
        cmocka_unit_test(a_library_for_gpus_is_named),
        cmocka_unit_test(a_cache_that_cannot_be_written_is_done_without),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
