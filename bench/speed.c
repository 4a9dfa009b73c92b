// The simulator's time for each workload: against its peers, on two cores, and with checks on.

#include <stdio.h>
#include <unistd.h>

#include "timing.h"

static const double MOST_TIMES_POCL = 4;
static const double LEAST_GAIN_OF_TWO_CORES = 1.7;
static const double LEAST_LEAD_ON_OCLGRIND = 300;
static const double MOST_TIMES_THE_MEMORY = 4;

static Label shown(double elapsed_ms) {
    return elapsed_ms > 0 ? number_ms(elapsed_ms) : (Label){"unknown"};
}

// Ends a row. A ratio that is not known misses no target.
static bool conclude(bool known, double ratio, bool met) {
    if (known) {
        printf(" %7.2f  %s\n", ratio, bench_mark(met));
    } else {
        printf(" %7s\n", "unknown");
    }
    fflush(stdout);
    return met || !known;
}

bool bench_speed(const Bench *bench) {
    (void)bench;
    printf("The simulator with --no-checks: at most %.0f times as long as PoCL\n", MOST_TIMES_POCL);
    printf("  %-11s %9s %9s %9s %9s %7s\n", "workload", "plain C", "Oclgrind", "PoCL", "simulator",
           "ratio");
    bool met = true;
    for (const Workload *workload = workloads; workload < workloads + WORKLOAD_COUNT; workload++) {
        const double oclgrind_ms = time_peer(PEER_OCLGRIND, workload);
        const double pocl_ms = time_peer(PEER_POCL, workload);
        const double ours_ms = time_simulator(&(const Trial){.program = workload->name}).kernel_ms;
        printf("  %-11s %9s %9s %9s %9s", workload->name, shown(time_plain_c(workload)).text,
               shown(oclgrind_ms).text, shown(pocl_ms).text, shown(ours_ms).text);
        met = conclude(pocl_ms > 0, ours_ms / pocl_ms, ours_ms <= MOST_TIMES_POCL * pocl_ms) && met;
    }
    return met;
}

bool bench_cores(const Bench *bench) {
    (void)bench;
    printf("Two cores against one: at least %.1f times as fast\n", LEAST_GAIN_OF_TWO_CORES);
    if (sysconf(_SC_NPROCESSORS_ONLN) < 2) {
        puts("  not run: this machine has one core");
        return true;
    }
    printf("  %-11s %9s %9s %7s\n", "workload", "one", "two", "ratio");
    bool met = true;
    for (const Workload *workload = workloads; workload < workloads + WORKLOAD_COUNT; workload++) {
        const Trial trials[] = {{workload->name, .threads = 1}, {workload->name, .threads = 2}};
        Cost costs[COUNT_OF(trials)];
        time_in_turn(trials, COUNT_OF(trials), costs);
        const double one_ms = costs[0].kernel_ms;
        const double two_ms = costs[1].kernel_ms;
        printf("  %-11s %9s %9s", workload->name, shown(one_ms).text, shown(two_ms).text);
        met = conclude(true, one_ms / two_ms, one_ms >= LEAST_GAIN_OF_TWO_CORES * two_ms) && met;
    }
    return met;
}

static bool compare_memory(const char *program, Cost plain, Cost checked) {
    const double ratio = checked.peak_bytes / plain.peak_bytes;
    printf("  %-11s %6.1f MB %6.1f MB", program, plain.peak_bytes / 1e6, checked.peak_bytes / 1e6);
    return conclude(true, ratio, ratio <= MOST_TIMES_THE_MEMORY);
}

bool bench_checks(const Bench *bench) {
    (void)bench;
    printf("All checks on: at least %.0f times as fast as Oclgrind --data-races --uninitialized\n",
           LEAST_LEAD_ON_OCLGRIND);
    printf("  %-11s %9s %9s %7s\n", "workload", "Oclgrind", "simulator", "ratio");
    bool met = true;
    Cost checked[WORKLOAD_COUNT];
    for (size_t i = 0; i < WORKLOAD_COUNT; i++) {
        const double oclgrind_ms = time_peer(PEER_OCLGRIND_CHECKING, &workloads[i]);
        checked[i] = time_simulator(&(const Trial){workloads[i].name, .checks = true});
        const double lead = oclgrind_ms / checked[i].kernel_ms;
        printf("  %-11s %9s %9s", workloads[i].name, shown(oclgrind_ms).text,
               shown(checked[i].kernel_ms).text);
        met = conclude(oclgrind_ms > 0, lead, lead >= LEAST_LEAD_ON_OCLGRIND) && met;
    }

    printf("Their peak memory: at most %.0f times that of the run without them\n",
           MOST_TIMES_THE_MEMORY);
    printf("  %-11s %9s %9s %7s\n", "workload", "without", "with", "ratio");
    for (size_t i = 0; i < WORKLOAD_COUNT; i++) {
        const Cost plain = time_simulator(&(const Trial){workloads[i].name, .rounds = 1});
        met = compare_memory(workloads[i].name, plain, checked[i]) && met;
    }
    Trial large = {"increment", "30000000", .rounds = 1};
    const Cost plain = time_simulator(&large);
    large.checks = true;
    return compare_memory(large.program, plain, time_simulator(&large)) && met;
}
