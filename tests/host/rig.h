// Runs the cases of the programs in tests/host/programs on the simulator; see cases.h there.
#pragma once

#include "report/report.h"
#include "report/request.h"
#include "support/support.h"

// A faulty case, and the finding that it must get and its mended twin must not.
typedef struct {
    const char *program, *name;
    const char *kind;    // NULL for a case that is right as it stands
    const char *part;    // of the message
    const char *output;  // what both print, or NULL if that does not matter
    const char *besides; // the kind of a finding that both get, or NULL
} Mistake;

void rig_request(Request *request, const char *program);
// Frees the request. The caller frees the report.
Report *rig_run(Request *request);

// Runs a test for each, and gives main's result.
int rig_test_mistakes(const Mistake *mistakes, size_t count);
