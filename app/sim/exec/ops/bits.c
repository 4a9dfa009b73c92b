// Logic, shifts and bit fields.

#include "sim/exec/ops/rows.h"

BINARY(and_32, uint32_t, uint32_t, uint32_t, a[lane] & b[lane])
BINARY(and_64, uint64_t, uint64_t, uint64_t, a[lane] & b[lane])
BINARY(or_32, uint32_t, uint32_t, uint32_t, a[lane] | b[lane])
BINARY(or_64, uint64_t, uint64_t, uint64_t, a[lane] | b[lane])
BINARY(xor_32, uint32_t, uint32_t, uint32_t, a[lane] ^ b[lane])
BINARY(xor_64, uint64_t, uint64_t, uint64_t, a[lane] ^ b[lane])
UNARY(not_32, uint32_t, uint32_t, ~a[lane])
UNARY(not_64, uint64_t, uint64_t, ~a[lane])

// A shift by the width or more leaves nothing but the sign. Masks, not branches, so it vectorises.
BINARY(left_32_each, uint32_t, uint32_t, uint32_t,
       a[lane] << (b[lane] & 31) & -(uint32_t)(b[lane] < 32))
BINARY(right_u32_each, uint32_t, uint32_t, uint32_t,
       a[lane] >> (b[lane] & 31) & -(uint32_t)(b[lane] < 32))
BINARY(right_s32_each, int32_t, int32_t, uint32_t, a[lane] >> (b[lane] < 31 ? b[lane] : 31))
BINARY(left_64_each, uint64_t, uint64_t, uint32_t,
       a[lane] << (b[lane] & 63) & -(uint64_t)(b[lane] < 64))
BINARY(right_u64_each, uint64_t, uint64_t, uint32_t,
       a[lane] >> (b[lane] & 63) & -(uint64_t)(b[lane] < 64))
BINARY(right_s64_each, int64_t, int64_t, uint32_t, a[lane] >> (b[lane] < 63 ? b[lane] : 63))

// Most shifts are by one amount in all lanes, which any CPU does quickly.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and an operator
#define SHIFT(name, Number, operator)                                                              \
    static void name(Warp *warp, const Op *op, Mask lanes) {                                       \
        const Number *a = slot_row(warp, op->in[0]);                                               \
        uint32_t amount = *(const uint32_t *)slot_row(warp, op->in[1]);                            \
        if (slot_is_uniform(op->in[1]) && amount < 8 * sizeof(Number)) {                           \
            SET_RESULT(Number, op->out[0], lane, a[lane] operator amount);                         \
        } else {                                                                                   \
            name##_each(warp, op, lanes);                                                          \
        }                                                                                          \
    }
// NOLINTEND(bugprone-macro-parentheses)

SHIFT(left_32, uint32_t, <<)
SHIFT(right_u32, uint32_t, >>)
SHIFT(right_s32, int32_t, >>)
SHIFT(left_64, uint64_t, <<)
SHIFT(right_u64, uint64_t, >>)
SHIFT(right_s64, int64_t, >>)

BINARY(right_u16, uint32_t, uint32_t, uint32_t, (a[lane] & 0xFFFF) >> (b[lane] < 16 ? b[lane] : 16))
BINARY(right_s16, int32_t, uint32_t, uint32_t, (int16_t)a[lane] >> (b[lane] < 16 ? b[lane] : 16))

static void and_predicates(Warp *warp, const Op *op, Mask lanes) {
    slot_set_mask(warp, op->out[0], lanes, slot_mask(warp, op->in[0]) & slot_mask(warp, op->in[1]));
}

static void or_predicates(Warp *warp, const Op *op, Mask lanes) {
    slot_set_mask(warp, op->out[0], lanes, slot_mask(warp, op->in[0]) | slot_mask(warp, op->in[1]));
}

static void xor_predicates(Warp *warp, const Op *op, Mask lanes) {
    slot_set_mask(warp, op->out[0], lanes, slot_mask(warp, op->in[0]) ^ slot_mask(warp, op->in[1]));
}

static void not_predicate(Warp *warp, const Op *op, Mask lanes) {
    slot_set_mask(warp, op->out[0], lanes, ~slot_mask(warp, op->in[0]));
}

static uint64_t is_zero(const Op *op, const uint64_t *in) {
    return type_extend(op->mode.type, in[0]) == 0;
}

