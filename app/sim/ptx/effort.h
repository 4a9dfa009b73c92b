// What an instruction counts for each time that it runs.
//
// The interpreter counts only segments. Their instructions' efforts are added up after the launch.
#pragma once

#include "sim/ptx/code.h"

struct Effort {
    uint32_t segment;
    uint32_t line;                               // among its routine's `sites`
    uint8_t float_operations, double_operations; // in each lane
    bool slow;
    bool branches; // it may send lanes different ways
};
