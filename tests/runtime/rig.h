// Runs a CUDA program on the simulator.
#pragma once

#include "report/report.h"
#include "support/support.h"

#define RUNTIME_TESTS SOURCE_DIR "/tests/runtime/"

typedef struct {
    const char *files[2]; // inside tests/runtime; the second may be NULL
    const char *device;
    const char *argument; // these may be left out
    const char *flag;
    int device_count;
    bool cold;
    bool unchecked;
} Trial;

// The program must compile. The caller frees the report.
Report *rig_run(Trial trial);
