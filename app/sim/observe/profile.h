// From a launch's tally to its counters, in all and line by line.
#pragma once

#include "sim/exec/machine.h"

// Adds to `counters`, and to the plan's lines if it wants them. `footprint` is the launch's.
void profile_add_up(const Grid *grid, Tally *total, uint64_t footprint, Counters *counters);
