// Kernels that share memory rightly get the right answer and no finding, on every schedule.

#include <stdlib.h>

#include "races/rig.h"

enum {
    THREAD_COUNT = -1 // as an answer: the threads in the grid
};

typedef struct {
    const char *name;
    int answer;
    const char *device;
} Idiom;

static Idiom idioms[] = {
    {"own_bytes", .answer = 4},
    {"found_flag", .answer = 1},
    {"early_exit", .answer = 1},
    {"shuffles", .answer = THREAD_COUNT},
    {"tile_sync", .answer = 8},
    {"large_tile", .answer = 3},
    {"relay", .answer = 1},
    {"every_thread_locks", .answer = THREAD_COUNT},
    {"plain_unlock", .answer = THREAD_COUNT},
    {"shared_lock", .answer = THREAD_COUNT},
    {"last_block", .answer = THREAD_COUNT},
    {"flag_chain", .answer = THREAD_COUNT},
    {"lane_flags", .answer = 1},
    {"release_acquire", .answer = THREAD_COUNT},
    {"swap_loop", .answer = THREAD_COUNT},
    {"look_before_max", .answer = THREAD_COUNT},
    {"one_liner", .answer = 1},
    {"grid_sync", .answer = 4},
    {"async_copy", 3, .device = "sim:a100"},
};

static const Trial schedules[] = {
    {.blocks = 3, .threads = 64},
    {.blocks = 7, .threads = 128, .seed = 5},
    {.blocks = 3, .threads = 64, .seed = 2, .debug = true},
};

static void is_clean(void **state) {
    const Idiom *idiom = *state;
    for (size_t i = 0; i < COUNT_OF(schedules); i++) {
        Trial trial = schedules[i];
        trial.program = "clean";
        trial.name = idiom->name;
        trial.device = idiom->device;
        Report *report = rig_run(trial);
        rig_assert_clean(report);
        assert_int_equal(strtol(buffer_text(&report->output), NULL, 10),
                         idiom->answer == THREAD_COUNT ? trial.blocks * trial.threads
                                                       : idiom->answer);
        report_free(report);
    }
}

int main(void) {
    test_isolate();
    struct CMUnitTest tests[COUNT_OF(idioms)];
    for (size_t i = 0; i < COUNT_OF(idioms); i++) {
        tests[i] = (struct CMUnitTest){idioms[i].name, is_clean, .initial_state = &idioms[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
