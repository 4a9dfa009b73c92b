#include "xray/glossary.h"

#include <ctype.h>
#include <string.h>

// The first whose name is the instruction's leading parts applies.
static const char *const meanings[][2] = {
    {"ld.param", "reads an argument"},
    {"ld.global", "loads from global memory"},
    {"ld.shared", "loads from shared memory"},
    {"ld.const", "loads from constant memory"},
    {"ld.local", "loads from the thread's local memory"},
    {"ld", "loads from memory"},
    {"st.param", "passes an argument or a result"},
    {"st.global", "stores to global memory"},
    {"st.shared", "stores to shared memory"},
    {"st.local", "stores to the thread's local memory"},
    {"st", "stores to memory"},
    {"atom", "updates memory in one unbroken step, and gives the old value"},
    {"red", "updates memory in one unbroken step"},
    {"cp.async", "copies from global to shared memory in the background"},
    {"cvta", "converts an address to or from one kind of memory"},
    {"cvt", "converts a value to another type"},
    {"mov", "copies a value into a register"},
    {"add", "adds"},
    {"sub", "subtracts"},
    {"mul.wide", "multiplies into twice as many bits, as to turn an index into bytes"},
    {"mul", "multiplies"},
    {"mad", "multiplies and adds"},
    {"fma", "multiplies and adds with one rounding: two FLOPs"},
    {"div", "divides, which is slow"},
    {"rem", "takes a remainder, which is slow"},
    {"sqrt", "takes a square root"},
    {"rsqrt", "takes one over a square root"},
    {"rcp", "takes a reciprocal"},
    {"ex2", "raises 2 to a power"},
    {"lg2", "takes a logarithm to base 2"},
    {"sin", "takes a sine"},
    {"cos", "takes a cosine"},
    {"min", "takes the smaller"},
    {"max", "takes the larger"},
    {"abs", "drops the sign"},
    {"neg", "changes the sign"},
    {"and", "keeps the bits that are set in both"},
    {"or", "keeps the bits that are set in either"},
    {"xor", "keeps the bits that differ"},
    {"not", "flips every bit"},
    {"shl", "shifts left, which multiplies by a power of 2"},
    {"shr", "shifts right, which divides by a power of 2"},
    {"popc", "counts the bits that are set"},
    {"setp", "compares, and keeps the answer in a predicate"},
    {"selp", "picks one of two values by a predicate, with no branch"},
    {"bra", "jumps to a label"},
    {"call", "calls a function"},
    {"ret", "returns"},
    {"exit", "ends the thread"},
    {"trap", "stops the kernel with an error"},
    {"bar.warp", "waits for lanes of the warp: __syncwarp"},
    {"bar", "waits for every thread of the block: __syncthreads"},
    {"barrier", "waits for every thread of the block"},
    {"membar", "makes earlier stores visible before later ones"},
    {"fence", "makes earlier stores visible before later ones"},
    {"shfl", "reads a register of another lane"},
    {"vote", "combines a predicate over the warp"},
    {"match", "finds the lanes that have the same value"},
    {"redux", "reduces a value over the warp"},
    {"activemask", "tells which lanes are active"},
    {"wmma", "works on a tile of a matrix, as a whole warp"},
};

static const char *const specials[][2] = {
    {"%tid", "threadIdx"},
    {"%ntid", "blockDim"},
    {"%ctaid", "blockIdx"},
    {"%nctaid", "gridDim"},
};

static const char *const types[][2] = {
    {".f32", "float"},          {".f64", "double"},         {".f16", "half"},
    {".s32", "32-bit integer"}, {".u32", "32-bit integer"}, {".b32", "32 bits"},
    {".s64", "64-bit integer"}, {".u64", "64-bit integer"}, {".b64", "64 bits"},
};

static const char BLANKS[] = " \t";
static const char WORD_ENDS[] = " \t;";

static const char *skip_blanks(const char *text) {
    return text + strspn(text, BLANKS);
}

static const char *operation_of(const char *instruction) {
    const char *start = skip_blanks(instruction);
    return *start == '@' ? skip_blanks(start + strcspn(start, BLANKS)) : start;
}

static bool is_label(const char *operation) {
    const size_t length = strcspn(operation, WORD_ENDS);
    return length > 0 && operation[length - 1] == ':';
}

static const char *meaning_of(const char *operation) {
    for (size_t i = 0; i < COUNT_OF(meanings); i++) {
        const size_t length = strlen(meanings[i][0]);
        if (strncmp(operation, meanings[i][0], length) == 0 &&
            !isalnum((unsigned char)operation[length])) {
            return meanings[i][1];
        }
    }
    return NULL;
}

void glossary_explain(const char *instruction, Line *line) {
    const char *operation = operation_of(instruction);
    const size_t length = strcspn(operation, WORD_ENDS);
    const char *meaning = meaning_of(operation);
    line_append(line, STYLE_INLINE_CODE, operation, length);
    if (meaning == NULL) {
        line_add(line, STYLE_PLAIN,
                 is_label(operation) ? " is a place to jump to." : " is in NVIDIA's PTX manual.");
        return;
    }
    line_addf(line, STYLE_PLAIN, " %s", meaning);
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        const size_t tail = strlen(types[i][0]);
        if (length > tail && strncmp(operation + length - tail, types[i][0], tail) == 0) {
            line_addf(line, STYLE_PLAIN, " (%s)", types[i][1]);
        }
    }
    if (operation != skip_blanks(instruction)) {
        line_add(line, STYLE_PLAIN, ", in the lanes where the predicate after @ holds");
    }
    line_add(line, STYLE_PLAIN, ".");
    for (size_t i = 0; i < COUNT_OF(specials); i++) {
        if (strstr(operation, specials[i][0]) != NULL) {
            line_addf(line, STYLE_INLINE_CODE, " %s", specials[i][0]);
            line_addf(line, STYLE_PLAIN, " is %s.", specials[i][1]);
        }
    }
}

static Style operation_style(const char *operation) {
    if (is_label(operation) || operation[0] == '.') {
        return STYLE_CODE_DIRECTIVE;
    }
    const char *meaning = meaning_of(operation);
    return meaning != NULL && strstr(meaning, "memory") != NULL && operation[0] != 'c'
               ? STYLE_CODE_CUDA
               : STYLE_CODE_KEYWORD;
}

void glossary_paint(const char *instruction, Line *line) {
    const char *operation = operation_of(instruction);
    for (const char *at = skip_blanks(instruction); *at != '\0';) {
        const size_t length = strcspn(at, BLANKS);
        line_append(line,
                    at == operation ? operation_style(operation)
                    : *at == '@'    ? STYLE_CODE_DIRECTIVE
                                    : STYLE_CODE,
                    at, length);
        at = skip_blanks(at + length);
        line_add(line, STYLE_CODE, *at != '\0' ? " " : "");
    }
}