static uint64_t truth_table(const Op *op, const uint64_t *in) {
    uint64_t result = 0;
    for (unsigned row = 0; row < 8; row++) {
        if ((in[3] >> row & 1) != 0) {
            result |= (row & 4 ? in[0] : ~in[0]) & (row & 2 ? in[1] : ~in[1]) &
                      (row & 1 ? in[2] : ~in[2]);
        }
    }
    return type_extend(op->mode.type, result);
}

static unsigned funnel_amount(const Op *op, uint64_t amount) {
    return op_has(op, FLAG_CLAMP) && amount > 31 ? 32 : amount & 31;
}

static uint64_t funnel_left(const Op *op, const uint64_t *in) {
    return (in[1] << 32 | in[0]) << funnel_amount(op, in[2]) >> 32;
}

static uint64_t funnel_right(const Op *op, const uint64_t *in) {
    return (in[1] << 32 | in[0]) >> funnel_amount(op, in[2]);
}

UNARY(count_ones_32, uint32_t, uint32_t, __builtin_popcount(a[lane]))
UNARY(count_ones_64, uint32_t, uint64_t, __builtin_popcountll(a[lane]))

static unsigned bit_length(uint64_t value) {
    return value == 0 ? 0 : 64 - (unsigned)__builtin_clzll(value);
}

UNARY(count_leading_zeros_32, uint32_t, uint32_t, 32 - bit_length(a[lane]))
UNARY(count_leading_zeros_64, uint32_t, uint64_t, 64 - bit_length(a[lane]))

static uint64_t find_top_bit(const Op *op, const uint64_t *in) {
    uint64_t value = type_extend(op->mode.type, in[0]);
    unsigned length =
        bit_length(type_in(op->mode.type, SIGNED) && (int64_t)value < 0 ? ~value : value);
    return length > 0 && op_has(op, FLAG_SHIFT_AMOUNT) ? type_bits(op->mode.type) - length
                                                       : length - 1;
}

// The position of the nth set bit from a base, upward or downward.
static uint64_t find_nth_set(const Op *op, const uint64_t *in) {
    int64_t remaining = (int32_t)in[2];
    int step = remaining < 0 ? -1 : 1;
    for (uint64_t bit = in[1]; bit < type_bits(op->mode.type); bit += (uint64_t)step) {
        if ((in[0] >> bit & 1) != 0 && (remaining == 0 || (remaining -= step) == 0)) {
            return bit;
        }
        if (remaining == 0) {
            break;
        }
    }
    return UINT32_MAX;
}

static uint64_t reverse(const Op *op, const uint64_t *in) {
    uint64_t reversed = 0;
    for (unsigned bit = 0; bit < type_bits(op->mode.type); bit++) {
        reversed = reversed << 1 | (in[0] >> bit & 1);
    }
    return reversed;
}

static uint64_t low_ones(uint64_t count) {
    return count >= 64 ? UINT64_MAX : (1ULL << count) - 1;
}

static uint64_t extract_field(const Op *op, const uint64_t *in) {
    uint64_t position = in[1] & 0xFF;
    uint64_t length = in[2] & 0xFF;
    uint64_t value = type_extend(op->mode.type, in[0]);
    if (!type_in(op->mode.type, SIGNED)) {
        return position < 64 ? value >> position & low_ones(length) : 0;
    }
    uint64_t field = (uint64_t)((int64_t)value >> (position < 63 ? position : 63));
    bool negative = length > 0 && (field >> (length < 64 ? length - 1 : 63) & 1) != 0;
    return negative ? field | ~low_ones(length) : field & low_ones(length);
}

static uint64_t insert_field(const Op *op, const uint64_t *in) {
    uint64_t position = in[2] & 0xFF;
    if (position >= type_bits(op->mode.type)) {
        return in[1];
    }
    uint64_t field = low_ones(in[3] & 0xFF) << position;
    return (in[1] & ~field) | (in[0] << position & field);
}

static uint64_t make_mask(const Op *op, const uint64_t *in) {
    return low_ones(funnel_amount(op, in[1])) << funnel_amount(op, in[0]);
}

static uint64_t permute_bytes(const Op *op, const uint64_t *in) {
    uint64_t bytes = in[1] << 32 | in[0];
    uint64_t result = 0;
    for (unsigned i = 0; i < type_facts[op->mode.type].bytes; i++) {
        uint64_t selector = in[2] >> (4 * i);
        uint64_t byte = bytes >> (8 * (selector & 7)) & 0xFF;
        result |= ((selector & 8) != 0 ? (byte >> 7) * 0xFF : byte) << (8 * i);
    }
    return result;
}

