// Integer arithmetic. Where the low bits of a result need only the low bits of the inputs, the
// 32-bit handler serves 16 bits too.

#include "sim/exec/ops/rows.h"

typedef __int128 Wide;

BINARY(add_32, uint32_t, uint32_t, uint32_t, a[lane] + b[lane])
BINARY(add_64, uint64_t, uint64_t, uint64_t, a[lane] + b[lane])
BINARY(subtract_32, uint32_t, uint32_t, uint32_t, a[lane] - b[lane])
BINARY(subtract_64, uint64_t, uint64_t, uint64_t, a[lane] - b[lane])
BINARY(multiply_32, uint32_t, uint32_t, uint32_t, a[lane] * b[lane])
BINARY(multiply_64, uint64_t, uint64_t, uint64_t, a[lane] * b[lane])
BINARY(multiply_wide_s32, int64_t, int32_t, int32_t, (int64_t)a[lane] * b[lane])
BINARY(multiply_wide_u32, uint64_t, uint32_t, uint32_t, (uint64_t)a[lane] * b[lane])
BINARY(multiply_high_s32, int32_t, int32_t, int32_t, (int64_t)a[lane] * b[lane] >> 32)
BINARY(multiply_high_u32, uint32_t, uint32_t, uint32_t, (uint64_t)a[lane] * b[lane] >> 32)
BINARY(multiply_high_s64, int64_t, int64_t, int64_t, (Wide)a[lane] * b[lane] >> 64)
BINARY(multiply_high_u64, uint64_t, uint64_t, uint64_t, (unsigned __int128)a[lane] * b[lane] >> 64)
BINARY(multiply_wide_s16, int32_t, uint32_t, uint32_t, (int16_t)a[lane] * (int16_t)b[lane])
BINARY(multiply_wide_u16, uint32_t, uint32_t, uint32_t, (a[lane] & 0xFFFF) * (b[lane] & 0xFFFF))
TERNARY(multiply_add_32, uint32_t, uint32_t, a[lane] * b[lane] + c[lane])
TERNARY(multiply_add_64, uint64_t, uint64_t, a[lane] * b[lane] + c[lane])
TERNARY(multiply_add_wide_s32, uint64_t, int32_t, (uint64_t)((int64_t)a[lane] * b[lane]) + c[lane])
TERNARY(multiply_add_wide_u32, uint64_t, uint32_t, (uint64_t)a[lane] * b[lane] + c[lane])
UNARY(negate_32, uint32_t, uint32_t, 0 - a[lane])
UNARY(negate_64, uint64_t, uint64_t, 0 - a[lane])
BINARY(least_s32, int32_t, int32_t, int32_t, a[lane] < b[lane] ? a[lane] : b[lane])
BINARY(least_u32, uint32_t, uint32_t, uint32_t, a[lane] < b[lane] ? a[lane] : b[lane])
BINARY(greatest_s32, int32_t, int32_t, int32_t, a[lane] > b[lane] ? a[lane] : b[lane])
BINARY(greatest_u32, uint32_t, uint32_t, uint32_t, a[lane] > b[lane] ? a[lane] : b[lane])
BINARY(least_s64, int64_t, int64_t, int64_t, a[lane] < b[lane] ? a[lane] : b[lane])
BINARY(least_u64, uint64_t, uint64_t, uint64_t, a[lane] < b[lane] ? a[lane] : b[lane])
BINARY(greatest_s64, int64_t, int64_t, int64_t, a[lane] > b[lane] ? a[lane] : b[lane])
BINARY(greatest_u64, uint64_t, uint64_t, uint64_t, a[lane] > b[lane] ? a[lane] : b[lane])
UNARY(absolute_s32, uint32_t, uint32_t, (int32_t)a[lane] < 0 ? 0 - a[lane] : a[lane])

// An input as the number that it stands for.
static Wide number(const Op *op, uint64_t bits) {
    uint64_t extended = type_extend(op->mode.type, bits);
    return type_in(op->mode.type, SIGNED) ? (Wide)(int64_t)extended : (Wide)extended;
}

