// The tutor through a real sshd.

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "servers.h"
#include "tui/rig.h"

static char open_route[128];
static char locked_route[128];

// Each login adds a line to server/logins, after `commands`.
static void set_login(const char *commands) {
    char *text = mem_format("%s\necho $$ >>logins\n" SERVERS_LOGIN, commands);
    scratch_file("server/login", text);
    free(text);
}

static int set_up(void **state) {
    set_login("printf 'Welcome, and no line end'; echo 'Mind the quota' >&2");
    scratch_file("server/logins", "");
    return rig_set_up(state);
}

// How many processes have this entry in their environment or among their arguments (`file` says
// which), and one of them.
static int count_processes(const char *file, const char *entry, pid_t *one) {
    DIR *all = opendir("/proc");
    assert_non_null(all);
    int count = 0;
    for (const struct dirent *each; (each = readdir(all)) != NULL;) {
        char *path = mem_format("/proc/%s/%s", each->d_name, file);
        Buffer text = {0};
        Error ignored;
        file_read(path, SIZE_MAX, &text, &ignored);
        if (memmem(buffer_text(&text), text.length, entry, strlen(entry) + 1) != NULL) {
            *one = (pid_t)strtol(each->d_name, NULL, 10);
            count++;
        }
        buffer_free(&text);
        free(path);
    }
    closedir(all);
    return count;
}

static int count_remote(void) {
    char *home = mem_format("HOME=%s", scratch_path("server"));
    pid_t one = 0;
    const int count = count_processes("environ", home, &one);
    free(home);
    return count;
}

static void await_no_remote_process(void) {
    for (const Patience patience = rig_patience(); count_remote() > 0;) {
        rig_pause(patience, "the remote processes to end");
    }
}

// Only the tutor's ssh names this test's configuration.
static pid_t find_client(void) {
    pid_t client = 0;
    assert_int_equal(count_processes("cmdline", scratch_path("server/config"), &client), 1);
    return client;
}

static void a_program_runs_with_no_shared_files(void **state) {
    (void)state;
    scratch_file("laptop/my work/the answer.h", "#define ANSWER 42\n");
    const char *program =
        scratch_file("laptop/my work/it's mine.cu",
                     "#include <stdio.h>\n#include \"the answer.h\"\n"
                     "__global__ void say() { printf(\"%d\\n\", ANSWER); }\n"
                     "int main() { say<<<1, 1>>>(); return cudaDeviceSynchronize(); }\n");
    assert_int_equal(chdir(scratch_path("laptop/my work")), 0);
    set_login("rm -r ../laptop; printf Welcome");
    Outcome outcome = RUN_TUTOR("run", file_name(program), "--via", open_route, "--device", "sim");
    assert_int_equal(chdir("/"), 0);
    assert_false(file_exists(program));
    assert_contains(outcome.output, "42\n");
    assert_lacks(outcome.output, "Welcome");
    assert_int_equal(outcome.status, 0);
    outcome_free(&outcome);
}

static void doctor_tries_the_route_to_a_worker_with_an_odd_path(void **state) {
    (void)state;
    const char *home = scratch_path("the tutor's $tools");
    assert_int_equal(symlink(BUILD_DIR, home), 0);
    setenv("CUDATUTOR_HOME", home, 1);
    Outcome outcome = RUN_TUTOR("doctor", "--via", open_route);
    setenv("CUDATUTOR_HOME", BUILD_DIR, 1);
    assert_contains(outcome.output, "Trial run");
    assert_int_equal(outcome.status, 0);
    assert_int_equal(rig_count_in_file(scratch_path("server/logins"), "\n"), 1);
    outcome_free(&outcome);
}

static void a_missing_worker_is_named(void **state) {
    (void)state;
    set_login("SSH_ORIGINAL_COMMAND=no-such-worker");
    Outcome outcome = RUN_TUTOR("run", "hello", "--via", open_route);
    assert_contains(outcome.errors, "Install cudatutor there");
    assert_int_equal(outcome.status, STATUS_ENVIRONMENT);
    outcome_free(&outcome);
}

static void a_passphrase_is_asked_for_outside_curses(void **state) {
    (void)state;
    rig_start((Start){.via = locked_route});
    assert_lacks(rig_see("Enter passphrase"), "Filling an array");
    PRESS("C-c");
    rig_see("cancelled");
    rig_see("Filling an array");
    PRESS("r");
    rig_see_no("Filling an array");
    for (const Patience patience = rig_patience();
         strstr(strstr(rig_see("Enter passphrase"), "Enter passphrase") + 1, "Enter passphrase") ==
         NULL;) {
        rig_pause(patience, "the second prompt");
    }
    PRESS(SERVERS_PASSPHRASE, "Enter");
    rig_see("CORRECT");
    PRESS("*");
    rig_see("Half as many blocks");
    assert_int_equal(rig_count_in_file(scratch_path("server/logins"), "\n"), 1);
    PRESS("q");
    rig_see("status 0, modes kept");
}

