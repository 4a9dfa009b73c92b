// What the interpreter tells its observers. It neither counts nor words a message itself.
#pragma once

#include <stdnoreturn.h>

#include "sim/observe/probe/probe.h"
#include "sim/observe/race/race.h"
#include "sim/observe/sample/sample.h"
#include "sim/observe/usage.h"
#include "sim/observe/valid/valid.h"

// Where to count what an op of the running frame does.
ALWAYS_INLINE Counters *observe_counters(const Warp *warp, const Op *op) {
    return &warp->lines[op->line];
}

// Comes before the access is made. An instruction's lanes may make several, in different regions.
ALWAYS_INLINE void observe_access(Warp *warp, const Op *op, Access *access, AccessKind kind,
                                  bool is_first) {
    Counters *counters = observe_counters(warp, op);
    Cost cost = {0};
    if (access->region.space == SPACE_SHARED) {
        cost = traffic_count_shared(warp, counters, access, kind, is_first);
    } else if (access->region.space == SPACE_GLOBAL) {
        cost = traffic_count_global(warp, counters, access, kind, is_first);
    } else if (access->region.space == SPACE_LOCAL) {
        counters->local_requests += is_first;
    } else if (access->region.space == SPACE_CONST) {
        counters->constant_requests += is_first;
    }
    if (warp->sample != NULL) {
        sample_access(warp, op, access, kind, is_first);
    }
    if (warp->probe != NULL) {
        probe_access(warp, op, access, kind, cost);
    }
    if (warp->watched) {
        valid_access(warp, op, access, kind);
        if (access->region.space == SPACE_SHARED || access->region.space == SPACE_GLOBAL) {
            races_access(warp, op, access, kind);
        }
        usage_access(op, access, kind);
    }
}

static inline bool observe_only_counts(const Warp *warp, Space space) {
    return (space == SPACE_GLOBAL || space == SPACE_SHARED) && !warp->watched &&
           warp->sample == NULL && warp->worker->grid->probe == NULL;
}

// observe_access for a quiet access of all the op's lanes, in a form that calls nothing. False,
// with nothing counted, if its cost has yet to be measured.
ALWAYS_INLINE bool observe_quiet_access(Warp *warp, const Op *op, Access *access, AccessKind kind) {
    bool shared = access->region.space == SPACE_SHARED;
    if (*traffic_memo(access, shared) == 0) {
        return false;
    }
    if (shared) {
        traffic_count_shared(warp, observe_counters(warp, op), access, kind, true);
    } else {
        traffic_count_global(warp, observe_counters(warp, op), access, kind, true);
    }
    return true;
}

// The warp is at the start of the kernel.
static inline void observe_warp(Warp *warp) {
    const Grid *grid = warp->worker->grid;
    warp->lines->warps++;
    warp->probe = grid->probe != NULL && probe_wants(grid->probe, warp->block) ? grid->probe : NULL;
    const size_t i = warp->block->number != grid->sampled_blocks[0];
    sample_set(warp, warp->block->number == grid->sampled_blocks[i] ? grid->samples[i] : NULL);
}

// The warp's active lanes are about to run the segment.
ALWAYS_INLINE void observe_segment(Warp *warp, const Segment *segment) {
    Passage *passage = &warp->passages[segment->number];
    passage->runs++;
    passage->lanes += warp->active_count;
    if (warp->probe != NULL) {
        probe_segment(warp, segment);
    }
}

// The block has ended, or other blocks may run before it goes on.
static inline void observe_turn(const Block *block, Turn turn) {
    const Warp *first = block->warps;
    if (first->probe != NULL) {
        probe_settle(first->probe);
    }
    if (turn == TURN_DONE) {
        uint64_t all = 0;
        uint64_t longest = 0;
        for (const Warp *warp = first; warp < first + first->worker->grid->warp_count; warp++) {
            all += warp->clock;
            longest = warp->clock > longest ? warp->clock : longest;
        }
        spans_add(&first->worker->tally.spans, (Spans){all, longest, longest, all});
    }
}

static inline void observe_divergence(Warp *warp, const Op *op) {
    observe_counters(warp, op)->divergent_branches++;
}

// Lanes that arrive apart count once, with the lowest.
static inline void observe_barrier(Warp *warp, const Op *op, Mask lanes) {
    observe_counters(warp, op)->barriers += lanes >> first_lane(warp->alive) & 1;
    if (warp->probe != NULL) {
        probe_barrier(warp, op);
    }
}

static inline void observe_fence(Warp *warp) {
    if (warp->watched) {
        races_fence(warp);
    }
}

// Faults. Each leaves a finding with the worker, and escapes from the interpreter.

// An access that is outside its region, misaligned, or a write to what may only be read.
typedef struct {
    AccessKind kind;
    unsigned lane;
    uint64_t address;
    unsigned bytes;
    Region region;
} Stray;

noreturn void observe_stray(Warp *warp, const Op *op, const Stray *stray);
// Is no fault yet for a near miss with checks on. That is noted, and fails the launch at its end.
// It gives those of the lanes that miss likewise, whose access must be left out.
Mask observe_overrun(Warp *warp, const Op *op, const Stray *stray, Mask lanes,
                     const uint64_t *addresses);
noreturn void observe_deadlock(Block *block);
noreturn void observe_outsider(Warp *warp, const Op *op, unsigned lane, Mask members);
noreturn void observe_assert(Warp *warp, const Op *op, Word condition);
noreturn void observe_trap(Warp *warp, const Op *op);
noreturn void observe_stack_overflow(Warp *warp, const Op *op);
noreturn void observe_bad_call(Warp *warp, const Op *op);
noreturn void observe_bad_free(Warp *warp, const Op *op, unsigned lane);
noreturn void observe_missing_function(Warp *warp, const Op *op, const char *name);
noreturn void observe_missing_instruction(Warp *warp, const Op *op);
