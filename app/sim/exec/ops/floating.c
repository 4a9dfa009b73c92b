// Single and double precision. Approximate instructions give the nearest value, which is well
// within the error that PTX allows them.

#include <float.h>

#include "sim/exec/ops/rows.h"
#include "sim/exec/real.h"

#define F32_SIGN 0x80000000U
#define F64_SIGN 0x8000000000000000U

BINARY(add_f32, uint32_t, float, float, f32_result(a[lane] + b[lane]))
BINARY(subtract_f32, uint32_t, float, float, f32_result(a[lane] - b[lane]))
BINARY(multiply_f32, uint32_t, float, float, f32_result(a[lane] * b[lane]))
BINARY(divide_f32, uint32_t, float, float, f32_result(a[lane] / b[lane]))
UNARY(root_f32, uint32_t, float, f32_result(sqrtf(a[lane])))
UNARY(negate_f32, uint32_t, float, f32_result(-a[lane]))
UNARY(absolute_f32, uint32_t, float, f32_result(fabsf(a[lane])))
BINARY(add_f64, double, double, double, a[lane] + b[lane])
BINARY(subtract_f64, double, double, double, a[lane] - b[lane])
BINARY(multiply_f64, double, double, double, a[lane] * b[lane])
BINARY(divide_f64, double, double, double, a[lane] / b[lane])
UNARY(root_f64, double, double, sqrt(a[lane]))
UNARY(reciprocal_f64, double, double, 1 / a[lane])
BINARY(least_f64, double, double, double, real_extreme(a[lane], b[lane], true))
BINARY(greatest_f64, double, double, double, real_extreme(a[lane], b[lane], false))
BINARY(copy_sign_f32, float, float, float, copysignf(b[lane], a[lane]))
BINARY(copy_sign_f64, double, double, double, copysign(b[lane], a[lane]))

// The sign bit of a double, unless it is a NaN, which keeps its sign.
ALWAYS_INLINE uint64_t changeable_sign(uint64_t bits) {
    return ((bits & ~F64_SIGN) - f64_bits(INFINITY) - 1) & F64_SIGN;
}

UNARY(negate_f64, uint64_t, uint64_t, a[lane] ^ changeable_sign(a[lane]))
UNARY(absolute_f64, uint64_t, uint64_t, a[lane] & ~changeable_sign(a[lane]))

// A float has over twice the digits of a half, so rounding twice gives what rounding once would.
// NOLINTBEGIN(bugprone-macro-parentheses): an argument is an operator
#define HALF(operator, shift)                                                                      \
    f16_result(f16_value(a[lane] >> shift) operator f16_value(b[lane] >> shift)) << shift
#define HALF_ARITHMETIC(name, operator)                                                            \
    BINARY(name##_f16, uint32_t, uint32_t, uint32_t, HALF(operator, 0))                            \
    BINARY(name##_f16x2, uint32_t, uint32_t, uint32_t, HALF(operator, 0) | HALF(operator, 16))
// NOLINTEND(bugprone-macro-parentheses)

HALF_ARITHMETIC(add, +)
HALF_ARITHMETIC(subtract, -)
HALF_ARITHMETIC(multiply, *)

TERNARY(multiply_add_plain_f32, float, float,
        f32_from_bits(f32_result(fmaf(a[lane], b[lane], c[lane]))))

static void multiply_add_f32(Warp *warp, const Op *op, Mask lanes) {
    if (LIKELY(!op_has(op, FLAG_NEGATE_PRODUCT | FLAG_NEGATE_ADDEND))) {
        multiply_add_plain_f32(warp, op, lanes);
        return;
    }
    const uint32_t *a = slot_row(warp, op->in[0]);
    const float *b = slot_row(warp, op->in[1]);
    const uint32_t *c = slot_row(warp, op->in[2]);
    uint32_t product_sign = op_has(op, FLAG_NEGATE_PRODUCT) ? F32_SIGN : 0;
    uint32_t addend_sign = op_has(op, FLAG_NEGATE_ADDEND) ? F32_SIGN : 0;
    SET_RESULT(uint32_t, op->out[0], lane,
               f32_result(fmaf(f32_from_bits(a[lane] ^ product_sign), b[lane],
                               f32_from_bits(c[lane] ^ addend_sign))));
}

// Multiplying by -1 leaves the sign of a NaN alone, as a GPU's negation does.
static void multiply_add_f64(Warp *warp, const Op *op, Mask lanes) {
    const double *a = slot_row(warp, op->in[0]);
    const double *b = slot_row(warp, op->in[1]);
    const double *c = slot_row(warp, op->in[2]);
    volatile double signs[] = {1, -1}; // or the compiler would negate after all
    double product_sign = signs[op_has(op, FLAG_NEGATE_PRODUCT)];
    double addend_sign = signs[op_has(op, FLAG_NEGATE_ADDEND)];
    SET_RESULT(double, op->out[0], lane,
               fma(a[lane] * product_sign, b[lane], c[lane] * addend_sign));
}

static void multiply_add_rounded_f32(Warp *warp, const Op *op, Mask lanes) {
    table_run_rounded(warp, op, lanes, multiply_add_f32);
}

ALWAYS_INLINE float flush(float value, uint32_t least_kept) {
    uint32_t bits = f32_bits(value);
    return f32_from_bits((bits & ~F32_SIGN) < least_kept ? bits & F32_SIGN : bits);
}

// Defines a handler that honours .ftz from an expression of a, b and c: as many as the op has.
#define FLUSHING(name, expression)                                                                 \
    ALWAYS_INLINE float name##_value(float a, float b, float c) {                                  \
        (void)b, (void)c;                                                                          \
        return expression;                                                                         \
    }                                                                                              \
    static void name(Warp *warp, const Op *op, Mask lanes) {                                       \
        const float *a = slot_row(warp, op->in[0]);                                                \
        const float *b = slot_row(warp, op->in[op->input_count > 1]);                              \
        const float *c = slot_row(warp, op->in[op->input_count - 1]);                              \
        uint32_t kept = op_has(op, FLAG_FTZ) ? f32_bits(FLT_MIN) : 0;                              \
        SET_RESULT(uint32_t, op->out[0], lane,                                                     \
                   f32_result(flush(name##_value(flush(a[lane], kept), flush(b[lane], kept),       \
                                                 flush(c[lane], kept)),                            \
                                    kept)));                                                       \
    }

