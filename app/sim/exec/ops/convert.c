// Conversions between types.

#include "sim/exec/ops/rows.h"
#include "sim/exec/real.h"

UNARY(widen_s32, int64_t, int32_t, a[lane])
UNARY(widen_u32, uint64_t, uint32_t, a[lane])
UNARY(narrow_64, uint32_t, uint64_t, a[lane])
UNARY(s32_to_f32, float, int32_t, a[lane])
UNARY(u32_to_f32, float, uint32_t, a[lane])
UNARY(s32_to_f64, double, int32_t, a[lane])
UNARY(u32_to_f64, double, uint32_t, a[lane])
UNARY(s64_to_f32, float, int64_t, a[lane])
UNARY(u64_to_f32, float, uint64_t, a[lane])
UNARY(s64_to_f64, double, int64_t, a[lane])
UNARY(u64_to_f64, double, uint64_t, a[lane])
UNARY(f16_to_f32, uint32_t, uint32_t, f32_result(f16_value(a[lane])))
UNARY(f32_to_f16, uint32_t, float, f16_result(a[lane]))
UNARY(f32_to_f64, double, float, a[lane])
UNARY(f64_to_f32, float, double, a[lane])

UNARY(saturate_f32, float, float, a[lane] > 1 ? 1 : a[lane] > 0 ? a[lane] : 0)

static void resize_narrow(Warp *warp, const Op *op, Mask lanes) {
    const uint32_t *a = slot_row(warp, op->in[0]);
    Extension from = extension_of(op->mode.second_type);
    Extension to = extension_of(op->mode.type);
    SET_RESULT(uint32_t, op->out[0], lane, extended(to, extended(from, a[lane])));
}

static void narrow_to_f32(Warp *warp, const Op *op, Mask lanes) {
    const uint32_t *a = slot_row(warp, op->in[0]);
    Extension from = extension_of(op->mode.second_type);
    SET_RESULT(float, op->out[0], lane, (int32_t)extended(from, a[lane]));
}

// Defines the conversions that round in one way: to a whole float or double, and to 32-bit
// integers. Those go by rows unless a lane is out of range or not a number.
#define ROUNDING(name, round_f32, round_f64)                                                       \
    UNARY(name##_f32, uint32_t, float, f32_result(round_f32(a[lane])))                             \
    UNARY(name##_f64, double, double, round_f64(a[lane]))                                          \
    static void name##_f32_to_32(Warp *warp, const Op *op, Mask lanes) {                           \
        const uint32_t *a = slot_row(warp, op->in[0]);                                             \
        uint32_t judged = op->mode.type == TYPE_S32 ? INT32_MAX : UINT32_MAX;                      \
        Mask fits = LANES_WHERE(lane, (a[lane] & judged) < f32_bits(0x1p31F));                     \
        if ((lanes & ~fits) != 0) {                                                                \
            table_run_each(warp, op, lanes);                                                       \
            return;                                                                                \
        }                                                                                          \
        SET_RESULT(int32_t, op->out[0], lane,                                                      \
                   round_f32(f32_from_bits(choose32(fits, lane, a[lane], 0))));                    \
    }                                                                                              \
    static void name##_f64_to_s32(Warp *warp, const Op *op, Mask lanes) {                          \
        const uint64_t *a = slot_row(warp, op->in[0]);                                             \
        Mask fits = LANES_WHERE(lane, (a[lane] & INT64_MAX) <= f64_bits(INT32_MAX));               \
        if ((lanes & ~fits) != 0) {                                                                \
            table_run_each(warp, op, lanes);                                                       \
            return;                                                                                \
        }                                                                                          \
        SET_RESULT(int32_t, op->out[0], lane,                                                      \
                   round_f64(f64_from_bits(choose64(fits, lane, a[lane], 0))));                    \
    }

ROUNDING(nearest, rintf, rint)
ROUNDING(inward, truncf, trunc)
ROUNDING(downward, floorf, floor)
ROUNDING(upward, ceilf, ceil)

static uint64_t largest(Type type) {
    return UINT64_MAX >> (64 - type_bits(type) + type_in(type, SIGNED));
}

static int64_t smallest(Type type) {
    return type_in(type, SIGNED) ? (int64_t)~largest(type) : 0;
}

static uint64_t integer_to_integer(const Op *op, const uint64_t *in) {
    Type type = op->mode.type;
    uint64_t value = type_extend(op->mode.second_type, in[0]);
    if (!op_has(op, FLAG_SAT)) {
        return type_extend(type, value);
    }
    if (type_in(op->mode.second_type, SIGNED) && (int64_t)value < 0) {
        return (int64_t)value < smallest(type) ? (uint64_t)smallest(type) : value;
    }
    return value > largest(type) ? largest(type) : value;
}

// A 64-bit integer does not fit a double, so each type is reached directly where that matters.
static uint64_t integer_to_real(const Op *op, const uint64_t *in) {
    uint64_t bits = type_extend(op->mode.second_type, in[0]);
    bool is_signed = type_in(op->mode.second_type, SIGNED);
    if (op->mode.type == TYPE_F32) {
        return real_write(TYPE_F32, is_signed ? (float)(int64_t)bits : (float)bits, &op->mode);
    }
    return real_write(op->mode.type, is_signed ? (double)(int64_t)bits : (double)bits, &op->mode);
}

