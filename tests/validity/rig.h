// Runs the cases of a program in programs/ on the simulator, optimised and as a -G build.
#pragma once

#include "report/report.h"
#include "support/support.h"

// The one finding that a faulty case must give. Its lines are marked in the program.
typedef struct {
    const char *name;
    const char *kind;
    uint64_t count;
    const char *said[2]; // parts of the message
    const char *on_gpu;  // likewise; these three may be left out
} Expected;

// Checks the case, and that its mended twin is clean.
void rig_check_fault(const char *program, const Expected *expected);
void rig_check_clean(const char *program, const char *name);

// The caller frees the report.
Report *rig_run(const char *program, const char *name, bool mended, bool debug, bool checks);
