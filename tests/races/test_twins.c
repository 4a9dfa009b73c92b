// Each racy kernel is caught at its two lines on every schedule, and its mended twin is clean.

#include <stdlib.h>

#include "races/rig.h"

typedef struct {
    const char *name;
    const char *cure; // in the message, in the plain order
    int threads;      // the only size of block that it is for, or 0
    Severity severity;
} Twin;

static Twin twins[] = {
    {"reverse", .cure = "Put a `__syncthreads()` between lines"},
    {"tiles", .cure = "comes round the loop"},
    {"tree", .cure = "end each round with a `__syncthreads()`"},
    {"scan", .cure = "Put a `__syncthreads()` between lines"},
    {"neighbour_lane", .cure = "`__syncwarp()` will do"},
    {"half_warp", .cure = "Thread 16 writes it"},
    {"other_warp", .cure = "Thread 32 writes it"},
    {"one_address", .cure = "Only one of the values is kept"},
    {"overlapping_blocks", .cure = "how the index uses `blockIdx`"},
    {"far_blocks", .cure = "how the index uses `blockIdx`"},
    {"counter", .cure = "`atomicAdd`"},
    {"block_counter", .cure = "`atomicAdd`"},
    {"volatile_counter", .cure = "`atomicAdd`"},
    {"stencil", .cure = "changed in place"},
    {"across_blocks", .cure = "does not span blocks"},
    {"late_zero", .cure = "atomically updates the shared variable `sum`"},
    {"first_block_zeroes", .cure = "`cudaMemset`"},
    {"early_total", .cure = "atomically updates it"},
    {"bytes", .cure = "reads element 0 of the shared array `s`. Thread 1 writes it"},
    {"wide", .cure = "reads element 1 of the shared array `s`. Thread 0 writes it"},
    {"variable", .cure = "the device variable `latest`"},
    {"called", .cure = "Thread 0 of block 0 writes it too"},
    {"last_warp", "no longer safe", .threads = 64},
    {"named_barrier", .cure = "Thread 31 writes it"},
    {"lock", "`__threadfence()`", .severity = SEVERITY_WARNING},
    {"after_unlock", .cure = "`atomicAdd`"},
    {"volatile_array", .cure = "A barrier does not span blocks"},
    {"volatile_broadcast", .cure = "Put a `__syncthreads()` between lines"},
    {"compare_and_store", .cure = "`atomicMax`"},
};

static const Trial schedules[] = {
    {.blocks = 3, .threads = 64},
    {.blocks = 2, .threads = 1024, .seed = 1},
    {.blocks = 40, .threads = 192, .seed = 7},
    {.blocks = 5, .threads = 128, .seed = 2, .debug = true},
};

static void check_faulty(const Twin *twin, Trial trial) {
    int line = 0;
    int other_line = 0;
    rig_marked_lines(trial, &line, &other_line);
    trial.faulty = true;
    Report *report = rig_run(trial);
    assert_int_equal(report->exit_code, 0);
    assert_int_equal(report->findings.count, 1);
    const Finding *race = report->findings.items;
    assert_string_equal(race->kind, "race");
    assert_int_equal(race->severity, twin->severity);
    assert_int_equal(race->line, line);
    assert_int_equal(race->other_line, other_line);
    assert_int_equal(race->culprit.launch, 1);
    char *culprit =
        mem_format("Thread %u of block %u ", race->culprit.thread.x, race->culprit.block.x);
    assert_contains(race->message, culprit);
    assert_contains(race->message, trial.seed == 0 ? twin->cure : "");
    free(culprit);
    report_free(report);
}

static void only_the_faulty_twin_races(void **state) {
    const Twin *twin = *state;
    for (size_t i = 0; i < COUNT_OF(schedules); i++) {
        Trial trial = schedules[i];
        trial.program = "races";
        trial.name = twin->name;
        trial.threads = twin->threads > 0 ? twin->threads : trial.threads;
        check_faulty(twin, trial);
        Report *mended = rig_run(trial);
        rig_assert_clean(mended);
        report_free(mended);
    }
}

int main(void) {
    test_isolate();
    struct CMUnitTest tests[COUNT_OF(twins)];
    for (size_t i = 0; i < COUNT_OF(twins); i++) {
        tests[i] = (struct CMUnitTest){twins[i].name, only_the_faulty_twin_races,
                                       .initial_state = &twins[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
