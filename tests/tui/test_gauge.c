// A slow link gets the layout that scrolls cheaply. The test plays the terminal itself.
#include <poll.h>
#include <pty.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/process.h"
#include "tui/gauge.h"
#include "tui/rig.h"

static const char question[] = "\033[5n";
static const char answer[] = "\033[0n";

static void only_a_gap_between_the_answers_is_slow(void **state) {
    (void)state;
    Gauge far = {.awaited = 2};
    assert_false(gauge_take_answer(&far, 5000));
    assert_false(gauge_take_answer(&far, 5002));
    assert_false(gauge_take_answer(&far, 9000)); // nobody asked
    Gauge slow = {.awaited = 2};
    assert_false(gauge_take_answer(&slow, 10));
    assert_true(gauge_take_answer(&slow, 300));
}

// Reads until `text` has come, and drops all up to its end. Gives how many bytes that was.
static size_t await(int terminal, Buffer *seen, const char *text) {
    const char *found = NULL;
    for (const Patience patience = rig_patience();
         (found = strstr(buffer_text(seen), text)) == NULL; rig_pause(patience, text)) {
        char bytes[4096];
        while (poll(&(struct pollfd){.fd = terminal, .events = POLLIN}, 1, 0) > 0) {
            const ssize_t length = read(terminal, bytes, sizeof bytes);
            assert_true(length > 0);
            buffer_append(seen, bytes, (size_t)length);
        }
    }
    const size_t length = (size_t)(found - seen->data) + strlen(text);
    buffer_drop(seen, length);
    return length;
}

static void type(int terminal, const char *keys) {
    assert_int_equal(write(terminal, keys, strlen(keys)), strlen(keys));
}

static void a_wide_screen_on_a_slow_link_scrolls_in_under_two_kilobytes(void **state) {
    (void)state;
    int terminal = -1;
    const pid_t tutor = forkpty(&terminal, NULL, NULL, &(struct winsize){50, 200, 0, 0});
    if (tutor == 0) {
        setenv("SSH_CONNECTION", "127.0.0.1 1 127.0.0.1 22", 1);
        setenv("TERM", "xterm-256color", 1);
        execl(BUILD_DIR "/cudatutor", "cudatutor", "vector-add", "--device", "sim", NULL);
        _exit(EXIT_FAILURE);
    }
    Buffer seen = {0};
    await(terminal, &seen, question);
    await(terminal, &seen, question);
    type(terminal, answer);
    await(terminal, &seen, "CORRECT");
    type(terminal, "?");
    await(terminal, &seen, "Keys"); // so the first answer has been read
    poll(NULL, 0, 200);
    type(terminal, "q");
    type(terminal, answer);
    await(terminal, &seen, "slow,");

    // The prompt marks the end of what a key has sent.
    type(terminal, "\r");
    await(terminal, &seen, "cancel");
    type(terminal, "\r");
    await(terminal, &seen, "quit");
    for (int line = 0; line < 30; line++) {
        type(terminal, "j");
        poll(&(struct pollfd){.fd = terminal, .events = POLLIN}, 1, -1);
        type(terminal, "\r");
        assert_in_range(await(terminal, &seen, "cancel"), 1, 1999);
        type(terminal, "\r");
        await(terminal, &seen, "quit");
    }
    type(terminal, "q");
    assert_int_equal(process_wait(tutor), 0);
    close(terminal);
    buffer_free(&seen);
}

int main(void) {
    test_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_gap_between_the_answers_is_slow),
        cmocka_unit_test(a_wide_screen_on_a_slow_link_scrolls_in_under_two_kilobytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
