// Writes a CUDA program of random kernels: `engine_generate SEED`. The same seed always gives the
// same text, and the program has no undefined behaviour, so any correct device prints the same.
//
// A line of its output that starts with ~ holds sums of products, which may be fused in more than
// one way. Every other line is exact.

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/mem.h"

enum {
    KERNELS_OF_A_KIND = 6,
    MAX_CHOICES = 32,
};

// In a choice, $ and a letter stands for that rule. Past `depth`, only the first `simple` choices
// are taken, which ends the recursion.
typedef struct {
    char letter;
    int depth;
    size_t simple;
    const char *choices[MAX_CHOICES];
} Rule;

// clang-format off
static const Rule rules[] = {
    {'u', 0, 4, {"a", "b", "c", "d"}},
    {'w', 0, 2, {"p", "q"}},
    {'f', 0, 3, {"x", "y", "z"}},
    {'d', 0, 2, {"v", "w"}},
    {'k', 0, 11, {"1u", "2u", "3u", "7u", "10u", "31u", "255u", "1000u", "0x8000u", "0x7FFFFFFFu",
                  "0xFFFFFFFFu"}},
    {'U', 3, 3, {"$u", "$u", "$k", "($U + $U)", "($U - $U)", "($U * $U)", "($U ^ $U)", "($U & $U)",
                 "($U | $U)", "~$U", "($U << $U % 32)", "($U >> $U % 32)", "($U / ($U | 1))",
                 "($U % ($U | 1))", "(U)((int)$U >> $U % 32)", "(U)((int)$U / (int)($U % 99 + 1))",
                 "(U)((int)$U % (int)($U % 99 + 2))", "(U)(short)$U", "(U)(signed char)$U",
                 "(U)(unsigned short)($U * $U)", "min($U, $U)", "(U)max((int)$U, (int)$U)",
                 "($B ? $U : $U)", "(U)$W", "(U)($W >> 32)", "(U)__popc($U)", "(U)__clz($U)",
                 "__umulhi($U, $U)", "__byte_perm($U, $U, $U & 0x7777)", "table[$U % 8]"}},
    {'W', 2, 2, {"$w", "(W)$U", "(W)(int)$U", "($W + $W)", "($W - $W)", "($W * $W)", "($W ^ $W)",
                 "($W << $U % 64)", "($W >> $U % 64)", "(W)((long long)$W >> $U % 64)",
                 "($W / ($W | 1))", "($W % ($W | 1))", "($B ? $W : $W)", "__umul64hi($W, $W)"}},
    {'B', 1, 4, {"($u % 3 == 0)", "($u < $u)", "((int)$u > (int)$u)", "(($u & 4) != 0)",
                 "($U <= $U)", "($W > $W)", "($B && $B)", "($B || $B)", "!$B"}},
    {'F', 3, 4, {"$f", "$f", "$f", "(float)(int)$u", "($F + $F)", "($F - $F)", "__fmul_rn($F, $F)",
                 "__fdiv_rn($F, $F)", "fmaf($F, $F, $F)", "sqrtf(fabsf($F))", "fminf($F, 1e6F)",
                 "fmaxf($F, -7.5F)", "(-$F)", "floorf($F)", "rintf($F)", "(float)$D",
                 "($F < $F ? $F : $F)", "__fadd_rz($F, $F)", "__fmul_ru($F, $F)",
                 "__half2float(__float2half($F))", "__saturatef($F)"}},
    {'D', 2, 2, {"$d", "(double)$F", "($D + $D)", "($D - $D)", "__dmul_rn($D, $D)",
                 "__ddiv_rn($D, $D)", "fma($D, $D, $D)", "sqrt(fabs($D))", "(double)$w",
                 "trunc($D)", "($D >= $D ? $D : $D)"}},
    // Every term is positive, so no difference magnifies a rounding error.
    {'P', 3, 1, {"$f", "($P + $P)", "($P * $P + $P)", "($P * $P + $P * $P)", "($P * 0.3F)"}},
    {'I', 0, 3, {"$u += $U;\n", "$w ^= $W;\n", "table[$U % 8] += $u;\n"}},
    {'R', 0, 4, {"$f = tame($F, $u);\n", "$f = tame($F, $u);\n", "$d = tame($D, $u);\n",
                 "$u += __float2int_rz(tame($F, $u)); p = p * 31 + __float_as_uint($f + 0.0F);\n"}},
    {'S', 3, 2, {"$u += $u * $k + 1;\n", "$u ^= $u >> 3;\n", "if ($B) {\n$S$S}\n",
                 "if ($B) {\n$S} else {\n$S$S}\n",
                 "for (U i = $u % 6; i > 0; i--) {\n$S$J$u += i;\n$S}\n",
                 "{ U left = 5; do {\n$S$J} while (--left > 0 && $B); }\n",
                 ("switch ($u % 9) {\ncase 0: $Sbreak;\ncase 1: $Scase 2: $u++; break;\n"
                 "case 3: $u *= 5; break;\ncase 4: case 6: $Sbreak;\ndefault: $u--;\n}\n"),
                 "if ($u % 16 == 5) {\nreturn $u;\n}\n", "$u += descend($u % 5, $u);\n"}},
    {'J', 0, 3, {"if ($B) {\nbreak;\n}\n", "if ($B) {\ncontinue;\n}\n", ""}},
};

