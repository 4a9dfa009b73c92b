// Shuffles, votes, matches and reductions across a warp.

#include "sim/exec/collective.h"
#include "sim/exec/ops/rows.h"
#include "sim/observe/valid/valid.h"

typedef enum {
    SHUFFLE_UP,
    SHUFFLE_DOWN,
    SHUFFLE_BUTTERFLY,
    SHUFFLE_INDEX,
} Shuffle;

// The lanes that take part with this one.
static Mask team_of(const Warp *warp, const Op *op, unsigned lane, const Meeting *meeting) {
    return (Mask)slot_get(warp, op->in[op->input_count - 1], lane) & meeting->lanes;
}

// The third input holds the last lane of a section in its low byte, and in the next the bits that
// choose the section.
ALWAYS_INLINE void shuffle(Warp *warp, const Op *op, Mask lanes, const Meeting *meeting,
                           Shuffle kind) {
    const uint32_t *amounts = slot_row(warp, op->in[1]);
    const uint32_t *bounds = slot_row(warp, op->in[2]);
    uint32_t *results = slot_row(warp, op->out[0]);
    _Alignas(32) int32_t sources[WARP_LANES];
    _Alignas(32) int32_t valid[WARP_LANES];
    ALL (lane) {
        int self = (int)lane;
        int amount = (int)(amounts[lane] & 31);
        int section = (int)(bounds[lane] >> 8 & 31);
        int edge = (self & section) | ((int)(bounds[lane] & 31) & ~section);
        int source = kind == SHUFFLE_UP          ? self - amount
                     : kind == SHUFFLE_DOWN      ? self + amount
                     : kind == SHUFFLE_BUTTERFLY ? self ^ amount
                                                 : (self & section) | (amount & ~section);
        valid[lane] = -(kind == SHUFFLE_UP ? source >= edge : source <= edge);
        sources[lane] = (source & valid[lane]) | (self & ~valid[lane]);
    }
    if (lanes == ALL_LANES) {
        ALL (lane) {
            results[lane] = (uint32_t)meeting->values[sources[lane]];
        }
    } else {
        EACH_LANE (lane, lanes) { // what a lane that is absent gives is undefined
            bool present = (meeting->lanes >> sources[lane] & 1) != 0;
            results[lane] = present ? (uint32_t)meeting->values[sources[lane]] : 0;
        }
    }
    slot_set_mask(warp, op->out[1], lanes, mask_from_flags(valid));
    if (warp->watched) {
        valid_shuffle(warp, op, lanes, sources, meeting->lanes);
    }
}

#define SHUFFLE(name, kind)                                                                        \
    static void name(Warp *warp, const Op *op, Mask lanes, const Meeting *meeting) {               \
        shuffle(warp, op, lanes, meeting, kind);                                                   \
    }

SHUFFLE(shuffle_up, SHUFFLE_UP)
SHUFFLE(shuffle_down, SHUFFLE_DOWN)
SHUFFLE(shuffle_butterfly, SHUFFLE_BUTTERFLY)
SHUFFLE(shuffle_index, SHUFFLE_INDEX)

static Mask lanes_holding(const Meeting *meeting, uint64_t value) {
    Mask found = 0;
    EACH_LANE (lane, meeting->lanes) {
        found |= (Mask)(meeting->values[lane] == value) << lane;
    }
    return found;
}

// Those of the lanes that name the same members as the lowest.
static Mask lanes_alike(const Warp *warp, const Op *op, Mask lanes) {
    const Mask *members = slot_row(warp, op->in[op->input_count - 1]);
    Mask named = members[first_lane(lanes)];
    return lanes & LANES_WHERE(lane, members[lane] == named);
}

static void give_all(const Warp *warp, Slot slot, Mask lanes, uint32_t value) {
    if (slot.bytes == 0) {
        slot_set_mask(warp, slot, lanes, value != 0 ? ALL_LANES : 0);
        return;
    }
    uint32_t *results = slot_row(warp, slot);
    ALL (lane) {
        results[lane] = choose32(lanes, lane, value, results[lane]);
    }
}

