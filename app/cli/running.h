// What `run` and `sweep` share: the options that say where and how code runs.
#pragma once

#include "cli/knobs.h"
#include "cli/options.h"
#include "lab/lab.h"

#define RUNNING_OPTIONS                                                                            \
    (WITH(DEVICE) | WITH(VIA) | WITH(TIMEOUT) | WITH(NO_CHECKS) | WITH(DEBUG) | WITH(SEED) |       \
     WITH(DEVICES) | WITH(FORCE_GPU) | WITH(INCLUDE) | WITH(DEFINE) | WITH(NVCC))

// Puts those options into a request.
bool running_apply(const Arguments *arguments, Request *request, Error *error);
// Makes a new request into one for the files that the operands name: with those options, the
// arguments after --, and --kernel, --grid and --block.
bool running_program(const Arguments *arguments, Request *request, Error *error);

// Gives the request's report, which the caller frees, or NULL if nothing could run.
Report *running_submit(Lab *lab, const Request *request, Error *error);
// The same for a lesson at its chosen knobs.
Report *running_lesson(Lab *lab, const Arguments *arguments, const Chosen *chosen, Error *error);
