// What a build tells about a program, as notes and findings in its report.
#pragma once

#include "report/report.h"
#include "report/request.h"

// The architecture that the compiler's complaints or the program's own -arch ask for, or 0.
int advice_architecture(const Request *request, const Report *report, bool built);

// After a compile error: the way out, for mistakes that are the toolkit's or the GPU's doing more
// than the learner's. If a library that only a GPU runs is missing, the simulator refuses the
// program instead.
void advice_on_failure(const Request *request, Report *report);

// Tells of flags that were added, and of an -arch that is too new for the report's device.
void advice_on_build(const Request *request, const char *folder, Report *report);

// After a run on the simulator: warns of times that the program took for itself.
void advice_on_simulating(const char *folder, Report *report);
