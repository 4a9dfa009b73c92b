// Which accesses happen before which.
//
// A clock ticks at each barrier, fence and signal. For barriers, a thread knows a time for each
// other thread of its block, and all that the other did before that time is in its past.
//
// For fences and flags the test is looser, so that it needs no clock for each pair of threads. An
// access is in a thread's past if its warp has since fenced and its block then signalled, and the
// thread's warp has since read a flag. Which flag it read is not asked.
#pragma once

#include "sim/exec/machine.h"
#include "sim/observe/race/stamp.h"

enum {
    MAX_BLOCK_WARPS = 32
};

// The times before which a warp's accesses were followed by a signal, and by a fence and a signal.
typedef struct {
    uint32_t signalled, published;
} Publication;

// What the blocks that may signal to one another have in common. One host thread runs them all.
typedef struct {
    uint32_t now; // it stops at UINT32_MAX
    uint32_t warp_count;
    Publication *ledger; // for each warp; NULL until the first signal
    size_t ledger_size;  // warps share entries if they are more, which only hides races
} Timeline;

// A time for each lane of a warp, or for each warp of a block.
typedef struct {
    uint32_t of[WARP_LANES];
} Times;

typedef struct {
    uint32_t met;      // when all its lanes last did
    uint32_t acquired; // when it last read a flag, or met a warp that had
    uint32_t fenced;
    bool just_fenced; // it has stored nothing since
    Times *lanes;     // what each lane knows; NULL until only some of them meet
} WarpOrder;

// All zeros, with a timeline, is ready for order_start.
typedef struct {
    Timeline *timeline;
    uint32_t block;
    uint32_t met; // when all its threads last did, or when it started
    uint32_t acquired, latest_acquire;
    uint32_t signalled; // `met`, as of the latest signal
    bool fence_waits;   // for a signal
    Times *known;       // what each warp knows, then each barrier; NULL until one has a count
    WarpOrder warps[MAX_BLOCK_WARPS];
} Order;

typedef enum {
    ORDER_NONE,
    ORDER_UNFENCED, // a flag would order them, had there been a fence
    ORDER_BEFORE,
} Precedence;

void order_start(Order *order, uint32_t block);
void order_free(Order *order);

void order_pass_barrier(Order *order);
void order_arrive(Order *order, uint32_t warp, uint32_t barrier);
void order_release(Order *order, uint32_t barrier, Mask members);
void order_meet(Order *order, uint32_t warp, Mask team, Mask alive);

void order_fence(Order *order, uint32_t warp);
// A write that another thread may be waiting for. `on_purpose` is false if it is more likely data.
void order_signal(Order *order, uint32_t warp, bool on_purpose);
void order_acquire(Order *order, uint32_t warp);

// How an earlier access stands to what a thread of this block does now. Another block's access must
// be on the same timeline, or have the time UINT32_MAX.
Precedence order_of(const Order *order, Stamp earlier, unsigned thread);
