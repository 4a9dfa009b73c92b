// The intrinsics. Exact ones give a digest. Approximate ones count the results that are further
// from the host's than the CUDA Programming Guide and the PTX manual allow.

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

#include <cmath>

#include "dice.cuh"

constexpr int COUNT = 2048;

// Of the bits a, b and c, the floats x and y, the double z, and the pairs of halves g and h.
// clang-format off
#define EXACT(X) \
    X(__brev(a) + __clz(a >> b % 32) + __ffs(a << b % 32) + __popc(a)) X(__byte_perm(a, b, c)) \
    X(__funnelshift_l(a, b, c) ^ __funnelshift_rc(a, b, c % 64)) X(__hadd((int)a, (int)b) ^ __urhadd(a, c)) \
    X(__mul24(a, b) ^ __umulhi(a, c) ^ __sad(a, b, c)) X(__mul64hi((long long)a << 32 | b, (long long)c << 31)) \
    X(__dp4a(a, b, c) ^ __dp2a_lo((int)a, (int)b, (int)c) ^ __dp2a_hi(a, b, c)) X(__fns(a, b % 32, c % 5)) \
    X((uint64_t)(((unsigned __int128)a << 70 | b) / (c | 1))) \
    X(__vabs2(a) ^ __vabs4(b) ^ __vabsss2(c)) X(__vabsdiffs2(a, b) ^ __vabsdiffu4(a, c)) \
    X(__vadd2(a, b) ^ __vaddss4(a, c) ^ __vaddus2(b, c)) X(__vsub4(a, b) ^ __vsubss2(a, c) ^ __vsubus4(b, c)) \
    X(__vavgs2(a, b) ^ __vavgu4(a, c) ^ __vhaddu2(b, c)) X(__vcmpeq4(a, b) ^ __vcmpgts2(a, c) ^ __vcmpleu4(b, c)) \
    X(__vmaxs2(a, b) ^ __vminu4(a, c) ^ __vnegss4(b)) X(__vsads2(a, b) ^ __vsadu4(a, c) ^ __vsetlts4(b, c)) \
    X(__vimax3_s32(a, b, c) ^ __vimin3_s16x2_relu(a, b, c) ^ __viaddmax_u16x2(a, b, c)) \
    X(bits(__fadd_rd(x, y)) ^ bits(__fmul_ru(x, y)) ^ bits(__fmaf_rz(x, y, x))) \
    X(bits(__fdiv_rz(x, y)) ^ bits(__frcp_ru(x)) ^ bits(__fsqrt_rd(fabsf(y))) ^ bits(__saturatef(x))) \
    X(bits(__dadd_ru(z, x)) ^ bits(__ddiv_rd(z, y)) ^ bits(__dsqrt_rz(fabs(z))) ^ bits(__drcp_rn(z))) \
    X(__float2int_rd(x) ^ __float2ull_ru(y) ^ __double2ll_rn(z) ^ bits(__ll2float_rz((long long)a * b))) \
    X(bits(rintf(x)) ^ bits(roundf(y)) ^ bits(trunc(z)) ^ llround(z) ^ lrintf(x)) \
    X(bits(fmodf(x, y)) ^ bits(remainder(z, (double)y)) ^ bits(fdimf(x, y))) \
    X(bits(ldexpf(x, a % 40)) ^ ilogb(z) ^ bits(nextafterf(x, y)) ^ bits(logbf(y))) \
    X(bits(__hadd2(g, h)) ^ bits(__hmul2_sat(g, h)) ^ bits(__hfma2(g, h, g)) ^ bits(__habs2(h))) \
    X(bits(__hmax2(g, h)) ^ bits(__hgt2(g, h)) ^ __hbleu2(g, h) ^ bits(h2floor(g)) ^ bits(__lowhigh2highlow(h))) \
    X(__half2int_rn(g.x) ^ __half2ushort_rz(h.y) ^ bits(__half2float(__int2half_rd((int)a >> 14)))) \
    X(bits(__hfma2(__floats2bfloat162_rn(x, y), __float2bfloat162_rn(y), __float2bfloat162_rn(x)))) \
    X(__nv_fp8_e4m3(x).__x | __nv_fp8_e5m2(y * 900).__x << 8) X(bits((float)__nv_fp8_e4m3(y)))

