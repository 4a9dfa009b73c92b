// Declarations of variables, with their first values.

#include "sim/ptx/parser.h"

enum {
    MAX_ALIGNMENT = 1 << 16,
    MAX_FRAME_BYTES = 1 << 20,
};

#define MAX_VARIABLE_BYTES (1ULL << 40)

// address: operand | "generic" "(" operand ")" ["+" operand]
static Operand parse_address(Parser *parser) {
    Operand value = parse_operand(parser);
    if (value.kind == OPERAND_NAME && word_is(value.name, "generic")) {
        parser_expect(parser, '(');
        value = parse_operand(parser);
        parser_expect(parser, ')');
        value.bits += parser_accept(parser, '+') ? parse_operand(parser).bits : 0;
    }
    return value;
}

// value: address | MASK "(" address ")"
static void parse_value(Parser *parser, Variable *variable) {
    unsigned bytes = type_facts[variable->type].bytes;
    unsigned shift = 0;
    Operand value = parse_address(parser);
    if (value.kind == OPERAND_INTEGER && value.bits != 0 && parser_accept(parser, '(')) {
        shift = (unsigned)__builtin_ctzll(value.bits);
        value = parse_address(parser);
        parser_expect(parser, ')');
    }
    if (value.kind == OPERAND_VARIABLE || value.kind == OPERAND_FUNCTION) {
        *LIST_PUSH(&variable->relocations) =
            (Relocation){variable->initial.length, bytes, shift, value};
    } else if (value.kind == OPERAND_NONE || value.kind == OPERAND_NAME) {
        parser_fail(parser, "a first value");
    }
    uint64_t bits = operand_number(value, variable->type) >> shift;
    buffer_append(&variable->initial, (const char *)&bits, bytes);
}

// initialiser: value | "{" value {"," value} "}"
static void parse_initialiser(Parser *parser, Variable *variable) {
    if (!parser_accept(parser, '{')) {
        parse_value(parser, variable);
    } else if (!parser_accept(parser, '}')) {
        do {
            parse_value(parser, variable);
        } while (parser_accept(parser, ','));
        parser_expect(parser, '}');
    }
}

// Reads the directives before the name, and gives the size of an element.
static uint64_t parse_qualities(Parser *parser, Variable *variable) {
    uint64_t width = 1;
    bool pointer = false; // what follows .ptr is about the memory pointed to
    while (parser->token.kind == TOKEN_DIRECTIVE) {
        Word word = parser->token.text;
        parser_advance(parser);
        if (word_is(word, "align")) {
            uint32_t alignment = parser_count(parser, MAX_ALIGNMENT);
            variable->alignment = pointer ? variable->alignment : alignment;
        } else if (word_is(word, "attribute")) {
            parser_expect(parser, '(');
            variable->managed = parser_accept_directive(parser, "managed");
            parser_skip_past(parser, ')');
        } else if (word_is(word, "v2") || word_is(word, "v4")) {
            width = (uint64_t)(word.start[1] - '0');
        } else if (word_is(word, "ptr")) {
            pointer = true;
        } else if (type_named(word) != TYPE_NONE) {
            variable->type = type_named(word);
        }
    }
    return width * type_facts[variable->type].bytes;
}

// variable: {DIRECTIVE} NAME {"[" [INTEGER] "]"} ["=" initialiser]
uint32_t parse_variable(Parser *parser, Space space, bool external) {
    uint32_t index = (uint32_t)parser->source->variables.count;
    Variable *variable = LIST_PUSH(&parser->source->variables);
    *variable = (Variable){.space = space, .external = external, .linked = parser->linking};
    variable->bytes = parse_qualities(parser, variable);
    if (variable->alignment == 0) {
        variable->alignment = variable->bytes > 0 ? (uint32_t)variable->bytes : 1;
    }
    Word name = parser_name(parser);
    variable->name = mem_strndup(name.start, name.length);
    parser_declare(parser, (Name){name, OPERAND_VARIABLE, .index = index});

    while (parser_accept(parser, '[')) {
        uint64_t count = 0;
        if (parser->token.kind == TOKEN_INTEGER) {
            count = parser->token.bits;
            parser_advance(parser);
        }
        if (__builtin_mul_overflow(variable->bytes, count, &variable->bytes) ||
            variable->bytes > MAX_VARIABLE_BYTES) {
            parser_fail(parser, "a smaller array");
        }
        parser_expect(parser, ']');
    }
    if (parser_accept(parser, '=')) {
        parse_initialiser(parser, variable);
        variable->bytes = variable->bytes > 0 ? variable->bytes : variable->initial.length;
        if (variable->initial.length > variable->bytes) {
            parser_fail(parser, "no more values than elements");
        }
    }
    return index;
}

void parser_place(Parser *parser, Variable *variable, uint32_t *top) {
    // Frames are copied a word at a time, so nothing in one shares a word.
    uint32_t alignment = variable->in_frame && variable->alignment < 4 ? 4 : variable->alignment;
    variable->offset = (uint32_t)round_up(*top, alignment);
    if (variable->offset + variable->bytes > MAX_FRAME_BYTES) {
        parser_fail(parser, "less than 1 MiB of locals and parameters");
        return;
    }
    *top = variable->offset + (uint32_t)variable->bytes;
}
