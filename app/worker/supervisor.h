// The worker's hold on one child: start it, give it a job, watch it, end it.
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#include "report/request.h"
#include "worker/child/child.h"
#include "worker/session.h"

// All zeros is no child.
typedef struct {
    pid_t process;
    ChildPlan plan;
    Wire events;
    int input, output, errors; // our ends of its streams; the first is -1 once closed
    bool ready;
} Child;

// Starts a child, without waiting for it to be ready. `visible` is its CUDA_VISIBLE_DEVICES, or
// NULL.
bool supervisor_start(Child *child, const ChildPlan *plan, const char *visible, Error *error);

// Waits until the child's device is ready. False if it cannot be, or the run is no longer wanted.
bool supervisor_await(Child *child, Session *session, Error *error);

// Runs the build in `folder`, and completes the report. Afterwards the child is gone, unless it is
// fit for another run. False if the run was interrupted: then the report is of no use.
bool supervisor_run(Child *child, Session *session, const Request *request, const char *folder,
                    Phase phase, Report *report);

// Kills the child and all that it started. The caller reaps it later, since a GPU's can take long.
void supervisor_stop(Child *child);
