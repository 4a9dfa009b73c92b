// A huge launch of tiny blocks, with its allocation and copies, against the same in plain C.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "timing.h"

enum {
    COUNT = 100000000,
    ROUNDS = 9,
};

// Through this pointer the compiler cannot see, and drop, a copy.
static void *(*volatile const copy)(void *, const void *, size_t) = memcpy;

// The steps of workloads/increment.cu.
static double time_in_c(void) {
    const double start = clock_ms();
    int *values = mem_resize(NULL, COUNT, sizeof(int));
    for (int i = 0; i < COUNT; i++) {
        values[i] = i;
    }
    int *twins = mem_resize(NULL, COUNT, sizeof(int));
    copy(twins, values, COUNT * sizeof(int));
    for (int i = 0; i < COUNT; i++) {
        twins[i]++;
    }
    copy(values, twins, COUNT * sizeof(int));
    free(twins);
    int wrong = 0;
    for (int i = 0; i < COUNT; i++) {
        wrong += values[i] != i + 1;
    }
    free(values);
    if (wrong > 0) {
        bench_abandon("increment is wrong in plain C");
    }
    return clock_ms() - start;
}

static bool compare(const char *what, const char *unit, double ours, double theirs, double most) {
    const bool met = ours <= most * theirs;
    printf("  %-34s %6.0f %s %6.0f %s %6.2f (at most %g)  %s\n", what, ours, unit, theirs, unit,
           ours / theirs, most, bench_mark(met));
    return met;
}

bool bench_increment(const Bench *bench) {
    (void)bench;
    printf("increment of %s ints in blocks of 32, with --no-checks (medians of %d)\n",
           number_count(COUNT).text, ROUNDS);
    double times[ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        times[round] = time_in_c();
    }
    char *sizes[] = {mem_format("%d", COUNT), mem_format("%d", COUNT / 10)};
    const Trial trials[] = {{"increment", sizes[0], .rounds = ROUNDS},
                            {"increment", sizes[1], .rounds = ROUNDS}};
    Cost costs[COUNT_OF(trials)];
    time_in_turn(trials, COUNT_OF(trials), costs);
    free(sizes[0]);
    free(sizes[1]);
    const Cost all = costs[0];
    const Cost tenth = costs[1];
    const double buffer_bytes = 2.0 * COUNT * sizeof(int);
    bool met = compare("the whole run, against plain C", "ms", all.whole_ms,
                       bench_median(times, ROUNDS), 5);
    met &= compare("peak memory, against the buffers", "MB", all.peak_bytes / 1e6,
                   buffer_bytes / 1e6, 1.15);
    met &= compare("the kernel, against a tenth of it", "ms", all.kernel_ms, tenth.kernel_ms, 11);
    return met;
}
