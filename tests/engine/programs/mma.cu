// mma.sync, ldmatrix and their kin in inline PTX, on tame numbers and on any bits at all.
// With the argument `all` it prints every result.

#include "dice.cuh"

#define D2 "{r0, r1}"
#define D4 "{r0, r1, r2, r3}"
#define A1 "{a0}"
#define A2 "{a0, a1}"
#define A4 "{a0, a1, a2, a3}"
#define B1 "{b0}"
#define B2 "{b0, b1}"
#define MMA(form, d, a, b) "mma.sync.aligned." form " " d ", " a ", " b ", " d

// Each gives the bits to keep and to set in the factors and in the sums, for tame numbers.
#define HALVES 0x8FFF8FFF, 0x30003000
#define BRAINS 0x81FF81FF, 0x3E003E00
#define SINGLES 0x81FFFFFF, 0x3E000000
#define BITS 0xFFFFFFFF, 0
#define SMALL 0xFFFF, 0

// clang-format off
#define CASES(X) \
    X(HALVES, SINGLES, MMA("m16n8k16.row.col.f32.f16.f16.f32", D4, A4, B2)) \
    X(HALVES, SINGLES, MMA("m16n8k8.row.col.f32.f16.f16.f32", D4, A2, B1)) \
    X(HALVES, HALVES, MMA("m16n8k16.row.col.f16.f16.f16.f16", D2, A4, B2)) \
    X(HALVES, HALVES, MMA("m16n8k8.row.col.f16.f16.f16.f16", D2, A2, B1)) \
    X(BRAINS, SINGLES, MMA("m16n8k16.row.col.f32.bf16.bf16.f32", D4, A4, B2)) \
    X(BRAINS, SINGLES, MMA("m16n8k8.row.col.f32.bf16.bf16.f32", D4, A2, B1)) \
    X(SINGLES, SINGLES, MMA("m16n8k8.row.col.f32.tf32.tf32.f32", D4, A4, B2)) \
    X(SINGLES, SINGLES, MMA("m16n8k4.row.col.f32.tf32.tf32.f32", D4, A2, B1)) \
    X(BITS, SMALL, MMA("m8n8k16.row.col.s32.s8.s8.s32", D2, A1, B1)) \
    X(BITS, SMALL, MMA("m16n8k16.row.col.s32.u8.s8.s32", D4, A2, B1)) \
    X(BITS, SMALL, MMA("m16n8k32.row.col.s32.s8.u8.s32", D4, A4, B2)) \
    X(BITS, SMALL, "or.b32 r0, r0, 0x7FFF0000;" MMA("m16n8k32.row.col.satfinite.s32.s8.s8.s32", D4, A4, B2)) \
    X(BITS, SMALL, MMA("m8n8k32.row.col.s32.s4.u4.s32", D2, A1, B1)) \
    X(BITS, SMALL, MMA("m16n8k64.row.col.s32.s4.s4.s32", D4, A4, B2)) \
    X(BITS, SMALL, MMA("m16n8k256.row.col.s32.b1.b1.s32.and.popc", D4, A4, B2)) \
    X(BITS, BITS, MMA("m8n8k4.row.col.f64.f64.f64.f64", "{d0, d1}", "{d4}", "{d6}")) \
    X(BITS, BITS, MMA("m16n8k4.row.col.f64.f64.f64.f64", "{d0, d1, d2, d3}", "{d4, d5}", "{d6}")) \
    X(BITS, BITS, MMA("m16n8k8.row.col.f64.f64.f64.f64", "{d0, d1, d2, d3}", "{d4, d5, d6, d7}", "{d6, d4}")) \
    X(BITS, BITS, "ldmatrix.sync.aligned.m8n8.x1.shared.b16 {r0}, [row]") \
    X(BITS, BITS, "ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 " D2 ", [row]") \
    X(BITS, BITS, "ldmatrix.sync.aligned.m8n8.x4.shared.b16 " D4 ", [row+16]") \
    X(BITS, BITS, "ldmatrix.sync.aligned.x4.trans.m8n8.shared.b16 " D4 ", [row]") \
    X(BITS, BITS, "stmatrix.sync.aligned.m8n8.x4.shared.b16 [row], " A4 "; bar.warp.sync -1; ld.shared.v4.b32 " D4 ", [row]") \
    X(BITS, BITS, "stmatrix.sync.aligned.m8n8.x2.trans.shared.b16 [row], " A2 "; bar.warp.sync -1; ld.shared.v4.b32 " D4 ", [row]") \
    X(BITS, BITS, "movmatrix.sync.aligned.m8n8.trans.b16 r0, a0")
