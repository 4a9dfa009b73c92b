// Narrow and packed numbers: 8-bit floats, tf32, and several integers in one register.

#include "sim/exec/real.h"
#include "sim/exec/table.h"
#include "sim/exec/vector.h"

// Each half of a register is a number of its own.
#define PAIRWISE(name, Half, expression)                                                           \
    static uint64_t name(const Op *op, const uint64_t *in) {                                       \
        uint64_t result = 0;                                                                       \
        for (unsigned shift = 0; shift < 32; shift += 16) {                                        \
            int a = (Half)(in[0] >> shift);                                                        \
            int b = (Half)(in[1] >> shift);                                                        \
            int value = expression;                                                                \
            result |= (uint64_t)(uint16_t)(value < 0 && op_has(op, FLAG_RELU) ? 0 : value)         \
                      << shift;                                                                    \
        }                                                                                          \
        return result;                                                                             \
    }

PAIRWISE(add_pairs, uint16_t, a + b)
PAIRWISE(least_signed, int16_t, a < b ? a : b)
PAIRWISE(least_unsigned, uint16_t, a < b ? a : b)
PAIRWISE(greatest_signed, int16_t, a > b ? a : b)
PAIRWISE(greatest_unsigned, uint16_t, a > b ? a : b)

// Saturates two words to fields, and shifts those in below the third input.
static uint64_t pack(const uint64_t *in, unsigned bits, bool is_signed) {
    int64_t most = (1 << (bits - is_signed)) - 1;
    int64_t least = is_signed ? -most - 1 : 0;
    uint64_t result = in[2];
    for (int i = 0; i < 2; i++) {
        int64_t value = (int32_t)in[i];
        value = value > most ? most : value < least ? least : value;
        result = result << bits | ((uint64_t)value & ((1U << bits) - 1));
    }
    return result;
}

static uint64_t pack_typed(const Op *op, const uint64_t *in) {
    return pack(in, type_bits(op->mode.type), type_in(op->mode.type, SIGNED));
}

#define PACK(name, bits, is_signed)                                                                \
    static uint64_t name(const Op *op, const uint64_t *in) {                                       \
        (void)op;                                                                                  \
        return pack(in, bits, is_signed);                                                          \
    }

PACK(pack_s4, 4, true)
PACK(pack_u4, 4, false)
PACK(pack_s2, 2, true)
PACK(pack_u2, 2, false)

// A tf32 is a float without the last 13 bits of its fraction.
static uint64_t to_tf32(const Op *op, uint64_t bits, uint32_t nudge, bool finite) {
    const uint32_t kept = ~0x1FFFU;
    const uint32_t infinity = f32_bits(INFINITY);
    uint32_t magnitude = (uint32_t)bits & INT32_MAX;
    uint32_t sign = (uint32_t)bits ^ magnitude;
    if (magnitude > infinity && op_has(op, FLAG_ROUNDED)) { // .rna keeps a NaN's bits
        return F32_NAN & kept;
    }
    magnitude = (magnitude < infinity ? magnitude + nudge : magnitude) & kept;
    magnitude = finite && magnitude >= infinity ? (magnitude - 1) & kept : magnitude;
    return sign != 0 && op_has(op, FLAG_RELU) ? 0 : sign | magnitude;
}

#define TO_TF32(name, nudge, finite)                                                               \
    static uint64_t name(const Op *op, const uint64_t *in) {                                       \
        return to_tf32(op, in[0], nudge, finite);                                                  \
    }

TO_TF32(tf32_away, 0x1000, false)
TO_TF32(tf32_away_finite, 0x1000, true)
TO_TF32(tf32_rounded, op->mode.rounding == ROUND_ZERO ? 0 : 0xFFF + (uint32_t)(in[0] >> 13 & 1),
        false)

// One float or two, to halves that stop at the largest finite one.
static uint64_t to_finite_halves(const Op *op, const uint64_t *in) {
    Type type = op->mode.type;
    uint64_t result = 0;
    for (int i = 0; i < op->input_count; i++) {
        uint64_t bits = real_write(type, f32_from_bits(in[i]), &op->mode);
        result = result << 16 | (bits - (isinf(real_read(type, bits, 0)) != 0));
    }
    return result;
}