// A number wins over a NaN. Equal numbers differ at most in the sign of a zero, and -0 is the
// lower.
ALWAYS_INLINE float pick(float a, float b, bool a_wins, uint32_t if_equal) {
    return f32_from_bits(a == b                       ? if_equal
                         : (a_wins | (isnan(b) != 0)) ? f32_bits(a)
                                                      : f32_bits(b));
}

FLUSHING(add_flushing, a + b)
FLUSHING(subtract_flushing, a - b)
FLUSHING(multiply_flushing, (a * b))
FLUSHING(multiply_add_flushing, fmaf(a, b, c))
FLUSHING(reciprocal_flushing, 1 / a)
FLUSHING(reciprocal_root_flushing, (float)(1 / sqrt((double)a)))
FLUSHING(power_of_two_flushing, exp2f(a))
FLUSHING(sine_flushing, (float)sin((double)a))
FLUSHING(cosine_flushing, (float)cos((double)a))
FLUSHING(logarithm_flushing, (float)log2((double)a))
// The quick division multiplies by a reciprocal, which is zero for the largest divisors.
FLUSHING(divide_quickly, fabsf(b) > 0x1p126F ? a * copysignf(0, b) : a / b)
FLUSHING(least_flushing, pick(a, b, a < b, f32_bits(a) | f32_bits(b)))
FLUSHING(greatest_flushing, pick(a, b, a > b, f32_bits(a) & f32_bits(b)))