// clang-format on

constexpr int BLOCKS = 8;
constexpr int WORDS = 12;

struct Taming {
    uint32_t factor_kept, factor_set, sum_kept, sum_set;
};

#define RUN_CASE(factors, sums, text)                                                              \
    if (which-- == 0) {                                                                            \
        asm volatile("{ .reg .b32 r<4>, a<4>, b<2>, row; .reg .f64 d<8>; mov.b32 row, %1;\n"       \
                     "ld.v4.b32 " D4 ", [%0]; ld.v4.b32 " A4 ", [%0+16]; ld.v2.b32 " B2            \
                     ", [%0+32];\n"                                                                \
                     "cvt.rn.f64.s32 d0, r0; cvt.rn.f64.s32 d1, r1; cvt.rn.f64.s32 d2, r2;\n"      \
                     "cvt.rn.f64.s32 d3, r3; cvt.rn.f64.s32 d4, a0; cvt.rn.f64.s32 d5, a1;\n"      \
                     "cvt.rn.f64.s32 d6, b0; cvt.rn.f64.s32 d7, b1;\n" text ";\n"                  \
                     "st.v4.b32 [%0], " D4 "; st.v2.f64 [%0+16], {d0, d1};\n"                      \
                     "st.v2.f64 [%0+32], {d2, d3}; }" ::"l"(own),                                  \
                     "r"(row)                                                                      \
                     : "memory");                                                                  \
    }

__global__ void run_case(int which, Taming taming, uint32_t *words) {
    __shared__ __align__(16) uint32_t tile[33 * 12];
    int thread = blockIdx.x * 32 + threadIdx.x;
    uint32_t *own = words + thread * WORDS;
    for (int i = 0; i < WORDS; i++) {
        uint32_t bits = scramble(thread * WORDS + i);
        own[i] = i < 4 ? (bits & taming.sum_kept) | taming.sum_set
                       : (bits & taming.factor_kept) | taming.factor_set;
        tile[threadIdx.x * WORDS + i] = bits;
    }
    uint32_t row = __cvta_generic_to_shared(&tile[threadIdx.x * 5 % 32 * WORDS]);
    __syncwarp();
    CASES(RUN_CASE)
}

#define LIST_CASE(factors, sums, text) {{factors, sums}, text},

int main(int argc, char **) {
    const struct {
        Taming taming;
        const char *text;
    } cases[] = {CASES(LIST_CASE)};
    constexpr int COUNT = BLOCKS * 32 * WORDS;
    uint32_t *words = zeros<uint32_t>(COUNT);
    int which = 0;
    for (const auto &one : cases) {
        // Then large numbers, infinities and NaNs, and then numbers near zero.
        for (Taming taming : {one.taming, Taming{BITS, BITS}, Taming{0x87FF87FF, 0, 0x80FF83FF, 0}}) {
            run_case<<<BLOCKS, 32>>>(which, taming, words);
            finish(one.text);
            for (int i = 0; argc > 1 && i < COUNT; i++) {
                printf("%08x%c", words[i], i % WORDS == WORDS - 1 ? '\n' : ' ');
            }
            printf("%016lx ", digest_of(words, COUNT * sizeof *words));
        }
        printf("%s\n", one.text);
        which++;
    }
    cudaFree(words);
}
