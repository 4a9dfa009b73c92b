// Comparisons and tests.

#include "sim/exec/ops/rows.h"
#include "sim/exec/real.h"

// Between integers, a comparison is one relation or the opposite of one. The opposite is told by a
// second relation, for which it holds.
// NOLINTBEGIN(bugprone-macro-parentheses): Row and Number are types
#define COMPARISON(name, Row, Number, operator, other)                                             \
    static void name(Warp *warp, const Op *op, Mask lanes) {                                       \
        const Row *a = slot_row(warp, op->in[0]);                                                  \
        const Row *b = slot_row(warp, op->in[1]);                                                  \
        Mask holds = LANES_WHERE(lane, (Number)a[lane] operator(Number) b[lane]);                  \
        slot_set_mask(warp, op->out[0], lanes, op->mode.relations &(other) ? ~holds : holds);      \
    }

#define ORDERINGS(suffix, Row, Number)                                                             \
    COMPARISON(less_##suffix, Row, Number, <, RELATION_EQUAL)                                      \
    COMPARISON(greater_##suffix, Row, Number, >, RELATION_EQUAL)

#define REAL_COMPARISON(name, Number)                                                              \
    static void name(Warp *warp, const Op *op, Mask lanes) {                                       \
        const Number *a = slot_row(warp, op->in[0]);                                               \
        const Number *b = slot_row(warp, op->in[1]);                                               \
        Mask at_most = LANES_WHERE(lane, a[lane] <= b[lane]);                                      \
        Mask at_least = LANES_WHERE(lane, a[lane] >= b[lane]);                                     \
        slot_set_mask(warp, op->out[0], lanes,                                                     \
                      lanes_related(op->mode.relations, at_most, at_least));                       \
    }
// NOLINTEND(bugprone-macro-parentheses)

static Mask lanes_related(unsigned relations, Mask at_most, Mask at_least) {
    return (relations & RELATION_LESS ? at_most & ~at_least : 0) |
           (relations & RELATION_EQUAL ? at_most & at_least : 0) |
           (relations & RELATION_GREATER ? ~at_most & at_least : 0) |
           (relations & RELATION_UNORDERED ? ~at_most & ~at_least : 0);
}

COMPARISON(equal_16, uint32_t, uint16_t, ==, RELATION_LESS)
COMPARISON(equal_32, uint32_t, uint32_t, ==, RELATION_LESS)
COMPARISON(equal_64, uint64_t, uint64_t, ==, RELATION_LESS)
ORDERINGS(s16, uint32_t, int16_t)
ORDERINGS(u16, uint32_t, uint16_t)
ORDERINGS(s32, uint32_t, int32_t)
ORDERINGS(u32, uint32_t, uint32_t)
ORDERINGS(s64, uint64_t, int64_t)
ORDERINGS(u64, uint64_t, uint64_t)
REAL_COMPARISON(compare_f32, float)
REAL_COMPARISON(compare_f64, double)

static bool related(const Mode *mode, Type type, uint64_t a, uint64_t b) {
    if (type_in(type, FLOATS | HALVES)) {
        double x = real_read(type, a, mode->flags);
        double y = real_read(type, b, mode->flags);
        return lanes_related(mode->relations, x <= y, x >= y) & 1;
    }
    uint64_t bias = type_in(type, SIGNED) ? 1ULL << 63 : 0;
    a = type_extend(type, a) ^ bias;
    b = type_extend(type, b) ^ bias;
    return lanes_related(mode->relations, a <= b, a >= b) & 1;
}

static bool combined(const Op *op, bool holds, bool other) {
    return op_has(op, FLAG_AND)   ? holds && other
           : op_has(op, FLAG_OR)  ? holds || other
           : op_has(op, FLAG_XOR) ? holds != other
                                  : holds;
}

// The second predicate is the first one's opposite, or for a packed type the high half's.
static void compare_any(Warp *warp, const Op *op, Mask lanes) {
    Type type = op->mode.type;
    EACH_LANE (lane, lanes) {
        uint64_t a = slot_get(warp, op->in[0], lane);
        uint64_t b = slot_get(warp, op->in[1], lane);
        bool other = op->input_count > 2 && slot_get(warp, op->in[2], lane) != 0;
        bool first = related(&op->mode, type, a, b);
        bool second =
            type_in(type, F16X2 | BF16X2) ? related(&op->mode, type, a >> 16, b >> 16) : !first;
        slot_set(warp, op->out[0], lane, combined(op, first, other));
        slot_set(warp, op->out[1], lane, combined(op, second, other));
    }
}

// Truth is 1.0 in a floating-point result, and all ones in an integer.
static uint64_t compare_to_number(const Op *op, const uint64_t *in) {
    const Mode *mode = &op->mode;
    bool packed = type_in(mode->second_type, F16X2 | BF16X2);
    uint64_t truth = type_in(mode->type, FLOATS | HALVES) ? real_write(mode->type, 1, mode)
                     : packed                             ? UINT16_MAX
                                                          : UINT32_MAX;
    uint64_t result = 0;
    for (unsigned shift = 0; shift <= (packed ? 16 : 0); shift += 16) {
        bool holds = related(mode, mode->second_type, in[0] >> shift, in[1] >> shift);
        result |= combined(op, holds, in[2] != 0) ? truth << shift : 0;
    }
    return result;
}

static int class_of(const Op *op, uint64_t bits) {
    return op->mode.type == TYPE_F32 ? fpclassify(f32_from_bits(bits))
                                     : fpclassify(f64_from_bits(bits));
}

#define CLASS_TEST(name, condition)                                                                \
    static uint64_t name(const Op *op, const uint64_t *in) {                                       \
        int class = class_of(op, in[0]);                                                           \
        return condition;                                                                          \
    }

CLASS_TEST(is_finite, class != FP_NAN && class != FP_INFINITE)
CLASS_TEST(is_infinite, class == FP_INFINITE)
CLASS_TEST(is_number, class != FP_NAN)
CLASS_TEST(is_not_a_number, class == FP_NAN)
CLASS_TEST(is_normal, class == FP_NORMAL || class == FP_ZERO)
CLASS_TEST(is_subnormal, class == FP_SUBNORMAL)

#define EQUALS "eq ne "
#define LESSERS "lt ge lo hs "
#define GREATERS "gt le hi ls "
#define RELATIONS EQUALS LESSERS GREATERS "equ neu ltu leu gtu geu num nan"

const Operation FOR_CPU(compare_family)[] = {
    {"setp", I32 | B32, "paa", equal_32, .options = EQUALS},
    {"setp", I64 | B64, "paa", equal_64, .options = EQUALS},
    {"setp", S32, "paa", less_s32, .options = LESSERS},
    {"setp", S32, "paa", greater_s32, .options = GREATERS},
    {"setp", U32 | B32, "paa", less_u32, .options = LESSERS},
    {"setp", U32 | B32, "paa", greater_u32, .options = GREATERS},
    {"setp", S64, "paa", less_s64, .options = LESSERS},
    {"setp", S64, "paa", greater_s64, .options = GREATERS},
    {"setp", U64 | B64, "paa", less_u64, .options = LESSERS},
    {"setp", U64 | B64, "paa", greater_u64, .options = GREATERS},
    {"setp", I16 | B16, "paa", equal_16, .options = EQUALS},
    {"setp", S16, "paa", less_s16, .options = LESSERS},
    {"setp", S16, "paa", greater_s16, .options = GREATERS},
    {"setp", U16, "paa", less_u16, .options = LESSERS},
    {"setp", U16, "paa", greater_u16, .options = GREATERS},
    {"setp", F32, "paa", compare_f32, .options = RELATIONS},
    {"setp", F64, "paa", compare_f64, .options = RELATIONS},
    {"setp", ANY_DATA, "Paa", compare_any, .options = RELATIONS " ftz"},
    {"setp", ANY_DATA, "Paaq", compare_any, .options = RELATIONS " ftz and or xor"},
    {"set", ANY_DATA, "dss", EACH(compare_to_number), .options = RELATIONS " ftz",
     .second_types = ANY_DATA},
    {"set", ANY_DATA, "dssq", EACH(compare_to_number), .options = RELATIONS " ftz and or xor",
     .second_types = ANY_DATA},
    {"testp.finite", FLOATS, "pa", EACH(is_finite)},
    {"testp.infinite", FLOATS, "pa", EACH(is_infinite)},
    {"testp.number", FLOATS, "pa", EACH(is_number)},
    {"testp.notanumber", FLOATS, "pa", EACH(is_not_a_number)},
    {"testp.normal", FLOATS, "pa", EACH(is_normal)},
    {"testp.subnormal", FLOATS, "pa", EACH(is_subnormal)},
    {0},
};
