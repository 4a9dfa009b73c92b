// The commands that run kernels, on the simulator.

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "expect.h"

#define RUN_ON_SIM(...) RUN_TUTOR("--device", "sim", __VA_ARGS__)
#define PROGRAM "--device sim -I include -DGREETING=7 program.cu"

// One program for every case, so that it is compiled once: its argument says what to do.
static const char program[] =
    "#include <stdio.h>\n"
    "#include <stdlib.h>\n"
    "#include <string.h>\n"
    "#include \"kernel.h\"\n"
    "int main(int argc, char **argv) {\n"
    "    const char *mode = argc > 1 ? argv[1] : \"\";\n"
    "    int *p, number = -1;\n"
    "    cudaMalloc(&p, 32 * sizeof(int));\n"
    "    fill<<<1, strcmp(mode, \"stray\") == 0 ? 64 : 32>>>(p);\n"
    "    cudaDeviceSynchronize();\n"
    "    if (scanf(\"%d\", &number) == 1) printf(\"read %d, \", number);\n"
    "    printf(\"%d \\033[1m%s\", GREETING, mode);\n"
    "    fprintf(stderr, \"to stderr\\n\");\n"
    "    for (volatile bool spin = strcmp(mode, \"spin\") == 0; spin;) {}\n"
    "    cudaFree(p);\n"
    "    return atoi(mode);\n"
    "}\n";

// Runs a line of shell in which $0 is the tutor.
static Outcome run_script(const char *script) {
    return RUN("sh", "-c", script, tutor_path);
}

static void a_lesson_reports_in_json(void **state) {
    (void)state;
    json_t *run = expect_json(RUN_TUTOR("run", "vector-add", "--device", "sim:a100", "--block",
                                        "32", "--set", "n=1024", "--json"),
                              STATUS_OK);
    const char *const members[][2] = {
        {"device", "'sim:a100'"},
        {"lesson", "'vector-add'"},
        {"verdict", "'correct'"},
        {"exit_code", "0"},
        {"stderr", "''"},
        {"findings", "[]"},
        {"explanations", "[]"},
        {"knobs.n", "1024"},
        {"launches.0.kernel", "'add'"},
        {"launches.0.grid", "[32,1,1]"},
        {"launches.0.block", "[32,1,1]"},
        {"launches.0.time_source", "'estimated'"},
        {"launches.0.occupancy.percent", "50.0"},
        {"launches.0.counters.global_load_requests", "64"},
        {"launches.0.counters.global_store_sectors", "128"},
    };
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        expect_equal(run, members[i][0], members[i][1]);
    }
    assert_true(json_is_string(expect_member(run, "stdout")));
    assert_true(json_number_value(expect_member(run, "launches.0.time_ms")) > 0);
    assert_true(json_is_real(expect_member(run, "launches.0.simulated_in_ms")));
    json_decref(run);
}

static void a_wrong_result_is_explained(void **state) {
    (void)state;
    json_t *run = expect_json(
        RUN_ON_SIM("run", "vector-add", "--set", "n=1000", "--grid", "2", "--json"), STATUS_FAILED);
    expect_equal(run, "verdict", "'wrong'");
    assert_contains(json_string_value(expect_member(run, "explanations.0")), "512");
    json_decref(run);
}

static void a_lesson_reports_in_text(void **state) {
    (void)state;
    expect_output(RUN_ON_SIM("run", "vector-add", "--preset", "ten"), STATUS_OK, "CORRECT");
    expect_output(RUN_ON_SIM("run", "vector-add", "--block", "2048"), STATUS_FAILED, "1,024");
    expect_output(RUN_ON_SIM("run", "vector-add", "--block", "32", "--panel", "occupancy"),
                  STATUS_OK, "16 of 32");
}

static void the_first_lesson_avoids_later_terms(void **state) {
    (void)state;
    Outcome outcome = RUN_ON_SIM("run", "hello", "--panel", "occupancy");
    assert_int_equal(outcome.status, STATUS_OK);
    assert_contains(outcome.output, "%");
    assert_lacks(outcome.output, "SM");
    outcome_free(&outcome);
}

static void devices_that_are_not_there_are_refused(void **state) {
    (void)state;
    expect_error(RUN_TUTOR("run", "hello", "--device", "sim:z9"), STATUS_BAD_INPUT, "z9");
    expect_error(RUN_TUTOR("run", "hello", "--device", "gpu:63"), STATUS_ENVIRONMENT, "gpu:63");
}

static void a_program_keeps_its_stdout(void **state) {
    (void)state;
    Outcome outcome = run_script("\"$0\" run " PROGRAM " -- --json");
    assert_int_equal(outcome.status, STATUS_OK);
    assert_string_equal(outcome.output, "7 \033[1m--json");
    assert_contains(outcome.errors, "to stderr\n");
    assert_contains(outcome.errors, "fill");
    outcome_free(&outcome);
}

