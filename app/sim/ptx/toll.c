// What each instruction costs a GPU. The figures follow from timing tests/runtime/timed/units.cu.

#include "sim/ptx/toll.h"

enum {
    ANY_TYPE = ~0,
    WIDE = B64 | I64,
    REAL = FLOATS | HALVES,
};

// clang-format off
#define FREE     {.issues = 0}
#define FLOAT    {.issues = 1, .floats = 1, .latency = 4}
#define DOUBLE   {.issues = 1, .doubles = 1, .latency = 8}
#define LOGIC    {.issues = 1, .logic = 1, .latency = 5}
#define MULTIPLY {.issues = 1, .multiplies = 1, .latency = 4}
#define SPECIAL  {.issues = 1, .specials = 1, .latency = 18}
// Either of two units can add integers.
#define SUM      {.issues = 1, .logic = 0.5F, .multiplies = 0.5F, .latency = 4}

// The first row that has the instruction's name and type is taken.
static const struct {
    const char *names;
    int types;
    Toll toll;
} tolls[] = {
    {"mov cvta",                  ANY_TYPE, FREE},
    {"and or not xor",            PRED,     FREE},
    {"neg abs",                   REAL,     FREE},
    {"div",                       F32,      {.issues = 14, .floats = 6, .specials = 1.5F, .latency = 55}},
    {"sqrt rcp",                  F32,      {.issues = 11, .floats = 4, .specials = 1, .latency = 55}},
    {"div rcp",                   F64,      {.issues = 22, .doubles = 9, .specials = 1, .latency = 120}},
    {"sqrt rsqrt",                F64,      {.issues = 24, .doubles = 10, .specials = 1, .latency = 95}},
    {"div rem",                   WIDE,     {.issues = 90, .logic = 40, .multiplies = 55, .specials = 3, .latency = 320}},
    {"div rem",                   ANY_TYPE, {.issues = 19, .logic = 8, .multiplies = 7, .specials = 2, .latency = 100}},
    {"sin cos tanh",              ANY_TYPE, {.issues = 2, .floats = 1, .specials = 1, .latency = 20}},
    {"ex2 lg2 rsqrt",             ANY_TYPE, {.issues = 3, .floats = 1, .specials = 1, .latency = 30}},
    {"popc clz brev bfind",       ANY_TYPE, SPECIAL},
    {"add sub mul fma mad setp min max", F64, DOUBLE},
    {"add sub mul fma mad",       REAL,     FLOAT},
    {"mul mad",                   WIDE,     {.issues = 4, .multiplies = 4, .latency = 14}},
    {"mul mad mul24 mad24 dp2a dp4a", ANY_TYPE, MULTIPLY},
    {"add sub",                   WIDE,     {.issues = 2, .logic = 1, .multiplies = 1, .latency = 6}},
    {"add sub",                   ANY_TYPE, SUM},
    {"shfl",                      ANY_TYPE, {.issues = 1, .shuffles = 1, .latency = 26}},
    {"redux match",               ANY_TYPE, {.issues = 2, .shuffles = 2, .latency = 40}},
    {"bar barrier bra ret exit cp st red", ANY_TYPE, {.issues = 1}},
    {"ld ldu",                    ANY_TYPE, {.issues = 1, .latency = 30}},
    {"atom",                      ANY_TYPE, {.issues = 1, .latency = 60}},
    {"call",                      ANY_TYPE, {.issues = 4, .latency = 20}},
    {"$multiply",                 ANY_TYPE, {.issues = 2, .latency = 26}},
    {"and or not xor shl shr setp selp min max neg abs", WIDE | F64, {.issues = 2, .logic = 2, .latency = 6}},
};
// clang-format on

static bool lists(const char *names, Word name) {
    for (Word rest = word_of(names); rest.length > 0;) {
        if (word_equal(word_split(&rest, ' '), name)) {
            return true;
        }
    }
    return false;
}

static Toll conversion_toll(const Mode *mode) {
    const Type to = mode->type;
    const Type from = mode->second_type;
    if (to == from && type_in(to, REAL) && (mode->flags & FLAG_INTEGRAL) == 0) {
        return (Toll)FREE; // it only saturates or flushes
    }
    if (type_in(to, INTEGERS) && type_in(from, INTEGERS)) {
        return type_facts[to].bytes == 8 ? (Toll){.issues = 0.5F, .logic = 0.5F, .latency = 2}
                                         : (Toll)FREE;
    }
    const bool quick =
        type_in(to, HALVES) || type_in(from, HALVES) || (to == TYPE_F32 && type_in(from, I32));
    return quick ? (Toll)LOGIC : (Toll)SPECIAL;
}

bool toll_scales(const Step *step) {
    return (step_is(step, "mul.wide") || step_is(step, "shl")) && !is_register(step->in[1]);
}

// Parameters and constants at a fixed address are operands of the instructions that use them.
static bool is_operand(const Step *step) {
    return step_is(step, "ld") &&
           (step->op.mode.space == SPACE_PARAM ||
            (step->op.mode.space == SPACE_CONST && !is_register(step->in[0])));
}

Toll toll_of(const Step *step, bool scaled) {
    const Mode *mode = &step->op.mode;
    Word spelling = word_of(step->op.operation->spelling);
    const Word name = word_split(&spelling, '.');
    const bool is_helper = step->op.instruction->text == NULL || name.start[0] == '$';
    if (is_operand(step) ||
        (is_helper && !step_has(step, TRAIT_LOAD | TRAIT_STORE) && !word_is(name, "$multiply"))) {
        return (Toll)FREE;
    }
    if (step_reads_special(step)) {
        const bool fixed = step->op.offset >= SPECIAL_NTID_X && step->op.offset <= SPECIAL_NCTAID_Z;
        return fixed ? (Toll)FREE : (Toll){.issues = 1, .latency = 20};
    }
    if (word_is(name, "cvt")) {
        return conversion_toll(mode);
    }
    if (toll_scales(step)) {
        return (Toll){.issues = 0.25F, .multiplies = 0.25F, .latency = 1};
    }
    if (scaled && word_is(name, "add")) {
        return (Toll){.issues = 1, .logic = 0.25F, .multiplies = 0.75F, .latency = 5};
    }
    if (word_is(name, "ld") && mode->space == SPACE_SHARED) {
        return (Toll){.issues = 1, .latency = 23};
    }
    // An approximate instruction takes extra steps for subnormals, unless it flushes them.
    const bool approximate = (mode->flags & FLAG_APPROXIMATE) != 0 && !lists("sin cos tanh", name);
    if (approximate && (mode->flags & FLAG_FTZ) != 0) {
        return (Toll)SPECIAL;
    }
    const Word listed = approximate && lists("div rcp sqrt", name) ? word_of("ex2") : name;
    for (size_t i = 0; i < COUNT_OF(tolls); i++) {
        if (type_in(mode->type, (unsigned)tolls[i].types) && lists(tolls[i].names, listed)) {
            return tolls[i].toll;
        }
    }
    return (Toll)LOGIC;
}
