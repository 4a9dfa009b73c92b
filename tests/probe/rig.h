// Runs a program of this folder on a simulated H100.
#pragma once

#include "report/report.h"
#include "support/support.h"

typedef struct {
    const char *file;     // scenes.cu if left out
    const char *argument; // may be left out, as may the rest
    Focus focus;          // with steps, it runs the -G build
    bool unchecked;
    const char *threads; // of the simulator
} Trial;

// The program must compile. The caller frees the report.
Report *rig_run(Trial trial);
#define TRY(...) rig_run((Trial){__VA_ARGS__})

// The line of scenes.cu that ends with the comment `// mark`.
int rig_line(const char *mark);
