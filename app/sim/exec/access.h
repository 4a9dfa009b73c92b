// From a row of addresses to a checked access. Every load, store and atomic starts here.
//
// An instruction's lanes mostly lie the same way from one warp to the next, only shifted. So each
// access is remembered, and one that repeats its shape needs a single check of its bounds.
#pragma once

#include "sim/exec/region.h"
#include "sim/exec/vector.h"

// The modifiers that any access may have. Those about caches change no result.
#define ACCESS_OPTIONS                                                                             \
    "global shared shared::cta local const param param::* volatile weak relaxed acquire release "  \
    "acq_rel cta gpu sys nc ca cg cs lu cv wb wt L1::* L2::* "

typedef enum {
    ACCESS_LOAD,
    ACCESS_STORE,
    ACCESS_ATOMIC,
} AccessKind;

enum {
    GROUP_LANES = 8,
    MEMO_STRIDE = 5,
    // With the least index of a warp below this, none is negative and none has wrapped around.
    INDEX_LIMIT = 1 << 30,
};

typedef enum {
    PATTERN_SCATTERED,
    PATTERN_UNIFORM,
    // These are only for whole warps. A block of 8 or 16 threads a row gives the last two.
    PATTERN_CONTIGUOUS,
    PATTERN_CONTIGUOUS_GROUPS,
    PATTERN_UNIFORM_GROUPS,
} AccessPattern;

// The lanes of one instruction that reach one region, all of them within its bounds.
struct Access {
    _Alignas(32) int32_t distances[WARP_LANES]; // in bytes from the lowest lane; 0 if not active
    // The same in the op's first input, which holds addresses or indices.
    union {
        uint32_t narrow[WARP_LANES];
        uint64_t wide[WARP_LANES];
    } steps;

    uint64_t key;
    uint64_t lowest, leeway; // the lowest lane's address may be from one to the sum of the two
    uint32_t least_step;     // of an indexed access: 0, or a negative number
    Mask lanes;
    unsigned lane_count;
    AccessPattern pattern;
    bool unbroken;  // the lanes are neighbours, and so are their addresses
    bool quiet;     // it is in global or shared memory, and only the counters observe it
    unsigned bytes; // for each lane
    uint32_t first; // the lowest lane's offset in the region
    Region region;

    // For the observers: what this shape costs at each offset in a line. A new shape clears it.
    uint16_t costs[ROW_BYTES];
};

// Fills in the access for the lowest of the lanes, and all others that rightly reach the same
// region. The rest wait for another call, so the fault that is reported is the lowest lane's.
void FOR_CPU(access_examine)(Access *access, Warp *warp, const Op *op, Mask lanes, AccessKind kind);

ALWAYS_INLINE bool access_same_shape(const Access *access, const void *row, Slot slot,
                                     uint64_t base) {
    Mask lanes = access->lanes;
    if ((lanes & (lanes - 1)) == 0) {
        return true;
    }
    if (slot.bytes == 4) {
        const uint32_t *addresses = row;
        return (lanes & ~LANES_WHERE(lane, addresses[lane] - (uint32_t)base ==
                                               access->steps.narrow[lane])) == 0;
    }
    const uint64_t *addresses = row;
    uint64_t differences = 0;
    if (lanes == ALL_LANES) {
        ALL (lane) {
            differences |= (addresses[lane] - base) ^ access->steps.wide[lane];
        }
    } else {
        ALL (lane) {
            differences |=
                choose64(lanes, lane, (addresses[lane] - base) ^ access->steps.wide[lane], 0);
        }
    }
    return differences == 0;
}

// A warp that has split would push the whole warp's shape out, so each size has its own place.
ALWAYS_INLINE Access *access_memo(const Warp *warp, const Op *op, Mask lanes) {
    return &warp->worker->accesses[(op->memo + lane_count(~lanes) * MEMO_STRIDE) % MEMO_COUNT];
}

ALWAYS_INLINE uint64_t access_array(const Warp *warp, const Op *op) {
    return *(const uint64_t *)slot_row(warp, op->array);
}

// Whether the lanes repeat the remembered access, within its bounds. If so, it is moved to them.
ALWAYS_INLINE bool access_repeat(Access *access, const Warp *warp, const Op *op, Mask lanes) {
    Slot slot = op->in[0];
    const void *row = slot_row(warp, slot);
    unsigned lane = first_lane(lanes);
    uint64_t base = slot.bytes == 4 ? ((const uint32_t *)row)[lane] : ((const uint64_t *)row)[lane];
    uint64_t address = base + op->offset;
    if (op->scale != 0) {
        if ((uint32_t)base + access->least_step >= INDEX_LIMIT) {
            return false;
        }
        address = access_array(warp, op) + base * op->scale + op->offset;
    }
    if (access->key != (warp->access_scope | op->access_key) || access->lanes != lanes ||
        address - access->lowest > access->leeway || (address & (access->bytes - 1)) != 0) {
        return false;
    }
    access->first = (uint32_t)(address - access->region.address);
    return (op_has(op, FLAG_SAME_ADDRESS) && lanes == warp->active) ||
           access_same_shape(access, row, slot, base);
}

// The access of some or all of the lanes to the address in the op's first input.
ALWAYS_INLINE Access *access_resolve(Warp *warp, const Op *op, Mask lanes, AccessKind kind) {
    Access *access = access_memo(warp, op, lanes);
    if (!access_repeat(access, warp, op, lanes)) {
        FOR_CPU(access_examine)(access, warp, op, lanes, kind);
    }
    return access;
}
