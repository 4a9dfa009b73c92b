// One run from the command line: its streams, its progress, and Ctrl-C.
#pragma once

#include "cli/echo.h"
#include "cli/input.h"
#include "lab/lab.h"

typedef struct {
    Input input;
    bool is_live; // the program's output is shown as it comes, and is not in the report
    Echo echo;
} Console;

// Gives the request's report, which the caller frees, or NULL if nothing could run. Ctrl-C stops
// the program, and the report tells how far it came.
Report *console_run(Console *console, Lab *lab, const Request *request, Error *error);

bool console_was_interrupted(void);
// After a Ctrl-C, ends this process as that would have, so that a shell's loop stops too.
void console_pass_on_interrupt(void);
