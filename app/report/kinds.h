// The kinds of finding, and what goes with each unless the finding knows better.
#pragma once

#include "report/report.h"

typedef struct {
    const char *name;
    const char *lesson; // the id of a built-in lesson, or ""
    const char *on_gpu; // a sentence or two, or ""
} FindingKind;

extern const FindingKind finding_kinds[];
extern const size_t finding_kind_count;

// NULL if there is none of this name.
const FindingKind *kinds_find(const char *name);
// Fills in `on_gpu` and `lesson` where they are empty. The finding must own its strings.
void kinds_complete(Finding *finding);
// Drops the findings that only follow from another: a read that races may come before the write
// that it wanted, and then the race is the whole story.
void kinds_drop_symptoms(Report *report);
