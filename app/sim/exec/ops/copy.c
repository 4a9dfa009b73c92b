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

// The last input is the size, or else how much of that to read, or whether to read nothing.
static uint64_t length_in(const Warp *warp, const Op *op, unsigned lane) {
    Slot last = op->in[op->input_count - 1];
    uint64_t bytes = slot_get(warp, op->in[3], 0);
    uint64_t given = slot_get(warp, last, lane);
    return last.bytes == 0 ? bytes * (given == 0) : given < bytes ? given : bytes;
}

// A length such as 12 is read in pieces, of 8 and then 4.
static void read_source(Warp *warp, const Op *op, Mask lanes, unsigned length, bool is_first,
                        unsigned char (*values)[LONGEST_COPY]) {
    Access access;
    for (unsigned piece = LONGEST_COPY, done = 0; piece > 0; done += length & piece, piece /= 2) {
        Op load = one_side(op, SPACE_GLOBAL, op->in[1], slot_get(warp, op->in[2], 0) + done, piece);
        for (Mask left = (length & piece) != 0 ? lanes : 0; left != 0; left &= ~access.lanes) {
            FOR_CPU(access_examine)(&access, warp, &load, left, ACCESS_LOAD);
            observe_access(warp, op, &access, ACCESS_LOAD, is_first && done == 0 && left == lanes);
            EACH_LANE (lane, access.lanes) {
                memcpy(values[lane] + done,
                       access.region.storage + access.first + access.distances[lane], piece);
            }
        }
    }
}

// The inputs are the destination, the source and its offset, and the size. What is not read is
// zero.
static void copy(Warp *warp, const Op *op, Mask lanes) {
    uint64_t bytes = slot_get(warp, op->in[3], 0);
    if (bytes != 4 && bytes != 8 && bytes != LONGEST_COPY) {
        observe_missing_instruction(warp, op);
    }
    unsigned char values[WARP_LANES][LONGEST_COPY] = {{0}};
    Mask reading = 0;
    EACH_LANE (lane, lanes) {
        reading |= (Mask)(length_in(warp, op, lane) > 0) << lane;
    }
    for (Mask left = reading, alike = 0; left != 0; left &= ~alike) {
        uint64_t length = length_in(warp, op, first_lane(left));
        EACH_LANE (lane, left) {
            alike |= (Mask)(length_in(warp, op, lane) == length) << lane;
        }
        read_source(warp, op, alike & left, (unsigned)length, left == reading, values);
    }

    Access access;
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
    {"cp.async.global", UNTYPED, "mMuq", COPY},
    {"cp.async.commit_group", UNTYPED, "", table_run_nothing, .options = "bulk"},
    {"cp.async.wait_group", UNTYPED, "u", table_run_nothing, "bulk read", .traits = TRAIT_JUMP},
    {"cp.async.wait_all", UNTYPED, "", table_run_nothing, .traits = TRAIT_JUMP},
    {0},
};