static uint64_t saturated(const Op *op, Wide value) {
    bool clamps = op_has(op, FLAG_SAT);
    return (uint64_t)(clamps && value > INT32_MAX   ? INT32_MAX
                      : clamps && value < INT32_MIN ? INT32_MIN
                                                    : value);
}

static uint64_t add_saturating(const Op *op, const uint64_t *in) {
    return saturated(op, number(op, in[0]) + number(op, in[1]));
}

static uint64_t subtract_saturating(const Op *op, const uint64_t *in) {
    return saturated(op, number(op, in[0]) - number(op, in[1]));
}

static uint64_t high_product(const Op *op, const uint64_t *in) {
    unsigned __int128 product =
        (unsigned __int128)number(op, in[0]) * (unsigned __int128)number(op, in[1]);
    return (uint64_t)(product >> type_bits(op->mode.type));
}

// These serve mul as well as mad, since an input that is not there reads as zero.
static uint64_t multiply_add_high(const Op *op, const uint64_t *in) {
    return saturated(op, number(op, high_product(op, in)) + number(op, in[2]));
}

static uint64_t multiply_add_wide(const Op *op, const uint64_t *in) {
    return (uint64_t)(number(op, in[0]) * number(op, in[1])) + in[2];
}

static int64_t product_24(const Op *op, const uint64_t *in) {
    return (int64_t)(number(op, in[0] << 8) >> 8) * (int64_t)(number(op, in[1] << 8) >> 8);
}

static uint64_t multiply_add_24_low(const Op *op, const uint64_t *in) {
    return (uint64_t)product_24(op, in) + in[2];
}

static uint64_t multiply_add_24_high(const Op *op, const uint64_t *in) {
    return saturated(op, number(op, (uint64_t)(product_24(op, in) >> 16)) + number(op, in[2]));
}

// Dividing by zero is no fault on a GPU. It gives all ones.
static uint64_t divide(const Op *op, const uint64_t *in) {
    return number(op, in[1]) == 0 ? UINT64_MAX : (uint64_t)(number(op, in[0]) / number(op, in[1]));
}

static uint64_t remainder_of(const Op *op, const uint64_t *in) {
    return number(op, in[1]) == 0 ? UINT64_MAX : (uint64_t)(number(op, in[0]) % number(op, in[1]));
}

// A double holds the quotient of two 32-bit numbers closely enough to truncate, and doubles divide
// four at a time. That leaves out divisors below one, and quotients that need the top bit.
static void divide_32(Warp *warp, const Op *op, Mask lanes) {
    const int32_t *a = slot_row(warp, op->in[0]);
    const int32_t *b = slot_row(warp, op->in[1]);
    Mask plain = LANES_WHERE(lane, b[lane] > (a[lane] < 0));
    if ((lanes & ~plain) != 0) {
        table_run_each(warp, op, lanes);
        return;
    }
    int32_t bias = op->mode.type == TYPE_U32 ? INT32_MIN : 0;
    int32_t quotients[WARP_LANES];
    ALL (lane) {
        double dividend = (double)(a[lane] ^ bias) - bias;
        quotients[lane] =
            (int32_t)(dividend / (int32_t)choose32(plain, lane, (uint32_t)b[lane], 2));
    }
    if (op->operation->each == divide) {
        SET_RESULT(int32_t, op->out[0], lane, quotients[lane]);
    } else {
        SET_RESULT(uint32_t, op->out[0], lane,
                   (uint32_t)a[lane] - (uint32_t)quotients[lane] * (uint32_t)b[lane]);
    }
}

static uint64_t absolute(const Op *op, const uint64_t *in) {
    return number(op, in[0]) < 0 ? 0 - in[0] : in[0];
}

static uint64_t rectified(const Op *op, uint64_t bits) {
    return op_has(op, FLAG_RELU) && number(op, bits) < 0 ? 0 : bits;
}