static uint64_t to_quarters(const Op *op, const uint64_t *in, Quarter format) {
    bool paired = op->input_count == 1;
    uint64_t inputs[] = {paired ? in[0] >> 16 : in[0], paired ? in[0] : in[1]};
    uint64_t result = 0;
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        double value = real_read(op->mode.type, inputs[i], 0);
        value = value <= 0 && op_has(op, FLAG_RELU) ? 0 : value;
        result = result << 8 | real_write_quarter(format, value);
    }
    return result;
}

static uint64_t from_quarters(const Op *op, const uint64_t *in, Quarter format) {
    return real_write(TYPE_F16, real_read_quarter(format, (uint8_t)(in[0] >> 8)), &op->mode) << 16 |
           real_write(TYPE_F16, real_read_quarter(format, (uint8_t)in[0]), &op->mode);
}

#define QUARTERS(name, format)                                                                     \
    static uint64_t to_##name(const Op *op, const uint64_t *in) {                                  \
        return to_quarters(op, in, format);                                                        \
    }                                                                                              \
    static uint64_t from_##name(const Op *op, const uint64_t *in) {                                \
        return from_quarters(op, in, format);                                                      \
    }

QUARTERS(e4m3, QUARTER_E4M3)
QUARTERS(e5m2, QUARTER_E5M2)

const Operation FOR_CPU(packed_family)[] = {
    {"add", UNTYPED, "euu", EACH(add_pairs), .options = "s16x2 u16x2"},
    {"min.s16x2", UNTYPED, "euu", EACH(least_signed), .options = "relu"},
    {"min.u16x2", UNTYPED, "euu", EACH(least_unsigned)},
    {"max.s16x2", UNTYPED, "euu", EACH(greatest_signed), .options = "relu"},
    {"max.u16x2", UNTYPED, "euu", EACH(greatest_unsigned)},
    {"cvt.pack.sat", I16, "ess", EACH(pack_typed), .second_types = S32},
    {"cvt.pack.sat.b32", S8 | U8, "essu", EACH(pack_typed), .second_types = S32},
    {"cvt.pack.sat.s4", S32, "eaas", EACH(pack_s4), .second_types = B32},
    {"cvt.pack.sat.u4", S32, "eaas", EACH(pack_u4), .second_types = B32},
    {"cvt.pack.sat.s2", S32, "eaas", EACH(pack_s2), .second_types = B32},
    {"cvt.pack.sat.u2", S32, "eaas", EACH(pack_u2), .second_types = B32},
    {"cvt.rna.tf32", F32, "ea", EACH(tf32_away)},
    {"cvt.rna.satfinite.tf32", F32, "ea", EACH(tf32_away_finite)},
    {"cvt.tf32", F32, "ea", EACH(tf32_rounded), .options = "rn rz relu"},
    {"cvt.satfinite", F16 | BF16, "ds", EACH(to_finite_halves), .options = "rn rz relu",
     .second_types = F32},
    {"cvt.satfinite", F16X2 | BF16X2, "dss", EACH(to_finite_halves), .options = "rn rz relu",
     .second_types = F32},
    {"cvt.rn.satfinite.e4m3x2", F32, "eaa", EACH(to_e4m3), .options = "relu"},
    {"cvt.rn.satfinite.e4m3x2", F16X2, "ea", EACH(to_e4m3), .options = "relu"},
    {"cvt.rn.satfinite.e5m2x2", F32, "eaa", EACH(to_e5m2), .options = "relu"},
    {"cvt.rn.satfinite.e5m2x2", F16X2, "ea", EACH(to_e5m2), .options = "relu"},
    {"cvt.rn.e4m3x2", F16X2, "du", EACH(from_e4m3), .options = "relu"},
    {"cvt.rn.e5m2x2", F16X2, "du", EACH(from_e5m2), .options = "relu"},
    {0},
};
