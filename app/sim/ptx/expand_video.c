// Video instructions. Each works on bytes, halves or words of its inputs, widened to 64 bits, and
// then saturates, accumulates or merges.

#include "sim/ptx/expand.h"

// From $x and $y to $x.
static const struct {
    const char *name, *text;
} operations[] = {
    {"vadd", "add.s64 $x, $x, $y;"},
    {"vsub", "sub.s64 $x, $x, $y;"},
    {"vabsdiff", "sub.s64 $x, $x, $y; abs.s64 $x, $x;"},
    {"vmin", "min.s64 $x, $x, $y;"},
    {"vmax", "max.s64 $x, $x, $y;"},
    {"vavrg", "add.s64 $x, $x, $y; shr.s64 $y, $x, 63; add.s64 $x, $x, $y; add.s64 $x, $x, 1;"
              "shr.s64 $x, $x, 1;"},
    {"vshl", "shl.b64 $x, $x, $amount;"},
    {"vshr", "shr.s64 $x, $x, $amount;"},
    {"vset", "selp.b64 $x, 1, 0, $holds;"},
};

// An operand such as %r1.b0123.
typedef struct {
    Word name;     // or empty, for a number
    unsigned bits; // of the parts that it selects
    Word digits;   // one for each part, the highest first
} Selection;

typedef struct {
    Expansion *expansion;
    const char *operation;
    unsigned parts;
    char signs[3]; // 's' or 'u', for the result and the two inputs
    Selection selections[3];
} Video;

static Selection read_selection(Expansion *expansion, uint32_t argument, unsigned parts) {
    Word rest = expansion_operand(expansion, argument, 0).name;
    Selection selection = {word_split(&rest, '.'), .bits = 32 / parts};
    if (rest.length > 1) {
        selection.bits = rest.start[0] == 'b' ? 8 : 16;
        selection.digits = (Word){rest.start + 1, rest.length - 1};
    }
    return selection;
}

static void take_input(const Video *video, uint32_t argument) {
    Word name = video->selections[argument].name;
    if (name.length > 0) {
        expansion_add(video->expansion, "mov.b32 $input%u, %.*s;", argument, WORD_ARGUMENTS(name));
    } else {
        expansion_add(video->expansion, "mov.b32 $input%u, #%u;", argument, argument);
    }
}

// The digits of an instruction with several parts count on from the first input into the second.
static void extract(const Video *video, const char *to, uint32_t argument, unsigned part) {
    const Selection *selection = &video->selections[argument];
    unsigned position = (argument - 1) * 32 + part * selection->bits;
    if (selection->digits.length == video->parts) {
        unsigned digit = (unsigned)(selection->digits.start[video->parts - 1 - part] - '0');
        position = digit * selection->bits + (video->parts == 1 ? position : 0);
    }
    expansion_add(video->expansion, "bfe.%c64 %s, $both, %u, %u;", video->signs[argument], to,
                  position, selection->bits);
}

static void operate(const Video *video) {
    static const char *const relations[] = {"eq", "ne", "lt", "le", "gt", "ge"};
    Expansion *expansion = video->expansion;
    for (size_t i = 0; i < COUNT_OF(relations); i++) {
        if (expansion_has(expansion, relations[i])) {
            expansion_add(expansion, "setp.%s.s64 $holds, $x, $y;", relations[i]);
        }
    }
    if (expansion_has(expansion, "clamp")) {
        expansion_add(expansion, "cvt.u32.u64 $amount, $y; min.u32 $amount, $amount, 32;");
    } else if (expansion_has(expansion, "wrap")) {
        expansion_add(expansion, "cvt.u32.u64 $amount, $y; and.b32 $amount, $amount, 31;");
    }
    expansion_add(expansion, "%s", video->operation);
    if (expansion_has(expansion, "sat")) {
        bool is_signed = video->signs[0] == 's';
        long long limit = 1LL << (video->selections[0].bits - is_signed);
        expansion_add(expansion, "min.s64 $x, $x, %lld; max.s64 $x, $x, %lld;", limit - 1,
                      is_signed ? -limit : 0);
    }
}

static void combine(const Video *video, unsigned position) {
    static const char *const accumulations[] = {"add", "min", "max"};
    for (size_t i = 0; i < COUNT_OF(accumulations); i++) {
        if (expansion_has(video->expansion, accumulations[i])) {
            expansion_add(video->expansion, "%s.s64 $result, $result, $x;", accumulations[i]);
            return;
        }
    }
    expansion_add(video->expansion, "bfi.b64 $result, $x, $result, %u, %u;", position,
                  video->selections[0].bits);
}

static bool read_video(Video *video) {
    Word rest = video->expansion->instruction->opcode;
    Word name = word_split(&rest, '.');
    char last = name.start[name.length - 1];
    video->parts = last == '2' ? 2 : last == '4' ? 4 : 1;
    name.length -= video->parts > 1;
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        video->operation =
            word_is(name, operations[i].name) ? operations[i].text : video->operation;
    }
    video->signs[0] = 'u'; // a comparison names no type for its result
    for (uint32_t i = 0; i < COUNT_OF(video->signs); i++) {
        if (i > 0 || !word_is(name, "vset")) {
            video->signs[i] = word_is(word_split(&rest, '.'), "s32") ? 's' : 'u';
        }
        video->selections[i] = read_selection(video->expansion, i, video->parts);
    }
    return video->operation != NULL && video->selections[0].name.length > 0;
}

// result[.parts], a[.parts], b[.parts][, c]
void expand_video(Expansion *expansion) {
    Video video = {.expansion = expansion};
    if (!read_video(&video)) {
        expansion->failed = true;
        return;
    }
    expansion_add(expansion,
                  ".reg .b32 $input<3>, $amount; .reg .b64 $both, $x, $y, $result;"
                  ".reg .pred $holds; cvt.s64.%c32 $result, %s;",
                  video.signs[0], expansion_count(expansion, 3) > 0 ? "#3" : "0");
    take_input(&video, 1);
    take_input(&video, 2);
    expansion_add(expansion, "mov.b64 $both, {$input1, $input2};");
    const Selection *result = &video.selections[0];
    for (unsigned place = 0; place < 32 / result->bits; place++) {
        Word digits = result->digits;
        if (digits.length == 0 || memchr(digits.start, '0' + (int)place, digits.length) != NULL) {
            extract(&video, "$x", 1, place % video.parts);
            extract(&video, "$y", 2, place % video.parts);
            operate(&video);
            combine(&video, place * result->bits);
        }
    }
    expansion_add(expansion, "cvt.u32.u64 %.*s, $result;", WORD_ARGUMENTS(result->name));
}