static uint64_t least(const Op *op, const uint64_t *in) {
    return rectified(op, number(op, in[0]) < number(op, in[1]) ? in[0] : in[1]);
}

static uint64_t greatest(const Op *op, const uint64_t *in) {
    return rectified(op, number(op, in[0]) > number(op, in[1]) ? in[0] : in[1]);
}

static uint64_t add_distance(const Op *op, const uint64_t *in) {
    return in[2] + (number(op, in[0]) < number(op, in[1]) ? in[1] - in[0] : in[0] - in[1]);
}

static uint64_t part_of(uint64_t bits, unsigned index, unsigned width, Type type) {
    Type narrow = (type == TYPE_S32 ? TYPE_S8 : TYPE_U8) + (width == 16);
    return type_extend(narrow, bits >> (index * width));
}

static uint64_t dot_product(const Op *op, const uint64_t *in, unsigned count, unsigned first) {
    uint64_t sum = in[2];
    for (unsigned i = 0; i < count; i++) {
        sum += part_of(in[0], i, 32 / count, op->mode.type) *
               part_of(in[1], first + i, 8, op->mode.second_type);
    }
    return sum;
}

static uint64_t dot_4(const Op *op, const uint64_t *in) {
    return dot_product(op, in, 4, 0);
}

static uint64_t dot_2_low(const Op *op, const uint64_t *in) {
    return dot_product(op, in, 2, 0);
}

static uint64_t dot_2_high(const Op *op, const uint64_t *in) {
    return dot_product(op, in, 2, 2);
}

// Arithmetic with a carry. The row's lane function gives the first term; the last input is the
// second. As on hardware, the flag after a subtraction means that it did not borrow.
static void carry_chain(Warp *warp, const Op *op, Mask lanes) {
    const char *name = op->operation->spelling;
    bool subtracts = name[0] == 's';
    bool takes_carry = name[3] == 'c';
    uint64_t all = UINT64_MAX >> (64 - type_bits(op->mode.type));
    EACH_LANE (lane, lanes) {
        uint64_t in[] = {slot_get(warp, op->in[0], lane), slot_get(warp, op->in[1], lane)};
        uint64_t second = slot_get(warp, op->in[op->input_count - 1], lane);
        Wide sum = (Wide)(op->operation->each(op, in) & all) +
                   ((subtracts ? ~second : second) & all) +
                   (takes_carry ? warp->carry >> lane & 1 : subtracts);
        slot_set(warp, op->out[0], lane, (uint64_t)sum);
        if (op_has(op, FLAG_CARRY_OUT)) {
            warp->carry = (warp->carry & ~(1U << lane)) | (Mask)(sum > all) << lane;
        }
    }
}

static uint64_t first_input(const Op *op, const uint64_t *in) {
    return type_extend(op->mode.type, in[0]);
}

static uint64_t low_product(const Op *op, const uint64_t *in) {
    return type_extend(op->mode.type, in[0] * in[1]);
}

enum {
    ORDINARY = I16 | I32 | I64
};

