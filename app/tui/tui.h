// The full-screen tutor.
#pragma once

#include "base/error.h"
#include "course/course.h"
#include "lab/lab.h"

// A program of the learner's own.
typedef struct {
    const Strings *paths;
    const Request *options; // how to build and run it; it has no sources
} OwnProgram;

typedef struct {
    const OwnProgram *program; // to open in place of a lesson, or NULL
    const char *lesson;        // each is NULL if not given
    const char *device;
    const char *default_device; // serves if neither `device` nor a remembered choice does
    LabOptions lab;
    bool stacked; // keep the lab below the lesson at any width
} TuiOptions;

// Runs until the learner quits. The terminal is restored on every way out.
bool tui_run(Course *course, const TuiOptions *options, Error *error);