static void a_program_gets_its_input(void **state) {
    (void)state;
    scratch_file("number", "12");
    expect_output(run_script("echo 5 | \"$0\" run " PROGRAM), STATUS_OK, "read 5,");
    expect_output(run_script("\"$0\" run " PROGRAM " < number"), STATUS_OK, "read 12,");
    expect_output(run_script("\"$0\" run " PROGRAM " --input number"), STATUS_OK, "read 12,");
    expect_output(run_script("printf '1\\0\\377' | \"$0\" run " PROGRAM), STATUS_OK, "read 1,");
    expect_output(run_script("yes 3 2>&- | \"$0\" run " PROGRAM), STATUS_OK, "read 3,");
    expect_error(run_script("\"$0\" run " PROGRAM " --input absent"), STATUS_BAD_INPUT, "absent");
}

static void a_pipe_that_never_closes_is_given_up(void **state) {
    (void)state;
    assert_int_equal(mkfifo("silent", 0600), 0);
    expect_output(run_script("\"$0\" run " PROGRAM " --json <> silent"), STATUS_OK,
                  "Standard input was silent");
}

static void faults_set_the_exit_status(void **state) {
    (void)state;
    json_t *run = expect_json(run_script("\"$0\" run " PROGRAM " --json -- 9"), STATUS_FAILED);
    expect_equal(run, "verdict", "'unchecked'");
    expect_equal(run, "exit_code", "9");
    expect_equal(run, "lesson", "null");
    json_decref(run);

    run = expect_json(run_script("\"$0\" run " PROGRAM " --json -- stray"), STATUS_FAILED);
    expect_equal(run, "findings.0.kind", "'out-of-bounds'");
    expect_equal(run, "findings.0.severity", "'error'");
    expect_equal(run, "findings.0.line", "2");
    assert_contains(json_string_value(expect_member(run, "findings.0.file")), "kernel.h");
    json_decref(run);

    expect_output(run_script("\"$0\" run " PROGRAM " --timeout 0.3 --json -- spin"), STATUS_FAILED,
                  "\"verdict\": \"timeout\"");
    scratch_file("broken.cu", "int main() { return undeclared; }\n");
    expect_output(RUN_ON_SIM("run", "broken.cu", "--json"), STATUS_BAD_INPUT,
                  "\"verdict\": \"compile-error\"");
}

static void a_sweep_has_three_forms(void **state) {
    (void)state;
    json_t *points = expect_json(
        RUN_ON_SIM("sweep", "vector-add", "--set", "n=4096", "--block", "512:2048", "--json"),
        STATUS_FAILED);
    assert_int_equal(json_array_size(points), 3);
    expect_equal(points, "1.block", "[1024,1,1]");
    expect_equal(points, "1.grid", "[4,1,1]");
    expect_equal(points, "1.verdict", "'correct'");
    expect_equal(points, "1.time_source", "'estimated'");
    expect_equal(points, "1.occupancy.percent", "100.0");
    expect_equal(points, "2.grid", "[2,1,1]");
    expect_equal(points, "2.time_ms", "null");
    json_decref(points);
    expect_output(RUN_ON_SIM("sweep", "vector-add", "--set", "n=64", "--block", "8x2", "--csv"),
                  STATUS_OK, "time_source,occupancy,limiter\n8x2,8,correct,");
    expect_output(RUN_ON_SIM("sweep", "vector-add", "--set", "n=64"), STATUS_OK, "1024");
}

static void doctor_says_what_auto_picks(void **state) {
    (void)state;
    expect_output(RUN_TUTOR("doctor"), STATUS_OK, "auto picks ");
}

int main(void) {
    test_isolate();
    if (access(BUILD_DIR "/libcudatutor-sim.so", F_OK) != 0) {
        puts("The simulator was not built.");
        return TEST_SKIPPED;
    }
    scratch_file("program.cu", program);
    scratch_file("include/kernel.h",
                 "__global__ void fill(int *p) {\n    p[threadIdx.x] = 1;\n}\n");
    if (chdir(scratch_path("")) != 0) {
        return 1;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lesson_reports_in_json),
        cmocka_unit_test(a_wrong_result_is_explained),
        cmocka_unit_test(a_lesson_reports_in_text),
        cmocka_unit_test(the_first_lesson_avoids_later_terms),
        cmocka_unit_test(devices_that_are_not_there_are_refused),
        cmocka_unit_test(a_program_keeps_its_stdout),
        cmocka_unit_test(a_program_gets_its_input),
        cmocka_unit_test(a_pipe_that_never_closes_is_given_up),
        cmocka_unit_test(faults_set_the_exit_status),
        cmocka_unit_test(a_sweep_has_three_forms),
        cmocka_unit_test(doctor_says_what_auto_picks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