// Each mode is one of four selectors, as the third input chooses.
#define PERMUTATION(name, ...)                                                                     \
    static uint64_t name(const Op *op, const uint64_t *in) {                                       \
        static const uint64_t selectors[] = {__VA_ARGS__};                                         \
        return permute_bytes(op, (uint64_t[]){in[0], in[1], selectors[in[2] & 3]});                \
    }

PERMUTATION(extract_forward, 0x3210, 0x4321, 0x5432, 0x6543)
PERMUTATION(extract_backward, 0x5670, 0x6701, 0x7012, 0x0123)
PERMUTATION(replicate_byte, 0x0000, 0x1111, 0x2222, 0x3333)
PERMUTATION(clamp_left, 0x3210, 0x3211, 0x3222, 0x3333)
PERMUTATION(clamp_right, 0x0000, 0x1110, 0x2210, 0x3210)
PERMUTATION(replicate_half, 0x1010, 0x3232, 0x1010, 0x3232)

static uint64_t extend_field(const Op *op, const uint64_t *in) {
    return extract_field(op, (uint64_t[]){in[0], 0, funnel_amount(op, in[1])});
}

// A handler with a lane function of three 32-bit inputs compiled into its loop.
#define INLINED(function)                                                                          \
    TERNARY(function##_32, uint32_t, uint32_t,                                                     \
            function(op, (const uint64_t[]){a[lane], b[lane], c[lane]}))

INLINED(funnel_left)
INLINED(funnel_right)
INLINED(extract_field)
INLINED(permute_bytes)

const Operation FOR_CPU(bits_family)[] = {
    {"and", B16 | B32, "daa", .run = and_32},
    {"and", B64, "daa", .run = and_64},
    {"and", PRED, "daa", .run = and_predicates},
    {"or", B16 | B32, "daa", .run = or_32},
    {"or", B64, "daa", .run = or_64},
    {"or", PRED, "daa", .run = or_predicates},
    {"xor", B16 | B32, "daa", .run = xor_32},
    {"xor", B64, "daa", .run = xor_64},
    {"xor", PRED, "daa", .run = xor_predicates},
    {"not", B16 | B32, "da", .run = not_32},
    {"not", B64, "da", .run = not_64},
    {"not", PRED, "da", .run = not_predicate},
    {"cnot", B16 | B32 | B64, "da", EACH(is_zero)},
    {"lop3", B32, "daaau", EACH(truth_table)},
    {"shl", B16 | B32, "dau", .run = left_32},
    {"shl", B64, "dau", .run = left_64},
    {"shr", B32 | U32, "dau", .run = right_u32},
    {"shr", S32, "dau", .run = right_s32},
    {"shr", B64 | U64, "dau", .run = right_u64},
    {"shr", S64, "dau", .run = right_s64},
    {"shr", B16 | U16, "dau", .run = right_u16},
    {"shr", S16, "dau", .run = right_s16},
    {"shf.l", B32, "daau", funnel_left_32, .options = "wrap clamp"},
    {"shf.r", B32, "daau", funnel_right_32, .options = "wrap clamp"},
    {"popc", B32, "ea", .run = count_ones_32},
    {"popc", B64, "ea", .run = count_ones_64},
    {"clz", B32, "ea", .run = count_leading_zeros_32},
    {"clz", B64, "ea", .run = count_leading_zeros_64},
    {"bfind", I32 | I64, "ea", EACH(find_top_bit), .options = "shiftamt"},
    {"fns", B32, "dauu", EACH(find_nth_set)},
    {"brev", B32 | B64, "da", EACH(reverse)},
    {"bfe", I32, "dauu", .run = extract_field_32},
    {"bfe", I64, "dauu", EACH(extract_field)},
    {"bfi", B32 | B64, "daauu", EACH(insert_field)},
    {"bmsk", B32, "daa", EACH(make_mask), .options = "wrap clamp"},
    {"prmt", B32, "daaa", .run = permute_bytes_32},
    {"prmt.f4e", B32, "daaa", EACH(extract_forward)},
    {"prmt.b4e", B32, "daaa", EACH(extract_backward)},
    {"prmt.rc8", B32, "daaa", EACH(replicate_byte)},
    {"prmt.ecl", B32, "daaa", EACH(clamp_left)},
    {"prmt.ecr", B32, "daaa", EACH(clamp_right)},
    {"prmt.rc16", B32, "daaa", EACH(replicate_half)},
    {"szext", I32, "dau", EACH(extend_field), .options = "wrap clamp"},
    {0},
};
