// A program of the learner's own while it runs: its streams, its progress and Ctrl-C, on a terminal
// and off one. Then what --show and --block add.

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "expect.h"

#define RUN_PROGRAM(...) RUN_TUTOR("run", "talk.cu", "--device", "sim", __VA_ARGS__)

enum {
    PATIENCE_MS = 120000
};

static const char program[] =
    "#include <stdio.h>\n"
    "__global__ void work(float *p, int turns) {\n"
    "    float sum = 0;\n"
    "    for (int i = 0; i < turns; i++) sum = sum * 0.5f + 1;\n"
    "    p[threadIdx.x] = sum;\n"
    "}\n"
    "__global__ void rest() {}\n"
    "int main(int, char **argv) {\n"
    "    float *p;\n"
    "    int n = 0;\n"
    "    cudaMalloc(&p, 4096);\n"
    "    switch (argv[1][0]) {\n"
    "    case 'a':\n"
    "        printf(\"size? \");\n"
    "        if (scanf(\"%d\", &n) == 1) printf(\"twice is %d\\033[2J\\n\", 2 * n);\n"
    "        break;\n"
    "    case 'c': while ((n = getchar()) != EOF) putchar(n); break;\n"
    "    case 'f': for (; n < 2000000; n++) printf(\"%9d\\n\", n); break;\n"
    "    case 'l': printf(\"begun\\n\"); work<<<1 << 24, 1>>>(p, 1 << 14); break;\n"
    "    case 'o': for (; n < 4; n++) fprintf(n % 2 ? stderr : stdout, \"%d\\n\", n); break;\n"
    "    default: for (; n < 20; n++) { work<<<2, 64>>>(p, 1); rest<<<1 + n, 1>>>(); }\n"
    "    }\n"
    "    cudaDeviceSynchronize();\n"
    "    cudaFree(p);\n"
    "}\n";

typedef struct {
    pid_t process;
    int descriptor;
    Buffer screen;
} Terminal;

static Terminal start_on_terminal(const char *mode) {
    Terminal terminal = {.descriptor = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC)};
    assert_int_equal(unlockpt(terminal.descriptor), 0);
    terminal.process = fork();
    if (terminal.process == 0) {
        setsid();
        const int own = open(ptsname(terminal.descriptor), O_RDWR);
        for (int stream = 0; stream <= STDERR_FILENO; stream++) {
            dup2(own, stream);
        }
        signal(SIGINT, SIG_DFL);
        setenv("TERM", "xterm", 1);
        execl(tutor_path, tutor_path, "run", "talk.cu", "--device", "sim", "--no-checks", "--",
              mode, NULL);
        _exit(EXIT_FAILURE);
    }
    return terminal;
}

static void await(Terminal *terminal, const char *text) {
    struct pollfd wanted = {.fd = terminal->descriptor, .events = POLLIN};
    char chunk[4096];
    ssize_t got = 0;
    while (strstr(buffer_text(&terminal->screen), text) == NULL &&
           poll(&wanted, 1, PATIENCE_MS) > 0 && (got = read(wanted.fd, chunk, sizeof chunk)) > 0) {
        buffer_append(&terminal->screen, chunk, (size_t)got);
    }
    assert_contains(buffer_text(&terminal->screen), text);
}

static void type(const Terminal *terminal, const char *keys) {
    assert_true(file_write_all(terminal->descriptor, keys, strlen(keys)));
}

// Gives the status as waitpid does.
static int finish(Terminal *terminal) {
    int status = 0;
    waitpid(terminal->process, &status, 0);
    close(terminal->descriptor);
    buffer_free(&terminal->screen);
    return status;
}

static void a_prompt_shows_before_its_answer_is_typed(void **state) {
    (void)state;
    Terminal terminal = start_on_terminal("ask");
    await(&terminal, "size? ");
    type(&terminal, "21\n");
    await(&terminal, "twice is 42^[[2J");
    await(&terminal, "UNCHECKED");
    assert_int_equal(finish(&terminal), 0);
}

static void a_long_run_shows_its_time_left_and_can_be_stopped(void **state) {
    (void)state;
    Terminal terminal = start_on_terminal("long");
    await(&terminal, "begun");
    await(&terminal, "simulating work");
    await(&terminal, " left");
    type(&terminal, "\003");
    await(&terminal, "when you stopped it");
    const int status = finish(&terminal);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT);
}

static Outcome run_script(const char *before, const char *mode, const char *after) {
    char *script = mem_format("%s \"$0\" run talk.cu --device sim -- %s %s", before, mode, after);
    const Outcome outcome = RUN("sh", "-c", script, tutor_path);
    free(script);
    return outcome;
}

static void streams_pass_whole_and_in_order(void **state) {
    (void)state;
    expect_output(run_script("", "order", "2>&1"), STATUS_OK, "0\n1\n2\n3\n\nResult");
    expect_output(run_script("<\"$0\"", "copy", "| cmp - \"$0\" && echo same"), STATUS_OK, "same");
    expect_output(run_script("", "flood", "| wc -c"), STATUS_OK, "20000000\n");
    expect_output(run_script("", "flood", "| head -n 1"), STATUS_OK, "0\n");
}

static void a_time_out_says_how_to_allow_more(void **state) {
    (void)state;
    Outcome outcome = RUN_PROGRAM("--timeout", "0.5", "--", "long");
    assert_int_equal(outcome.status, STATUS_FAILED);
    assert_contains(outcome.errors, "--timeout SECONDS");
    assert_lacks(outcome.errors, "\033");
    outcome_free(&outcome);
}

static void repeats_are_grouped_and_views_follow(void **state) {
    (void)state;
    Outcome outcome =
        RUN_PROGRAM("--width", "200", "--show", "lanes:launch=3,warp=1,ptx", "--", "repeat");
    assert_contains(outcome.errors, "work<<<2, 64>>> 20 times");
    assert_contains(outcome.errors, "and other shapes, 20 times");
    assert_contains(outcome.errors, "launch 3 of 40");
    assert_contains(outcome.errors, "warp 1");
    assert_contains(outcome.errors, "st.global");
    assert_string_equal(outcome.output, "");
    outcome_free(&outcome);
    expect_error(RUN_PROGRAM("--show", "source,xray"), STATUS_BAD_INPUT, "roofline");
}

static void a_kernel_can_be_given_another_block(void **state) {
    (void)state;
    json_t *run = expect_json(
        RUN_PROGRAM("--kernel", "work", "--block", "32", "--no-checks", "--json", "--", "repeat"),
        STATUS_OK);
    expect_equal(run, "launches.2.block", "[32,1,1]");
    expect_equal(run, "launches.2.grid", "[4,1,1]");
    expect_equal(run, "launches.3.block", "[1,1,1]");
    json_decref(run);
    expect_output(RUN_PROGRAM("--kernel", "play", "--grid", "1", "--json", "--", "repeat"),
                  STATUS_BAD_INPUT, "unknown-kernel");
}

int main(void) {
    test_isolate();
    scratch_file("talk.cu", program);
    if (chdir(scratch_path("")) != 0) {
        return EXIT_FAILURE;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_prompt_shows_before_its_answer_is_typed),
        cmocka_unit_test(a_long_run_shows_its_time_left_and_can_be_stopped),
        cmocka_unit_test(streams_pass_whole_and_in_order),
        cmocka_unit_test(a_time_out_says_how_to_allow_more),
        cmocka_unit_test(repeats_are_grouped_and_views_follow),
        cmocka_unit_test(a_kernel_can_be_given_another_block),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
