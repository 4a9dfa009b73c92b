// From an instruction's spelling to a row of the table.

#include <stdlib.h>

#include "sim/ptx/decoder.h"

enum {
    MAX_MODIFIERS = 12,
    LESS = RELATION_LESS,
    EQUAL = RELATION_EQUAL,
    GREATER = RELATION_GREATER,
    UNORDERED = RELATION_UNORDERED,
};

// The modifiers that a handler can ask about. The others only choose a row.
static const struct {
    const char *word;
    uint32_t flags;
    Rounding rounding;
    uint8_t relations, elements;
} meanings[] = {
    {"rn", .flags = FLAG_ROUNDED},
    {"rz", FLAG_ROUNDED, .rounding = ROUND_ZERO},
    {"rm", FLAG_ROUNDED, .rounding = ROUND_DOWN},
    {"rp", FLAG_ROUNDED, .rounding = ROUND_UP},
    {"rni", .flags = FLAG_INTEGRAL},
    {"rzi", FLAG_INTEGRAL, .rounding = ROUND_ZERO},
    {"rmi", FLAG_INTEGRAL, .rounding = ROUND_DOWN},
    {"rpi", FLAG_INTEGRAL, .rounding = ROUND_UP},
    {"ftz", .flags = FLAG_FTZ},
    {"sat", .flags = FLAG_SAT},
    {"volatile", .flags = FLAG_POLLS | FLAG_VOLATILE},
    {"relaxed", .flags = FLAG_POLLS},
    {"acquire", .flags = FLAG_POLLS},
    {"release", .flags = FLAG_POLLS | FLAG_RELEASE},
    {"acq_rel", .flags = FLAG_POLLS | FLAG_RELEASE},
    {"cv", .flags = FLAG_POLLS},
    {"and", .flags = FLAG_AND},
    {"or", .flags = FLAG_OR},
    {"xor", .flags = FLAG_XOR},
    {"NaN", .flags = FLAG_NAN},
    {"relu", .flags = FLAG_RELU},
    {"clamp", .flags = FLAG_CLAMP},
    {"shiftamt", .flags = FLAG_SHIFT_AMOUNT},
    {"cc", .flags = FLAG_CARRY_OUT},
    {"aligned", .flags = FLAG_ALIGNED},
    {"approx", .flags = FLAG_APPROXIMATE},
    {"v2", .elements = 2},
    {"v4", .elements = 4},
    {"eq", .relations = EQUAL},
    {"ne", .relations = LESS | GREATER},
    {"lt", .relations = LESS},
    {"lo", .relations = LESS},
    {"le", .relations = LESS | EQUAL},
    {"ls", .relations = LESS | EQUAL},
    {"gt", .relations = GREATER},
    {"hi", .relations = GREATER},
    {"ge", .relations = GREATER | EQUAL},
    {"hs", .relations = GREATER | EQUAL},
    {"equ", .relations = UNORDERED | EQUAL},
    {"neu", .relations = UNORDERED | LESS | GREATER},
    {"ltu", .relations = UNORDERED | LESS},
    {"leu", .relations = UNORDERED | LESS | EQUAL},
    {"gtu", .relations = UNORDERED | GREATER},
    {"geu", .relations = UNORDERED | GREATER | EQUAL},
    {"num", .relations = LESS | EQUAL | GREATER},
    {"nan", .relations = UNORDERED},
};

typedef struct {
    Word name;
    Word modifiers[MAX_MODIFIERS]; // types left out
    size_t modifier_count;
    Mode mode;
} Spelling;

static void note_modifier(Mode *mode, Word word) {
    if (space_named(word) != SPACE_GENERIC) {
        mode->space = space_named(word);
    }
    for (size_t i = 0; i < COUNT_OF(meanings); i++) {
        if (word_is(word, meanings[i].word)) {
            mode->flags |= meanings[i].flags;
            mode->rounding |= meanings[i].rounding;
            mode->relations |= meanings[i].relations;
            mode->elements = meanings[i].elements > 0 ? meanings[i].elements : mode->elements;
        }
    }
}

static bool read_spelling(Word opcode, Spelling *spelling) {
    *spelling = (Spelling){.name = word_split(&opcode, '.'), .mode.elements = 1};
    Mode *mode = &spelling->mode;
    while (opcode.length > 0) {
        Word word = word_split(&opcode, '.');
        Type type = type_named(word);
        if (word_is(word, "b128")) { // the parser has split its registers in two
            mode->type = TYPE_B64;
            mode->elements = 2;
        } else if (type != TYPE_NONE && mode->second_type == TYPE_NONE) {
            *(mode->type == TYPE_NONE ? &mode->type : &mode->second_type) = type;
        } else if (spelling->modifier_count < MAX_MODIFIERS) {
            spelling->modifiers[spelling->modifier_count++] = word;
            note_modifier(mode, word);
        } else {
            return false;
        }
    }
    return true;
}

static bool listed(Word word, Word list, char separator) {
    while (list.length > 0) {
        Word item = word_split(&list, separator);
        Word compared = word;
        if (item.length > 0 && item.start[item.length - 1] == '*' && word.length >= item.length) {
            compared.length = --item.length;
        }
        if (word_equal(compared, item)) {
            return true;
        }
    }
    return false;
}

static bool spelling_fits(const Spelling *spelling, Word opcode, const Operation *row) {
    if (row->spelling[0] != opcode.start[0] || !type_in(spelling->mode.type, row->types)) {
        return false;
    }
    Word required = word_of(row->spelling);
    if (!word_equal(word_split(&required, '.'), spelling->name) ||
        !type_in(spelling->mode.second_type, row->second_types ? row->second_types : UNTYPED)) {
        return false;
    }
    Word options = word_of(row->options != NULL ? row->options : "");
    for (size_t i = 0; i < spelling->modifier_count; i++) {
        Word modifier = spelling->modifiers[i];
        if (!listed(modifier, required, '.') && !listed(modifier, options, ' ')) {
            return false;
        }
    }
    while (required.length > 0) {
        if (!listed(word_split(&required, '.'), opcode, '.')) {
            return false;
        }
    }
    return true;
}

void match_instruction(Decoder *decoder, const Instruction *instruction, Step *step) {
    Spelling spelling;
    bool readable = !instruction->unreadable && read_spelling(instruction->opcode, &spelling);
    for (OperationTable family = decoder->target->table; readable && *family != NULL; family++) {
        for (const Operation *row = *family; row->spelling != NULL; row++) {
            if (!spelling_fits(&spelling, instruction->opcode, row)) {
                continue;
            }
            *step =
                (Step){.op = {.mode = spelling.mode, .operation = row, .instruction = instruction}};
            if (bind_arguments(decoder, step)) {
                return;
            }
        }
    }
    *step = (Step){.op = {.operation = decoder->target->refusal, .instruction = instruction}};
}

const Operation *match_row(const Decoder *decoder, const char *spelling, Type type,
                           const char *operands) {
    for (OperationTable family = decoder->target->table; *family != NULL; family++) {
        for (const Operation *row = *family; row->spelling != NULL; row++) {
            if (type_in(type, row->types) && strcmp(row->spelling, spelling) == 0 &&
                strcmp(row->operands, operands) == 0) {
                return row;
            }
        }
    }
    abort();
}