// Defines a vote from an expression of `team` and `ayes`, those of the team whose predicate holds.
#define VOTE(name, expression)                                                                     \
    static void name(Warp *warp, const Op *op, Mask lanes, const Meeting *meeting) {               \
        Mask all_ayes = lanes_holding(meeting, 1);                                                 \
        for (Mask left = lanes, alike = 0; left != 0; left &= ~alike) {                            \
            Mask team = team_of(warp, op, first_lane(left), meeting);                              \
            Mask ayes = all_ayes & team;                                                           \
            alike = lanes_alike(warp, op, left);                                                   \
            give_all(warp, op->out[0], alike, expression);                                         \
        }                                                                                          \
    }

VOTE(vote_all, ayes == team)
VOTE(vote_any, ayes != 0)
VOTE(vote_uniform, ayes == 0 || ayes == team)
VOTE(vote_ballot, ayes)

static void match_any(Warp *warp, const Op *op, Mask lanes, const Meeting *meeting) {
    EACH_LANE (lane, lanes) {
        Mask team = team_of(warp, op, lane, meeting);
        slot_set(warp, op->out[0], lane, team & lanes_holding(meeting, meeting->values[lane]));
    }
}

static void match_all(Warp *warp, const Op *op, Mask lanes, const Meeting *meeting) {
    EACH_LANE (lane, lanes) {
        Mask team = team_of(warp, op, lane, meeting);
        bool agree = (team & ~lanes_holding(meeting, meeting->values[lane])) == 0;
        slot_set(warp, op->out[0], lane, agree ? team : 0);
        slot_set(warp, op->out[1], lane, agree);
    }
}

// Defines a reduction from an expression of `a` and `b`.
#define REDUCTION(name, expression)                                                                \
    static void name(Warp *warp, const Op *op, Mask lanes, const Meeting *meeting) {               \
        Mask reduced = 0;                                                                          \
        int64_t a = 0;                                                                             \
        EACH_LANE (lane, lanes) {                                                                  \
            Mask team = team_of(warp, op, lane, meeting);                                          \
            EACH_LANE (member, team != reduced ? team : 0) {                                       \
                int64_t b = (int64_t)type_extend(op->mode.type, meeting->values[member]);          \
                a = member == first_lane(team) ? b : (expression);                                 \
            }                                                                                      \
            reduced = team;                                                                        \
            slot_set(warp, op->out[0], lane, (uint64_t)a);                                         \
        }                                                                                          \
    }

REDUCTION(reduce_add, a + b)
REDUCTION(reduce_least, a < b ? a : b)
REDUCTION(reduce_greatest, a > b ? a : b)
REDUCTION(reduce_and, (a & b))
REDUCTION(reduce_or, a | b)
REDUCTION(reduce_xor, a ^ b)

static void just_meet(Warp *warp, const Op *op, Mask lanes, const Meeting *meeting) {
    (void)warp, (void)op, (void)lanes, (void)meeting;
}

#define MEET(function) collective_arrive, .traits = TRAIT_ALONE, .meet = (function)

const Operation FOR_CPU(collective_family)[] = {
    {"bar.warp.sync", UNTYPED, "u", MEET(just_meet)},
    {"shfl.sync.up", B32, "Eauuu", MEET(shuffle_up)},
    {"shfl.sync.down", B32, "Eauuu", MEET(shuffle_down)},
    {"shfl.sync.bfly", B32, "Eauuu", MEET(shuffle_butterfly)},
    {"shfl.sync.idx", B32, "Eauuu", MEET(shuffle_index)},
    {"vote.sync.all", PRED, "dqu", MEET(vote_all)},
    {"vote.sync.any", PRED, "dqu", MEET(vote_any)},
    {"vote.sync.uni", PRED, "dqu", MEET(vote_uniform)},
    {"vote.sync.ballot", B32, "dqu", MEET(vote_ballot)},
    {"match.any.sync", B32 | B64, "eau", MEET(match_any)},
    {"match.all.sync", B32 | B64, "Eau", MEET(match_all)},
    {"redux.sync.add", I32, "dau", MEET(reduce_add)},
    {"redux.sync.min", I32, "dau", MEET(reduce_least)},
    {"redux.sync.max", I32, "dau", MEET(reduce_greatest)},
    {"redux.sync.and", B32, "dau", MEET(reduce_and)},
    {"redux.sync.or", B32, "dau", MEET(reduce_or)},
    {"redux.sync.xor", B32, "dau", MEET(reduce_xor)},
    {0},
};
