// What the race detector keeps for a launch and for a block.
#pragma once

#include "sim/observe/race/judge.h"
#include "sim/observe/race/race.h"

enum {
    WATCH_BUCKETS = 256
};

// An allocation that the launch has used.
typedef struct Watch Watch;
struct Watch {
    const Window *window;
    Trail trail; // it has no pages if it needs no watching
    Watch *next;
};

struct GridRaces {
    _Atomic(Watch *) buckets[WATCH_BUCKETS];
    Store store;
    atomic_bool blocks_meet;
    Timeline timeline; // of a grid whose blocks run in order
};

// A warp's access, apart from the interpreter's record of it.
typedef struct {
    const Op *op;
    uint32_t first;
    Mask lanes;
    uint32_t site, time;
    uint8_t warp, bytes;
    uint8_t manner;
    bool writes;
    bool unbroken;                 // neighbours at neighbouring addresses
    int32_t distances[WARP_LANES]; // unless it is unbroken
} Footprint;

// Reads cannot race until there is a write. Most phases of a kernel only read an array or only
// write it, so reads are put off, and dropped unseen at the next barrier if no write has come.
typedef struct {
    Trail trail;
    uint32_t phase; // the time of the barrier since which the next two hold
    bool written;
    LIST(Footprint) put_off;
} SharedWatch;

struct BlockRaces {
    Order order;
    History history;
    Timeline timeline;        // of its own, unless the grid has one
    LIST(SharedWatch) arrays; // by window
};

// The window's watch, which is made if the launch has none yet.
const Watch *races_watch(const Grid *grid, const Window *window);

static inline _Atomic(Watch *) *races_bucket(const Grid *grid, const Window *window) {
    return &grid->races->buckets[(uintptr_t)window / sizeof *window % WATCH_BUCKETS];
}