const Operation FOR_CPU(integer_family)[] = {
    {"add", I16 | I32, "daa", .run = add_32},
    {"add", I64, "daa", .run = add_64},
    {"add.sat", S32, "daa", EACH(add_saturating)},
    {"sub", I16 | I32, "daa", .run = subtract_32},
    {"sub", I64, "daa", .run = subtract_64},
    {"sub.sat", S32, "daa", EACH(subtract_saturating)},
    {"mul.lo", I16 | I32, "daa", .run = multiply_32},
    {"mul.lo", I64, "daa", .run = multiply_64},
    {"mul.wide", S32, "Daa", .run = multiply_wide_s32},
    {"mul.wide", U32, "Daa", .run = multiply_wide_u32},
    {"mul.wide", S16, "Daa", .run = multiply_wide_s16},
    {"mul.wide", U16, "Daa", .run = multiply_wide_u16},
    {"mul.hi", S32, "daa", .run = multiply_high_s32},
    {"mul.hi", U32, "daa", .run = multiply_high_u32},
    {"mul.hi", S64, "daa", .run = multiply_high_s64},
    {"mul.hi", U64, "daa", .run = multiply_high_u64},
    {"mul.hi", I16, "daa", EACH(multiply_add_high)},
    {"mad.lo", I16 | I32, "daaa", .run = multiply_add_32},
    {"mad.lo", I64, "daaa", .run = multiply_add_64},
    {"mad.wide", S32, "DaaA", .run = multiply_add_wide_s32},
    {"mad.wide", U32, "DaaA", .run = multiply_add_wide_u32},
    {"mad.wide", I16, "DaaA", EACH(multiply_add_wide)},
    {"mad.hi", ORDINARY, "daaa", EACH(multiply_add_high), .options = "sat"},
    {"mul24.lo", I32, "daa", EACH(multiply_add_24_low)},
    {"mul24.hi", I32, "daa", EACH(multiply_add_24_high)},
    {"mad24.lo", I32, "daaa", EACH(multiply_add_24_low)},
    {"mad24.hi", I32, "daaa", EACH(multiply_add_24_high), .options = "sat"},
    {"div", I32, "daa", divide_32, .each = divide, .traits = TRAIT_SLOW},
    {"div", I16 | I64, "daa", EACH(divide), .traits = TRAIT_SLOW},
    {"rem", I32, "daa", divide_32, .each = remainder_of, .traits = TRAIT_WRAPS | TRAIT_SLOW},
    {"rem", I16 | I64, "daa", EACH(remainder_of), .traits = TRAIT_WRAPS | TRAIT_SLOW},
    {"neg", S16 | S32, "da", .run = negate_32},
    {"neg", S64, "da", .run = negate_64},
    {"abs", S32, "da", .run = absolute_s32},
    {"abs", S16 | S64, "da", EACH(absolute)},
    {"min", S32, "daa", .run = least_s32},
    {"min", U32, "daa", .run = least_u32},
    {"min", S64, "daa", .run = least_s64},
    {"min", U64, "daa", .run = least_u64},
    {"min", ORDINARY, "daa", EACH(least), .options = "relu"},
    {"max", S32, "daa", .run = greatest_s32},
    {"max", U32, "daa", .run = greatest_u32},
    {"max", S64, "daa", .run = greatest_s64},
    {"max", U64, "daa", .run = greatest_u64},
    {"max", ORDINARY, "daa", EACH(greatest), .options = "relu"},
    {"sad", ORDINARY, "daaa", EACH(add_distance)},
    {"dp4a", I32, "dasu", EACH(dot_4), .second_types = I32},
    {"dp2a.lo", I32, "dasu", EACH(dot_2_low), .second_types = I32},
    {"dp2a.hi", I32, "dasu", EACH(dot_2_high), .second_types = I32},
    {"add.cc", I32 | I64, "daa", carry_chain, .traits = TRAIT_STATEFUL, .each = first_input},
    {"addc", I32 | I64, "daa", carry_chain, "cc", .traits = TRAIT_STATEFUL, .each = first_input},
    {"sub.cc", I32 | I64, "daa", carry_chain, .traits = TRAIT_STATEFUL, .each = first_input},
    {"subc", I32 | I64, "daa", carry_chain, "cc", .traits = TRAIT_STATEFUL, .each = first_input},
    {"mad.lo.cc", I32 | I64, "daaa", carry_chain, .traits = TRAIT_STATEFUL, .each = low_product},
    {"mad.hi.cc", I32 | I64, "daaa", carry_chain, .traits = TRAIT_STATEFUL, .each = high_product},
    {"madc.lo", I32 | I64, "daaa", carry_chain, "cc", .traits = TRAIT_STATEFUL,
     .each = low_product},
    {"madc.hi", I32 | I64, "daaa", carry_chain, "cc", .traits = TRAIT_STATEFUL,
     .each = high_product},
    {0},
};
