// Runs the built-in lessons from a test, through one worker that ends with the test program.
//
//     Report *report = rig_run("vector-add", "n=1000 block=16x16 variant=no-guard");
//     assert_verdict(report, VERDICT_CRASHED);
//     report_free(report);
//
// Call test_isolate first. Whatever goes wrong on the way fails the test, with the reason.
#pragma once

#include <stdbool.h>

#include "course/course.h"
#include "course/setup.h"
#include "lab/lab.h"
#include "support/support.h"

Course *rig_course(void);
Lab *rig_lab(void);
const Lesson *rig_lesson(const char *id);

// The defaults, changed by `settings`: NAME=VALUE words, such as "preset=full n=2^20", or "".
Setup rig_setup(const Lesson *lesson, const char *settings);
Setup rig_assigned(const Lesson *lesson, const Assignments *assignments);

// The caller frees each report. rig_run uses the default simulated GPU.
Report *rig_run(const char *id, const char *settings);
Report *rig_run_on(const char *device, const char *id, const char *settings);
Report *rig_run_setup(const char *device, const Lesson *lesson, const Setup *setup);
// With `code` as the learner's edited copy.
Report *rig_run_code(const Lesson *lesson, const Setup *setup, const char *code);

// Shows the findings, the mismatches and the compiler's output if the verdict is another.
#define assert_verdict(report, wanted) assert_true(rig_has_verdict((report), (wanted)))
bool rig_has_verdict(const Report *report, Verdict wanted);
// Runs the setup on the simulator. If the verdict is another, or a correct run has a race, it also
// shows the command to repeat the run.
bool rig_gives(const Lesson *lesson, const Setup *setup, Verdict wanted);
void rig_print_command(const Lesson *lesson, const Setup *setup);

// Whether the lesson is to be tested: $CUDATUTOR_LESSONS, if set, lists the ids with commas.
bool rig_selects(const char *id);
// Runs `check` as one test for each selected lesson, and gives the number that failed.
int rig_each_lesson(const char *name, void (*check)(const Lesson *lesson));
