// One lesson run at a series of block sizes. The caller does the running:
//
//     while (sweep_next(&sweep, &block)) { ...run it...; sweep_record(&sweep, report); }
#pragma once

#include <stdbool.h>

#include "base/error.h"
#include "base/shape.h"
#include "report/report.h"

typedef struct {
    Shape block;
    Shape grid;
    Verdict verdict;
    bool launched; // false if it was refused: then there is no time and no occupancy
    double time_ms;
    Timer timer;
    Occupancy occupancy;
} SweepPoint;

enum {
    SWEEP_MAX_POINTS = 1024
};

// All zeros is the empty sweep.
typedef struct {
    LIST(SweepPoint) points;
    size_t done; // the points before this one have results
    Device device;
} Sweep;

// Plans the points: `1:1024` doubles, `32:256:32` steps, and `8x32,32x8` is a list.
bool sweep_plan(Sweep *sweep, const char *blocks, Error *error);
// The next block to run; false when all are done.
bool sweep_next(const Sweep *sweep, Shape *block);
void sweep_record(Sweep *sweep, const Report *report);
// The fastest point whose result is not known to be wrong, or NULL.
const SweepPoint *sweep_best(const Sweep *sweep);
void sweep_free(Sweep *sweep);