// Here .ftz is about single precision only.
static double read_source(const Op *op, uint64_t bits) {
    Type type = op->mode.second_type;
    double value = real_read(type, bits, type == TYPE_F32 ? op->mode.flags : 0);
    return op_has(op, FLAG_INTEGRAL) ? nearbyint(value) : value;
}

static uint64_t real_to_integer(const Op *op, const uint64_t *in) {
    Type type = op->mode.type;
    double value = read_source(op, in[0]);
    if (isnan(value)) {
        bool any_64 = type_bits(type) == 64 || op->mode.second_type == TYPE_F64;
        return any_64 ? type_extend(type, 1ULL << (type_bits(type) - 1)) : 0;
    }
    if (value >= ldexp(1, (int)type_bits(type) - type_in(type, SIGNED))) {
        return largest(type);
    }
    if (value <= (double)smallest(type)) {
        return (uint64_t)smallest(type);
    }
    return value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value;
}

static uint64_t real_to_real(const Op *op, const uint64_t *in) {
    Mode mode = op->mode;
    mode.flags &= mode.type == TYPE_F32 ? ~0U : ~(uint32_t)FLAG_FTZ;
    double value = read_source(op, in[0]);
    if (isnan(value) &&
        !op_has(op, FLAG_SAT)) { // only to and from a double does a NaN keep its bits
        if (mode.second_type == TYPE_F64 && mode.type == TYPE_F32) {
            return f32_bits((float)value);
        }
        if (mode.second_type == TYPE_F64 && mode.type == TYPE_F16) {
            return (in[0] >> 48 & 0x8000) | 0x7E00 | (in[0] >> 42 & 0x3FF);
        }
        if (mode.second_type == TYPE_F64 && mode.type == TYPE_BF16) {
            return f32_bits((float)value) >> 16;
        }
        if (mode.second_type == TYPE_F16 && mode.type == TYPE_F64) {
            return (in[0] & 0x8000) << 48 | 0x7FF8ULL << 48 | (in[0] & 0x3FF) << 42;
        }
        value = op_has(op, FLAG_FTZ) ? f32_from_bits(F32_NAN) : value;
    }
    return real_write(mode.type, value, &mode);
}

static uint64_t reals_to_pair(const Op *op, const uint64_t *in) {
    return real_to_real(op, in) << 16 | real_to_real(op, in + 1);
}

enum {
    SCALARS = F16 | BF16 | FLOATS,
    NARROW = U8 | S8 | I16,
};

// clang-format off
#define ROUNDING_ROWS(spelling, name)                                                              \
    {spelling, F32, "ds", name##_f32, .second_types = F32},                                        \
    {spelling, F64, "ds", name##_f64, .second_types = F64},                                        \
    {spelling, I32, "ds", name##_f32_to_32, .each = real_to_integer, .second_types = F32},         \
    {spelling, S32, "ds", name##_f64_to_s32, .each = real_to_integer, .second_types = F64}
// clang-format on

const Operation FOR_CPU(convert_family)[] = {
    {"cvt", I64, "ds", widen_s32, .second_types = S32},
    {"cvt", I64, "ds", widen_u32, .second_types = U32},
    {"cvt", I32, "ds", narrow_64, .second_types = I64},
    {"cvt.rn", F32, "ds", s32_to_f32, .second_types = S32},
    {"cvt.rn", F32, "ds", u32_to_f32, .second_types = U32},
    {"cvt.rn", F64, "ds", s32_to_f64, .second_types = S32},
    {"cvt", F64, "ds", f32_to_f64, .second_types = F32},
    {"cvt.rn", F32, "ds", f64_to_f32, .second_types = F64},
    {"cvt.sat", F32, "ds", saturate_f32, .second_types = F32},
    {"cvt", NARROW | I32, "ds", resize_narrow, .second_types = NARROW | I32},
    {"cvt.rn", F32, "ds", narrow_to_f32, .second_types = NARROW},
    {"cvt.rn", F64, "ds", u32_to_f64, .second_types = U32},
    {"cvt.rn", F32, "ds", s64_to_f32, .second_types = S64},
    {"cvt.rn", F32, "ds", u64_to_f32, .second_types = U64},
    {"cvt.rn", F64, "ds", s64_to_f64, .second_types = S64},
    {"cvt.rn", F64, "ds", u64_to_f64, .second_types = U64},
    {"cvt", F32, "ds", f16_to_f32, .second_types = F16},
    {"cvt.rn", F16, "ds", f32_to_f16, .second_types = F32},
    ROUNDING_ROWS("cvt.rni", nearest),
    ROUNDING_ROWS("cvt.rzi", inward),
    ROUNDING_ROWS("cvt.rmi", downward),
    ROUNDING_ROWS("cvt.rpi", upward),
    {"cvt", INTEGERS, "xy", EACH(integer_to_integer), .options = "sat", .second_types = INTEGERS},
    {"cvt", SCALARS, "xy", EACH(integer_to_real), .options = "rn rz rm rp ftz sat",
     .second_types = INTEGERS},
    {"cvt", INTEGERS, "xy", EACH(real_to_integer), .options = "rni rzi rmi rpi ftz sat",
     .second_types = SCALARS},
    {"cvt", SCALARS, "xy", EACH(real_to_real),
     .options = "rn rz rm rp rni rzi rmi rpi ftz sat relu", .second_types = SCALARS},
    {"cvt", F16X2 | BF16X2, "dss", EACH(reals_to_pair), .options = "rn rz relu",
     .second_types = F32},
    {0},
};
