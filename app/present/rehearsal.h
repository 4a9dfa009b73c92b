// A rehearsal: reports kept in a file, by lesson, code and knobs, and by focus for the x-ray's.
#pragma once

#include <stdbool.h>

#include "course/setup.h"

typedef struct Rehearsal Rehearsal;

// To record, the file need not exist. One that does must be a rehearsal, so that nothing else is
// ever overwritten. NULL on failure.
Rehearsal *rehearsal_open(const char *path, bool recording, Error *error);
// Accepts NULL.
void rehearsal_close(Rehearsal *rehearsal);

// Keeps the report in place of any other of this run, and replaces the file in one step. It does
// nothing unless the rehearsal was opened to record.
bool rehearsal_add(Rehearsal *rehearsal, const Lesson *lesson, const Setup *setup, Focus focus,
                   const Report *report, Error *error);
// A report for the caller to free, or NULL if this run was not rehearsed.
Report *rehearsal_find(const Rehearsal *rehearsal, const Lesson *lesson, const Setup *setup,
                       Focus focus);
