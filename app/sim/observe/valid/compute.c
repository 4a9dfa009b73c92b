// No op has a rule of its own here. Where bits matter, the op is tried twice, with the undefined
// ones all 0 and all 1: the bits of its results that differ are undefined. That is exact for
// masks, shifts and permutations. Arithmetic on a wholly undefined value is undefined.

#include "sim/observe/valid/compute.h"

#include "sim/observe/valid/doubt.h"

typedef enum {
    EFFECT_ARITHMETIC,
    EFFECT_MOVE,    // bits keep their values
    EFFECT_SHIFT,   // a move if it is by whole bytes, else a product or a quotient
    EFFECT_PRODUCT, // of integers, which a factor of 0 makes defined
    EFFECT_SELECT,
    EFFECT_MASK, // a move with a constant, as for a bit field; else arithmetic on a whole value
    EFFECT_DIFFERENCE, // of integers, in which one undefined value may cancel itself
} Effect;

typedef uint64_t Results[MAX_OUTPUTS][WARP_LANES];

static Effect effect_of(const Op *op) {
    static const struct {
        const char *name;
        Effect effect;
        bool integers_only;
    } effects[] = {
        {"mov", EFFECT_MOVE, false},    {"and", EFFECT_MASK, false},
        {"or", EFFECT_MASK, false},     {"bfe", EFFECT_MOVE, false},
        {"bfi", EFFECT_MOVE, false},    {"prmt", EFFECT_MOVE, false},
        {"shf", EFFECT_MOVE, false},    {"cvta", EFFECT_MOVE, false},
        {"slct", EFFECT_MOVE, false},   {"cvt", EFFECT_MOVE, true},
        {"shl", EFFECT_SHIFT, false},   {"shr", EFFECT_SHIFT, false},
        {"mul", EFFECT_PRODUCT, true},  {"mad", EFFECT_PRODUCT, true},
        {"selp", EFFECT_SELECT, false}, {"sub", EFFECT_DIFFERENCE, true},
    };
    Word spelling = word_of(op->operation->spelling);
    Word name = word_split(&spelling, '.');
    bool reals =
        type_in(op->mode.type, FLOATS | HALVES) || type_in(op->mode.second_type, FLOATS | HALVES);
    for (size_t i = 0; i < COUNT_OF(effects); i++) {
        if (word_is(name, effects[i].name) && !(reals && effects[i].integers_only)) {
            return effects[i].effect;
        }
    }
    return EFFECT_ARITHMETIC;
}

static uint64_t slot_bits(Slot slot) {
    return slot.bytes > 0 ? doubt_all_bits(slot.bytes) : 1;
}

static bool is_whole(const Op *op, Slot input, uint64_t bits) {
    Type type = op->mode.second_type != TYPE_NONE ? op->mode.second_type : op->mode.type;
    uint64_t all = slot_bits(input) & (doubt_all_bits(type_facts[type].bytes) | 1);
    return (bits & all) == all;
}

static void put(const Warp *warp, Slot slot, unsigned lane, uint64_t value) {
    slot_set(warp, slot, lane, slot.bytes == 0 ? (value & 1) ^ slot.negated : value);
}

// Runs the op with `fill` in the undefined bits, and puts its inputs back.
static void try_op(Warp *warp, const Op *op, Mask lanes, uint64_t fill, Results results) {
    uint64_t saved[MAX_INPUTS][WARP_LANES];
    Mask carry = warp->carry;
    for (int i = 0; i < op->input_count; i++) {
        EACH_LANE (lane, lanes) {
            saved[i][lane] = slot_get(warp, op->in[i], lane);
        }
    }
    for (int i = 0; i < op->input_count; i++) {
        Row row = doubt_row(warp, op->in[i]);
        EACH_LANE (lane, doubt_lanes(warp, row) & lanes) {
            uint64_t bits = doubt_get(warp, row, lane)->bits;
            put(warp, op->in[i], lane, (saved[i][lane] & ~bits) | (fill & bits));
        }
    }
    op->operation->run(warp, op, lanes);
    for (int i = 0; i < op->output_count; i++) {
        EACH_LANE (lane, lanes) {
            results[i][lane] = slot_get(warp, op->out[i], lane);
        }
    }
    for (int i = 0; i < op->input_count; i++) {
        bool writable = op->in[i].bank == BANK_FRAME || op->in[i].bank == BANK_SCRATCH;
        EACH_LANE (lane, writable ? lanes : 0) {
            put(warp, op->in[i], lane, saved[i][lane]);
        }
    }
    warp->carry = carry;
}