// The general cases work in double precision for every type. It has over twice the digits of the
// narrower ones, so rounding a sum, product, quotient or root twice gives what rounding once would.
//
// REAL defines a lane function from an expression of a, b and c. A packed type does each half.
#define REAL(name, expression)                                                                     \
    static double name##_value(const Op *op, double a, double b, double c) {                       \
        (void)op, (void)b, (void)c;                                                                \
        return expression;                                                                         \
    }                                                                                              \
    static uint64_t name(const Op *op, const uint64_t *in) {                                       \
        return evaluate(op, in, name##_value);                                                     \
    }

typedef double RealFunction(const Op *op, double a, double b, double c);

ALWAYS_INLINE uint64_t evaluate(const Op *op, const uint64_t *in, RealFunction *function) {
    const Mode *mode = &op->mode;
    uint64_t result = 0;
    for (unsigned shift = 0; shift <= (type_in(mode->type, F16X2 | BF16X2) ? 16 : 0); shift += 16) {
        double values[3] = {0};
        for (int i = 0; i < op->input_count && i < 3; i++) {
            values[i] = real_read(mode->type, in[i] >> shift, mode->flags);
        }
        result |= real_write(mode->type, function(op, values[0], values[1], values[2]), mode)
                  << shift;
    }
    return result;
}

static double fused(const Op *op, double a, double b, double c) {
    a = op_has(op, FLAG_NEGATE_PRODUCT) ? -a : a;
    c = op_has(op, FLAG_NEGATE_ADDEND) ? -c : c;
    return op->mode.type == TYPE_F32 ? fmaf((float)a, (float)b, (float)c) : fma(a, b, c);
}

static double extreme(const Op *op, double a, double b, bool lower) {
    return op_has(op, FLAG_NAN) && isunordered(a, b) ? NAN : real_extreme(a, b, lower);
}

static double extreme_size(const Op *op, double a, double b, bool lower) {
    return copysign(extreme(op, fabs(a), fabs(b), lower), !signbit(a) == !signbit(b) ? 1 : -1);
}

REAL(add, a + b)
REAL(subtract, a - b)
REAL(multiply, (a * b))
REAL(multiply_add, fused(op, a, b, c))
REAL(divide, a / b)
REAL(reciprocal, 1 / a)
REAL(root, sqrt(a))
REAL(reciprocal_root, 1 / sqrt(a))
REAL(negate, isnan(a) ? a : -a)
REAL(absolute, isnan(a) ? a : fabs(a))
REAL(least, extreme(op, a, b, true))
REAL(greatest, extreme(op, a, b, false))
REAL(least_size, extreme_size(op, a, b, true))
REAL(greatest_size, extreme_size(op, a, b, false))
REAL(power_of_two, exp2(a))
REAL(hyperbolic_tangent, tanh(a))

// These two read and give only the high word of a double.
static uint64_t coarse(const uint64_t *in, bool root_first) {
    double value = f64_from_bits(in[0] >> 32 << 32);
    value = fabs(value) < DBL_MIN ? copysign(0, value) : value;
    double result = 1 / (root_first ? sqrt(value) : value);
    result = fabs(result) < DBL_MIN ? copysign(0, result) : result;
    return isnan(result) ? (uint64_t)F32_NAN << 32 : f64_bits(result) >> 32 << 32;
}

static uint64_t coarse_reciprocal(const Op *op, const uint64_t *in) {
    return op_has(op, FLAG_FTZ) ? coarse(in, false) : reciprocal(op, in);
}

static uint64_t coarse_reciprocal_root(const Op *op, const uint64_t *in) {
    return op_has(op, FLAG_FTZ) ? coarse(in, true) : reciprocal_root(op, in);
}

#define ROUNDINGS "rn rz rm rp ftz sat"

enum {
    REALS = FLOATS | HALVES
};

const Operation FOR_CPU(floating_family)[] = {
    {"add", F32, "daa", add_f32, "rn", .traits = TRAIT_FLOP},
    {"add", F64, "daa", add_f64, "rn", .traits = TRAIT_FLOP},
    {"add", F32, "daa", add_flushing, "rn ftz", .traits = TRAIT_FLOP},
    {"add", F16, "daa", add_f16, "rn", .traits = TRAIT_FLOP},
    {"add", F16X2, "daa", add_f16x2, "rn", .traits = TRAIT_FLOP},
    {"add", REALS, "daa", EACH(add), .options = ROUNDINGS, .traits = TRAIT_FLOP},
    {"sub", F32, "daa", subtract_f32, "rn", .traits = TRAIT_FLOP},
    {"sub", F64, "daa", subtract_f64, "rn", .traits = TRAIT_FLOP},
    {"sub", F32, "daa", subtract_flushing, "rn ftz", .traits = TRAIT_FLOP},
    {"sub", F16, "daa", subtract_f16, "rn", .traits = TRAIT_FLOP},
    {"sub", F16X2, "daa", subtract_f16x2, "rn", .traits = TRAIT_FLOP},
    {"sub", REALS, "daa", EACH(subtract), .options = ROUNDINGS, .traits = TRAIT_FLOP},
    {"mul", F32, "daa", multiply_f32, "rn", .traits = TRAIT_FLOP},
    {"mul", F64, "daa", multiply_f64, "rn", .traits = TRAIT_FLOP},
    {"mul", F32, "daa", multiply_flushing, "rn ftz", .traits = TRAIT_FLOP},
    {"mul", F16, "daa", multiply_f16, "rn", .traits = TRAIT_FLOP},
    {"mul", F16X2, "daa", multiply_f16x2, "rn", .traits = TRAIT_FLOP},
    {"mul", REALS, "daa", EACH(multiply), .options = ROUNDINGS, .traits = TRAIT_FLOP},
    {"fma.rn", F32, "daaa", multiply_add_f32, .traits = TRAIT_TWO_FLOPS},
    {"fma.rn", F64, "daaa", multiply_add_f64, .traits = TRAIT_TWO_FLOPS},
    {"fma.rn.ftz", F32, "daaa", multiply_add_flushing, .traits = TRAIT_TWO_FLOPS},
    {"fma.rm", F32, "daaa", multiply_add_rounded_f32, .traits = TRAIT_TWO_FLOPS},
    {"fma.rz", F32, "daaa", multiply_add_rounded_f32, .traits = TRAIT_TWO_FLOPS},
    {"fma", REALS, "daaa", EACH(multiply_add), .options = ROUNDINGS " relu",
     .traits = TRAIT_TWO_FLOPS},
    {"mad", FLOATS, "daaa", EACH(multiply_add), .options = ROUNDINGS, .traits = TRAIT_TWO_FLOPS},
    {"div", F32, "daa", divide_f32, "rn full", .traits = TRAIT_FLOP | TRAIT_SLOW},
    {"div", F64, "daa", divide_f64, "rn", .traits = TRAIT_FLOP | TRAIT_SLOW},
    {"div", FLOATS, "daa", EACH(divide), .options = ROUNDINGS " full",
     .traits = TRAIT_FLOP | TRAIT_SLOW},
    {"div.approx", F32, "daa", divide_quickly, "ftz", .traits = TRAIT_FLOP},
    {"rcp.approx", F64, "da", EACH(coarse_reciprocal), .options = "ftz", .traits = TRAIT_FLOP},
    {"rcp", F32, "da", reciprocal_flushing, "rn approx ftz", .traits = TRAIT_FLOP | TRAIT_SLOW},
    {"rcp.rn", F64, "da", reciprocal_f64, .traits = TRAIT_FLOP | TRAIT_SLOW},
    {"rcp", FLOATS, "da", EACH(reciprocal), .options = ROUNDINGS " approx",
     .traits = TRAIT_FLOP | TRAIT_SLOW},
    {"sqrt", F32, "da", root_f32, "rn approx", .traits = TRAIT_FLOP | TRAIT_SLOW},
    {"sqrt", F64, "da", root_f64, "rn", .traits = TRAIT_FLOP | TRAIT_SLOW},
    {"sqrt", FLOATS, "da", EACH(root), .options = ROUNDINGS " approx",
     .traits = TRAIT_FLOP | TRAIT_SLOW},
    {"rsqrt.approx", F32, "da", reciprocal_root_flushing, "ftz", .traits = TRAIT_FLOP},
    {"rsqrt.approx", F64, "da", EACH(coarse_reciprocal_root), .options = "ftz",
     .traits = TRAIT_FLOP},
    {"sin.approx", F32, "da", sine_flushing, "ftz", .traits = TRAIT_FLOP},
    {"cos.approx", F32, "da", cosine_flushing, "ftz", .traits = TRAIT_FLOP},
    {"lg2.approx", F32, "da", logarithm_flushing, "ftz", .traits = TRAIT_FLOP},
    {"ex2.approx", F32, "da", power_of_two_flushing, "ftz", .traits = TRAIT_FLOP},
    {"ex2.approx", HALVES, "da", EACH(power_of_two), .options = "ftz", .traits = TRAIT_FLOP},
    {"tanh.approx", F32 | HALVES, "da", EACH(hyperbolic_tangent), .traits = TRAIT_FLOP},
    {"neg", F32, "da", .run = negate_f32},
    {"neg", F64, "da", .run = negate_f64},
    {"neg", REALS, "da", EACH(negate), .options = "ftz"},
    {"abs", F32, "da", .run = absolute_f32},
    {"abs", F64, "da", .run = absolute_f64},
    {"abs", REALS, "da", EACH(absolute), .options = "ftz"},
    {"min", F32, "daa", least_flushing, .options = "ftz"},
    {"min", F64, "daa", .run = least_f64},
    {"min", REALS, "daa", EACH(least), .options = "ftz NaN"},
    {"max", F32, "daa", greatest_flushing, .options = "ftz"},
    {"max", F64, "daa", .run = greatest_f64},
    {"max", REALS, "daa", EACH(greatest), .options = "ftz NaN"},
    {"min.xorsign.abs", REALS, "daa", EACH(least_size), .options = "ftz NaN"},
    {"max.xorsign.abs", REALS, "daa", EACH(greatest_size), .options = "ftz NaN"},
    {"copysign", F32, "daa", .run = copy_sign_f32},
    {"copysign", F64, "daa", .run = copy_sign_f64},
    {0},
};
