// Runs the cases of the programs in programs/ on the simulator.
#pragma once

#include "report/report.h"
#include "support/support.h"

typedef struct {
    const char *program; // without .cu
    const char *name;    // of the case
    bool faulty;
    int blocks, threads;
    uint64_t seed;
    bool debug;
    bool unchecked;
    const char *device; // sim:t4 if left out
} Trial;

// The program must compile. The caller frees the report.
Report *rig_run(Trial trial);

// Fails, and shows the finding, if the report has one.
void rig_assert_clean(const Report *report);

// The last and the first line of the program that end with the comment `// NAME`.
void rig_marked_lines(Trial trial, int *last, int *first);
