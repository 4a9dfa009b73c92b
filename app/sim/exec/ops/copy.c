// Asynchronous copies from global to shared memory. Each is done at once, so no wait has to.

#include "sim/exec/table.h"
#include "sim/observe/events.h"

enum {
    LONGEST_COPY = 16 // bytes for each lane
};

// The op as a plain access of one of its two addresses.
static Op one_side(const Op *op, Space space, Slot address, uint64_t offset, unsigned bytes) {
    Op side = *op;
    side.in[0] = address;
    side.offset = offset;
    side.mode = (Mode){.type = TYPE_B8, .space = space, .elements = (uint8_t)bytes};
    return side;
}

// The inputs are the destination, the source and its offset, the size, and perhaps how much of that
// to read. The rest is zeros.
static void copy(Warp *warp, const Op *op, Mask lanes) {
    uint64_t bytes = slot_get(warp, op->in[3], 0);
    if (bytes != 4 && bytes != 8 && bytes != LONGEST_COPY) {
        observe_missing_instruction(warp, op);
    }
    unsigned char values[WARP_LANES][LONGEST_COPY] = {{0}};
    Slot length = op->in[op->input_count - 1];
    Access access;

    Mask reading = 0;
    EACH_LANE (lane, lanes) {
        reading |= (Mask)(slot_get(warp, length, lane) > 0) << lane;
    }
    for (Mask left = reading; left != 0; left &= ~access.lanes) {
        uint64_t wanted = slot_get(warp, length, first_lane(left));
        Mask alike = 0;
        EACH_LANE (lane, left) {
            alike |= (Mask)(slot_get(warp, length, lane) == wanted) << lane;
        }
        if (wanted > bytes || (wanted & (wanted - 1)) != 0) {
            observe_missing_instruction(warp, op);
        }
        Op load =
            one_side(op, SPACE_GLOBAL, op->in[1], slot_get(warp, op->in[2], 0), (unsigned)wanted);
        FOR_CPU(access_examine)(&access, warp, &load, alike, ACCESS_LOAD);
        observe_access(warp, op, &access, ACCESS_LOAD, left == reading);
        EACH_LANE (lane, access.lanes) {
            memcpy(values[lane], access.region.storage + access.first + access.distances[lane],
                   wanted);
        }
    }

    Op store = one_side(op, SPACE_SHARED, op->in[0], op->offset, (unsigned)bytes);
    for (Mask left = lanes; left != 0; left &= ~access.lanes) {
        FOR_CPU(access_examine)(&access, warp, &store, left, ACCESS_STORE);
        observe_access(warp, op, &access, ACCESS_STORE, left == lanes);
        EACH_LANE (lane, access.lanes) {
            memcpy(access.region.storage + access.first + access.distances[lane], values[lane],
                   bytes);
        }
    }
}

#define COPY copy, "shared shared::cta ca cg L2::*", .traits = TRAIT_JUMP

const Operation FOR_CPU(copy_family)[] = {
    {"cp.async.global", UNTYPED, "mMu", COPY},
    {"cp.async.global", UNTYPED, "mMuu", COPY},
    {"cp.async.commit_group", UNTYPED, "", .run = table_run_nothing},
    {"cp.async.wait_group", UNTYPED, "u", table_run_nothing, .traits = TRAIT_JUMP},
    {"cp.async.wait_all", UNTYPED, "", table_run_nothing, .traits = TRAIT_JUMP},
    {0},
};
