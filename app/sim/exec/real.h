// Floating-point values of every width, with the GPU's rules for NaN, .ftz and .sat.
#pragma once

#include <math.h>

#include "sim/ptx/code.h"

#define F32_NAN 0x7FFFFFFFU // the one NaN that single-precision arithmetic gives

static inline uint32_t f32_result(float value) {
    return isnan(value) ? F32_NAN : f32_bits(value);
}

// IEEE halves with no modifiers, in a form that vectorises. `bits` may have anything above its 16.
static inline float f16_value(uint32_t bits) {
    uint32_t size = bits & 0x7FFF;
    uint32_t subnormal = f32_bits((float)(int32_t)size * 0x1p-24F);
    uint32_t normal = (size << 13) + (size >= 0x7C00 ? 224U << 23 : 112U << 23);
    uint32_t is_small = -(uint32_t)(size < 0x400);
    return f32_from_bits((bits & 0x8000) << 16 | (subnormal & is_small) | (normal & ~is_small));
}

static inline uint32_t f16_result(float value) {
    uint32_t size = f32_bits(value) & INT32_MAX;
    // The last place of 0.5 is that of a subnormal half, so the sum does the rounding.
    uint32_t subnormal = f32_bits(f32_from_bits(size) + 0.5F) - f32_bits(0.5F);
    uint32_t normal = (size - (112U << 23) + 0xFFF + (size >> 13 & 1)) >> 13;
    uint32_t is_small = -(uint32_t)(size < f32_bits(0x1p-14F));
    uint32_t rounded = (subnormal & is_small) | (normal & ~is_small);
    uint32_t sign = f32_bits(value) >> 16 & 0x8000;
    return size > f32_bits(INFINITY) ? 0x7FFF : sign | (rounded < 0x7C00 ? rounded : 0x7C00);
}

// The lower or the higher of two, where -0 is below 0 and a number wins over a NaN.
static inline double real_extreme(double a, double b, bool lower) {
    if (isnan(a) || isnan(b)) {
        return isnan(a) ? b : a;
    }
    return (a < b || (a == b && signbit(a))) == lower ? a : b;
}

// The exact value of an input. A packed type gives its low half.
double real_read(Type type, uint64_t bits, uint32_t flags);
// The bits of a result. Single precision is rounded as the host is set to round.
uint64_t real_write(Type type, double value, const Mode *mode);

// The floats of 8 bits, by the bits of their exponent and fraction.
typedef enum {
    QUARTER_E4M3, // has no infinity
    QUARTER_E5M2,
} Quarter;

double real_read_quarter(Quarter format, uint8_t bits);
// Rounds to the nearest, and stops at the largest finite value.
uint8_t real_write_quarter(Quarter format, double value);
