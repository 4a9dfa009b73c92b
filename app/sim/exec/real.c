#include "sim/exec/real.h"

#include <float.h>

typedef struct {
    int fraction_bits;
    int least_exponent; // of a normal number
    uint32_t infinity;
} HalfFormat;

enum {
    HALF_SIGN = 0x8000,
    HALF_NAN = 0x7FFF,
    QUARTER_SIGN = 0x80,
    QUARTER_NAN = 0x7F,
};

static const HalfFormat *half_format(Type type) {
    static const HalfFormat ieee = {10, -14, 0x7C00};
    static const HalfFormat brain = {7, -126, 0x7F80};
    return type_in(type, F16 | F16X2) ? &ieee : &brain;
}

static double half_value(const HalfFormat *format, uint32_t bits, bool flush) {
    uint32_t magnitude = bits & (HALF_SIGN - 1);
    uint32_t one = 1U << format->fraction_bits;
    int exponent = (int)(magnitude / one);
    double value;
    if (magnitude >= format->infinity) {
        value = magnitude == format->infinity ? INFINITY : NAN;
    } else if (exponent == 0) {
        value = flush ? 0 : ldexp(magnitude, format->least_exponent - format->fraction_bits);
    } else {
        value = ldexp(one + magnitude % one,
                      exponent - 1 + format->least_exponent - format->fraction_bits);
    }
    return (bits & HALF_SIGN) != 0 ? -value : value;
}

static uint32_t half_bits(const HalfFormat *format, double value, Rounding rounding, bool flush) {
    uint32_t sign = signbit(value) ? HALF_SIGN : 0;
    if (!isfinite(value) || value == 0) {
        return isnan(value) ? HALF_NAN : sign | (value == 0 ? 0 : format->infinity);
    }
    int exponent = ilogb(value) > format->least_exponent ? ilogb(value) : format->least_exponent;
    double steps = ldexp(fabs(value), format->fraction_bits - exponent);
    uint32_t whole = (uint32_t)steps;
    double rest = steps - whole;
    bool outward = rounding == (sign != 0 ? ROUND_DOWN : ROUND_UP);
    whole += rounding == ROUND_NEAREST ? rest > 0.5 || (rest == 0.5 && whole % 2 == 1)
                                       : outward && rest > 0;
    // The leading one adds to the exponent's field, as does a carry out of the fraction.
    uint32_t magnitude =
        ((uint32_t)(exponent - format->least_exponent) << format->fraction_bits) + whole;
    if (magnitude >= format->infinity) {
        magnitude = format->infinity - (rounding != ROUND_NEAREST && !outward);
    }
    return sign | (flush && magnitude < 1U << format->fraction_bits ? 0 : magnitude);
}

static float flushed(float value, uint32_t flags) {
    return (flags & FLAG_FTZ) != 0 && fabsf(value) < FLT_MIN ? copysignf(0, value) : value;
}

double real_read(Type type, uint64_t bits, uint32_t flags) {
    if (type == TYPE_F64) {
        return f64_from_bits(bits);
    }
    if (type == TYPE_F32) {
        return flushed(f32_from_bits(bits), flags);
    }
    return half_value(half_format(type), (uint32_t)bits, (flags & FLAG_FTZ) != 0);
}

uint64_t real_write(Type type, double value, const Mode *mode) {
    if ((mode->flags & FLAG_SAT) != 0) {
        value = value > 1 ? 1 : value > 0 ? value : 0;
    }
    if ((mode->flags & FLAG_RELU) != 0 && value <= 0) {
        value = 0;
    }
    if (type == TYPE_F64) {
        return f64_bits(value);
    }
    if (type == TYPE_F32) {
        return f32_result(flushed((float)value, mode->flags));
    }
    return half_bits(half_format(type), value, mode->rounding, (mode->flags & FLAG_FTZ) != 0);
}

static const HalfFormat quarter_formats[] = {
    [QUARTER_E4M3] = {3, -6, QUARTER_NAN},
    [QUARTER_E5M2] = {2, -14, 0x7C},
};

double real_read_quarter(Quarter format, uint8_t bits) {
    uint32_t magnitude = bits & (QUARTER_SIGN - 1);
    uint32_t sign = (bits & QUARTER_SIGN) != 0 ? HALF_SIGN : 0;
    return magnitude == QUARTER_NAN ? NAN
                                    : half_value(&quarter_formats[format], sign | magnitude, false);
}

uint8_t real_write_quarter(Quarter format, double value) {
    if (isnan(value)) {
        return QUARTER_NAN;
    }
    const HalfFormat *layout = &quarter_formats[format];
    uint32_t magnitude = half_bits(layout, fabs(value), ROUND_NEAREST, false);
    return (uint8_t)((signbit(value) ? QUARTER_SIGN : 0) |
                     (magnitude - (magnitude == layout->infinity)));
}
