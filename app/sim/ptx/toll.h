// The decoder's side of the time estimate.
#pragma once

#include "sim/ptx/decoder.h"
#include "sim/ptx/effort.h"

// `scaled` says that an input is an index times a constant, which a sum takes in for free.
Toll toll_of(const Step *step, bool scaled);
bool toll_scales(const Step *step);

// Fills in the second half of each effort.
void chain_judge(const Decoder *decoder);