static const struct {
    const char *name, *body;
} kinds[] = {
    {"integer", "$I$I$I$I$I$I$I$I$I$I$I$I"},
    {"real", "$R$R$R$R$R$R$R$R$R$R$R$R"},
    {"control", "$S$S$S$S$S$S"},
};

static const char preamble[] =
    "#include <cuda_fp16.h>\n"
    "#include \"dice.cuh\"\n"
    "using U = unsigned;\n"
    "using W = unsigned long long;\n"
    "template <class T> __device__ T tame(T x, U u) { return fabs(x) < 1e30F ? x : (T)(u % 99); }\n"
    "__device__ __noinline__ U descend(U n, U x) {\n"
    "    for (; n > 0; n--) { x = x % 2 ? (x * 3 + 1) ^ n : x / 2 * 7; }\n"
    "    return x;\n"
    "}\n"
    "// Between two rounds the threads must have come together again, to swap their results.\n"
    "template <U body(U)> __global__ void rounds(U *out) {\n"
    "    __shared__ U swapped[96];\n"
    "    U i = blockIdx.x * 96 + threadIdx.x, value = i;\n"
    "    _Pragma(\"unroll 1\") for (int round = 0; round < 2; round++) {\n"
    "        swapped[threadIdx.x] = body(value);\n"
    "        __syncthreads();\n"
    "        value = swapped[95 - threadIdx.x] + __shfl_xor_sync(~0u, value, 9);\n"
    "        __syncthreads();\n"
    "    }\n"
    "    out[i] = value;\n"
    "}\n"
    "void show(const char *name, void (*kernel)(U *)) {\n"
    "    U *out = zeros<U>(8 * 96);\n"
    "    kernel<<<8, 96>>>(out);\n"
    "    finish(name);\n"
    "    printf(\"%s %016lx\\n\", name, digest_of(out, 8 * 96 * sizeof(U)));\n"
    "    cudaFree(out);\n"
    "}\n";

static const char opening[] =
    "U a = scramble(seed), b = scramble(a), c = scramble(b) % 300, d = seed;\n"
    "W p = (W)a * b, q = (W)(int)b;\n"
    "float x = __fmul_rn((int)a, 1e-7F), y = __fdiv_rn(c, 7), z = __fmul_rn(b, 1e-12F);\n"
    "double v = __ddiv_rn((int)b, 3), w = __dmul_rn(a, 1e-9);\n"
    "U table[8] = {a, b, c, d, 1, 2, 3, 4};\n";

// Adding zero hides the sign of a zero, which a compiler need not keep through fminf.
static const char closing[] =
    "p += q * 3 + __double_as_longlong(v + 0.0) * 5ull + __double_as_longlong(w + 0.0) * 7ull;\n"
    "return a + b * 3 + c * 5 + d * 7 + table[a % 8] + (U)(p ^ p >> 32) +\n"
    "__float_as_uint(x + 0.0F) + __float_as_uint(y + 0.0F) * 3 + __float_as_uint(z + 0.0F) * 5;\n"
    "}\n";
// clang-format on

typedef struct {
    uint64_t state;
    int depths[COUNT_OF(rules)];
} Writer;

static size_t roll(Writer *writer, size_t sides) {
    writer->state = writer->state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(writer->state >> 33) % sides;
}

static void write_text(Writer *writer, const char *text);

static void write_rule(Writer *writer, size_t index) {
    const Rule *rule = &rules[index];
    size_t count = rule->simple;
    while (writer->depths[index] < rule->depth && rule->choices[count] != NULL) {
        count++;
    }
    writer->depths[index]++;
    write_text(writer, rule->choices[roll(writer, count)]);
    writer->depths[index]--;
}

static void write_text(Writer *writer, const char *text) {
    for (; *text != '\0'; text++) {
        if (*text != '$') {
            putchar(*text);
            continue;
        }
        text++;
        for (size_t i = 0; i < COUNT_OF(rules); i++) {
            if (rules[i].letter == *text) {
                write_rule(writer, i);
            }
        }
    }
}

static void write_program(Writer *writer) {
    fputs(preamble, stdout);
    for (size_t i = 0; i < COUNT_OF(kinds) * KERNELS_OF_A_KIND; i++) {
        printf("__device__ U %s%zu(U seed) {\n%s", kinds[i % COUNT_OF(kinds)].name, i, opening);
        write_text(writer, kinds[i % COUNT_OF(kinds)].body);
        fputs(closing, stdout);
    }
    puts("__global__ void fusable(float x, float y, float z) {");
    for (int i = 0; i < KERNELS_OF_A_KIND; i++) {
        write_text(writer, "printf(\"~%.9g\\n\", $P * $P + $P * $P);\n");
    }
    puts("}\nint main() {");
    for (size_t i = 0; i < COUNT_OF(kinds) * KERNELS_OF_A_KIND; i++) {
        const char *name = kinds[i % COUNT_OF(kinds)].name;
        printf("show(\"%s%zu\", rounds<%s%zu>);\n", name, i, name, i);
    }
    puts("fusable<<<1, 1>>>(1.1F, 0.7F, 1.9F);\nfinish(\"fusable\");\n}");
}

int main(int count, char **arguments) {
    if (count != 2 || arguments[1][strspn(arguments[1], "0123456789")] != '\0') {
        fputs("usage: engine_generate SEED >random.cu\n", stderr);
        return EXIT_FAILURE;
    }
    write_program(&(Writer){.state = strtoull(arguments[1], NULL, 10)});
    return EXIT_SUCCESS;
}