// The expression, the host's, the range of x, and the error allowed: relative, then absolute.
#define ULPS(count) (count) * 0x1p-23
#define APPROXIMATE(X) \
    X(__sinf(x), sin(x), -M_PI, M_PI, 0, exp2(-21.41)) X(__cosf(x), cos(x), -M_PI, M_PI, 0, exp2(-21.19)) \
    X(__expf(x), exp(x), -8, 8, ULPS(11), 0) X(__exp10f(x), pow(10, x), -3, 3, ULPS(10), 0) \
    X(__logf(x), log(x), 0.5, 2, 0, exp2(-21.41)) X(__logf(x), log(x), 2, 1e9, ULPS(3), 0) \
    X(__log2f(x), log2(x), 0.5, 2, 0, 0x1p-22) X(__log10f(x), log10(x), 2, 1e9, ULPS(3), 0) \
    X(__fdividef(3, x), 3 / x, 1e-3, 1e9, ULPS(2), 0) X(rsqrtf(x), 1 / sqrt(x), 1e-3, 1e9, ULPS(2), 0) \
    X(__frsqrt_rn(x), 1 / sqrt(x), 1e-3, 1e3, ULPS(0.5), 0) X(sinhf(x), sinh(x), -20, 20, ULPS(3), 0) \
    X(coshf(x), cosh(x), -20, 20, ULPS(2), 0) X(expm1f(x), expm1(x), -5, 5, ULPS(1), 0) \
    X(log1pf(x), log1p(x), -0.9, 50, ULPS(1), 0) X(acosf(x), acos(x), -1, 1, ULPS(2), 0) \
    X(atan2f(x, 3), atan2(x, 3), -50, 50, ULPS(3), 0) X(asinhf(x), asinh(x), -50, 50, ULPS(3), 0) \
    X(erfcf(x), erfc(x), -3, 8, ULPS(4), 0) X(lgammaf(x), lgamma(x), 3, 90, ULPS(6), 0) \
    X(normcdff(x), erfc(-x / sqrt(2)) / 2, -5, 5, ULPS(5), 0) X(j0f(x), j0(x), 9, 90, 0, 2.2e-6) \
    X(ONE("sqrt.approx.f32"), sqrt(x), 0, 1e9, ULPS(1), 0) X(ONE("rcp.approx.f32"), 1 / x, 1e-3, 1e9, ULPS(1), 0) \
    X(ONE("ex2.approx.f32"), exp2(x), -100, 100, ULPS(2), 0) X(ONE("tanh.approx.f32"), tanh(x), -6, 6, 0x1p-11, 0) \
    X(hexp((half)x), exp((float)(half)x), -8, 8, 0x1p-10, 0) X(hsin((half)x), sin((double)(float)(half)x), -3, 3, 0x1p-10, 0) \
    X(hrsqrt((half)x), 1 / sqrt((float)(half)x), 0.1, 900, 0x1p-10, 0)
// clang-format on

#define ONE(instruction)                                                                           \
    [](float value) {                                                                              \
        asm(instruction " %0, %0;" : "+f"(value));                                                 \
        return value;                                                                              \
    }(x)

template <class T> __device__ uint64_t bits(T value) {
    uint64_t result = 0;
    memcpy(&result, &value, sizeof value);
    return result;
}

#define CHOOSE(expression, ...)                                                                    \
    if (which-- == 0) {                                                                            \
        values[i] = expression;                                                                    \
    }

__global__ void exact(int which, uint64_t *values) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    uint32_t a = scramble(i), b = scramble(a), c = scramble(b);
    float x = (int)a * 0x1p-22F, y = (int)(b | 1) * 0x1p-28F;
    double z = (int)c * 1e-3;
    half2 g = __floats2half2_rn(x, y), h = __floats2half2_rn(-y, y / 8);
    EXACT(CHOOSE)
}

__global__ void approximate(int which, float *values) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float x = values[i];
    APPROXIMATE(CHOOSE)
}

void check(int which, const char *name, double (*reference)(double), double low, double high,
           double relative, double absolute) {
    float inputs[COUNT], *values = zeros<float>(COUNT);
    for (int i = 0; i < COUNT; i++) {
        values[i] = inputs[i] = low + (high - low) * (i + 0.5) / COUNT;
    }
    approximate<<<COUNT / 128, 128>>>(which, values);
    finish(name);
    int wrong = 0;
    for (int i = 0; i < COUNT; i++) {
        double expected = reference(inputs[i]);
        wrong += !(fabs(values[i] - expected) <= relative * fabs(expected) + absolute);
    }
    printf("%s from %g to %g: %d wrong\n", name, low, high, wrong);
    cudaFree(values);
}

#define NAME(expression) #expression,
#define CHECK(expression, reference, ...)                                                          \
    check(which++, #expression, [](double x) -> double { return reference; }, __VA_ARGS__);

int main() {
    uint64_t *values = zeros<uint64_t>(COUNT);
    int which = 0;
    for (const char *name : {EXACT(NAME)}) {
        exact<<<COUNT / 128, 128>>>(which++, values);
        finish(name);
        printf("%016lx %s\n", digest_of(values, COUNT * sizeof *values), name);
    }
    cudaFree(values);
    which = 0;
    APPROXIMATE(CHECK)
}