// The undefined input that the lane's result is blamed on. `whole` is set if any has no defined
// bit.
static Doubt blame(const Warp *warp, const Op *op, unsigned lane, Effect effect, bool *whole) {
    const Doubt *blamed = NULL;
    bool chosen =
        effect == EFFECT_SELECT && doubt_get(warp, doubt_row(warp, op->in[2]), lane)->bits == 0;
    for (int i = 0; i < op->input_count; i++) {
        const Doubt *doubt = doubt_get(warp, doubt_row(warp, op->in[i]), lane);
        if (doubt->bits == 0 || (chosen && slot_get(warp, op->in[2], lane) == (uint64_t)i)) {
            continue;
        }
        *whole |= is_whole(op, op->in[i], doubt->bits);
        if (blamed == NULL || (doubt->reading.computed && !blamed->reading.computed)) {
            blamed = doubt;
        }
    }
    return blamed != NULL ? *blamed : (Doubt){0};
}

// Two fills can both miss the one value for which a test of equality holds.
static bool may_be_equal(const Warp *warp, const Op *op, unsigned lane) {
    unsigned relations = op->mode.relations;
    if (op->out[0].bytes != 0 || op->input_count != 2 ||
        (relations != RELATION_EQUAL && relations != (RELATION_LESS | RELATION_GREATER))) {
        return false;
    }
    uint64_t all = doubt_all_bits(type_facts[op->mode.type].bytes);
    uint64_t unknown = all & (doubt_get(warp, doubt_row(warp, op->in[0]), lane)->bits |
                              doubt_get(warp, doubt_row(warp, op->in[1]), lane)->bits);
    uint64_t differing = slot_get(warp, op->in[0], lane) ^ slot_get(warp, op->in[1], lane);
    return unknown != 0 && (differing & all & ~unknown) == 0;
}

// CUB gets an exclusive sum by taking a lane's own value off the inclusive one.
static bool cancels(const Warp *warp, const Op *op, unsigned lane) {
    const Doubt *a = doubt_get(warp, doubt_row(warp, op->in[0]), lane);
    const Doubt *b = doubt_get(warp, doubt_row(warp, op->in[1]), lane);
    return a->bits != 0 && b->bits != 0 && a->reading.window == b->reading.window &&
           a->reading.array == b->reading.array && a->reading.site == b->reading.site &&
           a->reading.offset == b->reading.offset;
}

// One lane's part in an op.
typedef struct {
    Doubt input;
    bool whole;
    bool unknowable; // every bit of its results is undefined, whatever a trial shows
} Share;

static Share judge(const Warp *warp, const Op *op, unsigned lane, Effect effect) {
    Share share = {0};
    if (effect == EFFECT_DIFFERENCE && cancels(warp, op, lane)) {
        return share;
    }
    share.input = blame(warp, op, lane, effect, &share.whole);
    if (effect == EFFECT_SHIFT) {
        share.input.reading.computed |= slot_get(warp, op->in[1], lane) % 8 != 0;
    } else if (effect == EFFECT_MASK) {
        share.input.reading.computed |= share.whole && op->in[1].bank != BANK_CONSTANT;
    } else if (effect == EFFECT_ARITHMETIC || effect == EFFECT_DIFFERENCE) {
        share.unknowable = share.whole || may_be_equal(warp, op, lane);
    }
    return share;
}

void valid_compute(Warp *warp, const Op *op, Mask lanes, Mask doubted) {
    Effect effect = effect_of(op);
    Share shares[WARP_LANES];
    bool needs_trial = false;
    EACH_LANE (lane, doubted) {
        shares[lane] = judge(warp, op, lane, effect);
        needs_trial |= !shares[lane].unknowable && shares[lane].input.bits != 0;
    }
    Results low;
    Results high;
    if (needs_trial) {
        try_op(warp, op, lanes, 0, low);
        try_op(warp, op, lanes, UINT64_MAX, high);
    }
    bool arithmetic =
        effect == EFFECT_ARITHMETIC || effect == EFFECT_PRODUCT || effect == EFFECT_DIFFERENCE;
    for (int i = 0; i < op->output_count; i++) {
        Row row = doubt_row(warp, op->out[i]);
        EACH_LANE (lane, doubted) {
            const Share *share = &shares[lane];
            Doubt result = share->input;
            result.bits = needs_trial && result.bits != 0 ? low[i][lane] ^ high[i][lane] : 0;
            if (share->unknowable || (arithmetic && share->whole && result.bits != 0)) {
                result.bits = slot_bits(op->out[i]);
            }
            // Adding to one bit field leaves its undefined neighbours as they were.
            result.reading.computed |=
                arithmetic && (share->whole || result.bits != share->input.bits);
            doubt_set(warp, row, lane, &result);
        }
        doubt_clear(warp, row, lanes & ~doubted);
    }
}