static void a_lecture_logs_in_once_before_its_first_slide(void **state) {
    (void)state;
    rig_start((Start){.lesson = "fill", .via = locked_route, .command = {"present"}});
    assert_lacks(rig_see("Enter passphrase"), "Each thread writes");
    PRESS(SERVERS_PASSPHRASE, "Enter");
    rig_see("Each thread writes");
    PRESS("r");
    rig_see("CORRECT");
    PRESS("v");
    rig_see("CRASHED");
    assert_int_equal(rig_count_in_file(scratch_path("server/logins"), "\n"), 1);
    PRESS("q");
    await_no_remote_process();
}

static void a_route_that_fails_is_tried_twice_for_each_key(void **state) {
    (void)state;
    set_login("echo >>logins; echo 'closed for repairs' >&2; exit 1");
    rig_start((Start){.via = open_route});
    rig_see("could not be reached");
    PRESS("?");
    rig_see("Select the next knob");
    assert_int_equal(rig_count_in_file(scratch_path("server/logins"), "\n"), 2);
    set_login("");
    PRESS("?");
    rig_see_no("Select the next knob");
    PRESS("r");
    rig_see("CORRECT");
}

static void start_endless_run(void) {
    rig_start_ready((Start){.via = open_route});
    PRESS("v");
    rig_see("CRASHED");
    PRESS("v");
    rig_see("Running 0%");
    assert_true(count_remote() >= 2); // the worker and its child
}

static void a_lost_link_leaves_nothing_and_can_be_retried(void **state) {
    (void)state;
    start_endless_run();
    assert_int_equal(kill(find_client(), SIGKILL), 0);
    rig_see("link to the worker was lost");
    await_no_remote_process();
    PRESS("r");
    rig_see("Running 0%");
    PRESS("v");
    rig_see("CORRECT");
}

static void a_silent_link_is_replaced_after_a_cancel(void **state) {
    (void)state;
    rig_start_ready((Start){.via = open_route});
    assert_int_equal(kill(find_client(), SIGSTOP), 0);
    PRESS("v");
    rig_see("Running");
    PRESS("Escape");
    rig_see("Cancelled");
    for (const Patience patience = rig_patience();
         rig_count_in_file(scratch_path("server/logins"), "\n") < 2;) {
        PRESS("r");
        rig_pause(patience, "a second login");
    }
    rig_see("CRASHED");
    PRESS("q");
    await_no_remote_process();
}

static void a_hang_up_leaves_nothing(void **state) {
    start_endless_run();
    rig_tear_down(state);
    await_no_remote_process();
}

static void a_killed_tutor_leaves_nothing(void **state) {
    (void)state;
    start_endless_run();
    assert_int_equal(kill(rig_tutor(), SIGKILL), 0);
    await_no_remote_process();
}

#define SSH_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, rig_tear_down)

int main(void) {
    Error error;
    if (!rig_prepare()) {
        return TEST_SKIPPED;
    }
    if (!servers_have_ssh(&error)) {
        puts(error.message);
        return TEST_SKIPPED;
    }
    unsetenv("DISPLAY"); // or ssh might ask in a window
    snprintf(open_route, sizeof open_route, "ssh -F %s open", scratch_path("server/config"));
    snprintf(locked_route, sizeof locked_route, "ssh -F %s locked", scratch_path("server/config"));
    atexit(servers_stop);
    if (!servers_start_ssh(scratch_path("server"), &error)) {
        puts(error.message);
        return EXIT_FAILURE;
    }
    const struct CMUnitTest tests[] = {
        SSH_TEST(a_program_runs_with_no_shared_files),
        SSH_TEST(doctor_tries_the_route_to_a_worker_with_an_odd_path),
        SSH_TEST(a_missing_worker_is_named),
        SSH_TEST(a_passphrase_is_asked_for_outside_curses),
        SSH_TEST(a_lecture_logs_in_once_before_its_first_slide),
        SSH_TEST(a_route_that_fails_is_tried_twice_for_each_key),
        SSH_TEST(a_lost_link_leaves_nothing_and_can_be_retried),
        SSH_TEST(a_silent_link_is_replaced_after_a_cancel),
        SSH_TEST(a_hang_up_leaves_nothing),
        SSH_TEST(a_killed_tutor_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
