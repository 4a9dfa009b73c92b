// What a sample holds.
#pragma once

#include "sim/observe/sample/sample.h"

typedef enum {
    USE_LOAD,
    USE_STORE,
    USE_ATOMIC,
    USE_SHARED,
    USE_SHARED_ATOMIC,
    USE_LOCAL,
    USE_CONSTANT,
    USE_COUNT,
} Use;

typedef struct {
    uint64_t number; // its address, divided by its size
    uint32_t turns;  // that an atomic takes on it
} Sector;

// One access by one warp.
typedef struct {
    Use use;
    uint32_t site;
    uint32_t warp, position; // in the block; among that warp's accesses
    uint32_t passes;         // through L1 or shared memory
    uint32_t bytes;          // that its lanes asked for
    uint32_t sector_count;   // they follow those of the access before
    uint32_t line_count;
    const Window *window;
    bool is_first; // of its instruction
    bool skips_l1; // a volatile load, or an atomic whose result is awaited
    bool is_real;  // an atomic on floats
} Sampled;

struct Sample {
    LIST(Sampled) accesses;
    LIST(Sector) sectors;
    uint32_t spent[GPU_MAX_BLOCK_THREADS / WARP_LANES],
        positions[GPU_MAX_BLOCK_THREADS / WARP_LANES];
};
