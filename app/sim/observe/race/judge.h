// Compares an access with those that came before it, and tells of the races.
#pragma once

#include "sim/exec/access.h"
#include "sim/observe/race/order.h"
#include "sim/observe/race/trail.h"

// What a block has done so far.
typedef struct {
    uint32_t barrier_site;      // of its latest barrier, or 0
    uint32_t lockstep_sites[2]; // of its first race between volatile accesses in a warp, or 0
    Candidates candidates;
    Mask passers[MAX_BLOCK_WARPS]; // lanes that went past a `_sync` call that awaits them
} History;

// One instruction's access to one array.
typedef struct {
    Warp *warp;
    const Order *order;
    History *history;
    const Trail *trail;
    const Region *region;
    unsigned char *storage;   // of the byte at which the trail starts
    uint64_t lead;            // bytes from there to the start of the array
    const Op *store;          // where its values are in registers, else NULL
    unsigned first_element;   // of the store's vector
    unsigned element_bytes;   // what an index counts
    bool in_library;          // the instruction is a toolkit header's
    bool is_shared;           // memory
    bool among_threads;       // other host threads are running other blocks
    atomic_bool *blocks_meet; // set once two blocks have touched one byte, and one wrote it
} Visit;

typedef enum {
    HAZARD_NONE,
    HAZARD_UNORDERED,
    HAZARD_UNFENCED,
    HAZARD_LOCKSTEP, // it was safe while the lanes of a warp moved together
} Hazard;

// Checks and stamps a run of bytes within one granule, given by its number.
void race_judge(const Visit *visit, uint64_t granule, const Granule *run);

// `offset` is in the trail.
void race_tell(const Visit *visit, Hazard hazard, Stamp earlier, Stamp later, uint64_t offset);
// Warns that the access went unchecked.
void race_tell_of_cap(const Visit *visit, Stamp stamp);

static inline bool stamps_share_warp(Stamp a, Stamp b) {
    return a.block == b.block && a.thread / WARP_LANES == b.thread / WARP_LANES;
}
