// Whether the learner has done what a lesson's "try" step asks.
#pragma once

#include <stdbool.h>

#include "course/lesson.h"
#include "course/setup.h"
#include "report/report.h"

// The state of the lab when a result is on the screen.
typedef struct {
    const Setup *setup; // that gave the report
    const Report *report;
    const char *panel; // the name of the one that is open
    int step;          // of the walk through the host code, or of the stepper, from 1; else 0
    bool pinned, swept, edited, exported;
} Facts;

bool try_is_met(const Lesson *lesson, const Try *step, const Facts *facts);
// Whether this result meets the step on some panel and at some step of it, with every action done.
bool try_can_be_met(const Lesson *lesson, const Try *step, const Setup *setup,
                    const Report *report);
