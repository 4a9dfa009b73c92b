// From a launch's tally to its counters, in all and line by line.
#pragma once

#include "sim/exec/machine.h"

// Adds to `counters`, and to the plan's lines if it wants them. After a fault it leaves out what
// the blocks beyond the faulty one may or may not have got to.
void profile_add_up(const Grid *grid, Tally *total, bool faulted, Counters *counters);
