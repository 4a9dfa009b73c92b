// Floating-point values of every width, with the GPU's rules for NaN, .ftz and .sat.
#pragma once

#include <math.h>

#include "sim/ptx/code.h"

#define F32_NAN 0x7FFFFFFFU // the one NaN that single-precision arithmetic gives

static inline uint32_t f32_result(float value) {
    return isnan(value) ? F32_NAN : f32_bits(value);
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
