// What an instruction counts for each time that it runs.
//
// The interpreter counts only segments. Their instructions' efforts are added up after the launch.
#pragma once

#include "sim/ptx/code.h"

// What NVIDIA's assembler is likely to make of an instruction, for the time estimate: machine
// instructions in all, and for each unit of an SM.
typedef struct {
    float issues;
    float floats, doubles, logic, multiplies, specials, shuffles;
    float latency; // cycles until its result can be used
} Toll;

struct Effort {
    uint32_t segment;
    uint32_t line;                               // among its routine's `sites`
    uint8_t float_operations, double_operations; // in each lane
    bool slow;
    bool branches; // it may send lanes different ways

    Toll toll;
    float chain_cycles; // that it adds to its segment's longest chain of dependent instructions
    float load_rounds;  // 1 if it is the first of a batch of loads that go out together
    float jumps;
    bool one_address; // all threads of a block give it the same address
};
