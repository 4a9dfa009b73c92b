// Which bits of an op's results are undefined, given those of its inputs.
#pragma once

#include "sim/exec/machine.h"

// For an op whose results depend on nothing but its inputs in the same lane. It has not run yet.
// `doubted` are those of the lanes in which some input is undefined.
void valid_compute(Warp *warp, const Op *op, Mask lanes, Mask doubted);
