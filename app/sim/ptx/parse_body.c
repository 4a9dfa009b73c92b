// The body of a function: scopes, declarations, labels and instructions.

#include "sim/ptx/expand.h"

enum {
    MAX_REGISTERS = 1 << 20,
    MAX_NESTING = 200,
};

// registers: {DIRECTIVE} NAME ["<" INTEGER ">"] {"," NAME ["<" INTEGER ">"]} ";"
static void parse_registers(Parser *parser) {
    // Vector registers get no type, which no instruction accepts.
    bool paired = word_is(parser->token.text, "b128");
    Type type = paired ? TYPE_B64 : type_named(parser->token.text);
    while (parser->token.kind == TOKEN_DIRECTIVE) {
        parser_advance(parser);
    }
    Function *function = parser->function;
    do {
        uint32_t first = (uint32_t)function->registers.count;
        Name name = {parser_name(parser), OPERAND_REGISTER, .index = first, .paired = paired};
        if (parser_accept(parser, '<')) {
            name.range = parser_count(parser, first < MAX_REGISTERS ? MAX_REGISTERS - first : 0);
            parser_expect(parser, '>');
        }
        parser_declare(parser, name);
        for (uint32_t left = (name.range > 0 ? name.range : 1) << paired; left > 0; left--) {
            *LIST_PUSH(&function->registers) = type;
        }
    } while (parser_accept(parser, ','));
    parser_expect(parser, ';');
}

static Location parse_position(Parser *parser) {
    Location location = {.file = parser->first_file + parser_count(parser, INT32_MAX)};
    location.line = parser_count(parser, INT32_MAX);
    location.column = parser_count(parser, INT32_MAX);
    return location;
}

// The latest location at this position, which knows where it was itself inlined.
static uint32_t find_caller(Source *source, Location position) {
    for (size_t i = source->locations.count - 1; i > 0; i--) {
        const Location *known = &source->locations.items[i];
        if (known->file == position.file && known->line == position.line &&
            known->column == position.column) {
            return (uint32_t)i;
        }
    }
    *LIST_PUSH(&source->locations) = position;
    return (uint32_t)source->locations.count - 1;
}

// location: position ["," "function_name" operand "," "inlined_at" position]
static void parse_location(Parser *parser) {
    Location location = parse_position(parser);
    while (parser_accept(parser, ',')) {
        if (word_is(parser_name(parser), "inlined_at")) {
            location.inlined_at = find_caller(parser->source, parse_position(parser));
        } else {
            parse_operand(parser);
        }
    }
    if (location.line > 0) { // code of no line stays with the line before it
        parser->location = (uint32_t)parser->source->locations.count;
        *LIST_PUSH(&parser->source->locations) = location;
    }
}

static void parse_declaration(Parser *parser, Space space) {
    uint32_t index = parse_variable(parser, space, false);
    Variable *variable = &parser->source->variables.items[index];
    Function *function = parser->function;
    variable->in_frame = space == SPACE_LOCAL || space == SPACE_PARAM;
    if (space == SPACE_LOCAL) {
        parser_place(parser, variable, &function->local_bytes);
    } else if (space == SPACE_PARAM) {
        parser_place(parser, variable, &parser->call_top);
        if (parser->call_top > function->call_bytes) {
            function->call_bytes = parser->call_top;
        }
    }
    parser_expect(parser, ';');
}

static void parse_directive(Parser *parser) {
    Word word = parser->token.text;
    parser_advance(parser);
    if (word_is(word, "reg")) {
        parse_registers(parser);
    } else if (word_is(word, "loc")) {
        parse_location(parser);
    } else if (space_named(word) != SPACE_GENERIC) {
        parse_declaration(parser, space_named(word));
    } else { // .pragma and .callprototype change no result
        parser->rolled |= word_is(parser->token.text, "nounroll");
        parser_skip_past(parser, ';');
    }
}

static bool add_operand(Parser *parser, Argument *argument) {
    Operand operand = parse_operand(parser);
    *LIST_PUSH(&parser->function->operands) = operand;
    argument->count++;
    return operand.kind != OPERAND_NONE;
}

// argument: operand ["|" operand] | "[" operand "]" | "{" operands "}" | "(" [operands] ")"
static bool parse_argument(Parser *parser, Argument *argument) {
    static const struct {
        char open, close;
        Form form;
    } brackets[] = {{'[', ']', FORM_ADDRESS}, {'{', '}', FORM_VECTOR}, {'(', ')', FORM_LIST}};

    *argument = (Argument){FORM_PLAIN, .first = (uint32_t)parser->function->operands.count};
    for (size_t i = 0; i < COUNT_OF(brackets); i++) {
        if (!parser_accept(parser, brackets[i].open)) {
            continue;
        }
        argument->form = brackets[i].form;
        if (argument->form == FORM_LIST && parser_accept(parser, ')')) {
            return true;
        }
        do {
            if (!add_operand(parser, argument)) {
                return false;
            }
        } while (argument->form != FORM_ADDRESS && parser_accept(parser, ','));
        return parser_accept(parser, brackets[i].close);
    }
    bool read = add_operand(parser, argument);
    Operand operand = parser->function->operands.items[argument->first];
    if (parser_is_paired(parser, operand)) {
        operand.index++;
        *LIST_PUSH(&parser->function->operands) = operand;
        *argument = (Argument){FORM_VECTOR, argument->first, 2};
    }
    if (read && parser_accept(parser, '|')) {
        argument->form = FORM_PAIR;
        return add_operand(parser, argument);
    }
    return read;
}

static void parse_scope(Parser *parser, int depth);

// Takes the text, and reads it in place of what was written.
static void parse_expansion(Parser *parser, const char *written, char *text, int depth) {
    *LIST_PUSH(&parser->source->expansions) = text;
    const char *cursor = parser->cursor;
    const char *expanded_at = parser->expanded_at;
    Token token = parser->token;
    size_t first = parser->function->instructions.count;
    parser->expanded_at = expanded_at != NULL ? expanded_at : written;
    parser->cursor = text;
    parser_advance(parser);
    parse_scope(parser, depth + 1);
    for (size_t i = first; i < parser->function->instructions.count; i++) {
        parser->function->instructions.items[i].text = i == first ? written : NULL;
    }
    parser->cursor = cursor;
    parser->expanded_at = expanded_at;
    parser->token = parser->failed ? parser->token : token;
}

// label: [".branchtargets" NAME {"," NAME} ";"]
static void parse_label(Parser *parser, Word word) {
    Name name = {word, OPERAND_LABEL, .index = (uint32_t)parser->function->instructions.count};
    if (parser_accept_directive(parser, "branchtargets")) {
        name.targets = parser->token.text.start;
        parser_skip_past(parser, ';');
    }
    parser_declare(parser, name);
}

// statement: NAME ":" label | ["@" operand] NAME [argument {"," argument}] ";"
static void parse_statement(Parser *parser, int depth) {
    Instruction instruction = {parser->token.text.start, .location = parser->location};
    if (parser_accept(parser, '@')) {
        instruction.guard = parse_operand(parser);
        instruction.unreadable = instruction.guard.kind == OPERAND_NONE;
    }
    instruction.opcode = parser_name(parser);
    if (parser_accept(parser, ':')) {
        parse_label(parser, instruction.opcode);
        return;
    }
    instruction.rolled = parser->rolled;
    parser->rolled = false;
    for (bool more = !parser_at(parser, ';'); more && !instruction.unreadable;) {
        instruction.unreadable =
            instruction.argument_count == MAX_ARGUMENTS ||
            !parse_argument(parser, &instruction.arguments[instruction.argument_count++]);
        more = parser_accept(parser, ',');
    }
    instruction.unreadable |= !parser_at(parser, ';');
    parser_skip_past(parser, ';');
    char *expansion = parser->failed ? NULL : expand_instruction(parser, &instruction);
    if (expansion != NULL) {
        parse_expansion(parser, instruction.text, expansion, depth);
    } else {
        *LIST_PUSH(&parser->function->instructions) = instruction;
    }
}

static void resolve_labels(Parser *parser, size_t first_operand, size_t first_name) {
    for (size_t i = first_operand; i < parser->function->operands.count; i++) {
        Operand *operand = &parser->function->operands.items[i];
        const Name *name =
            operand->kind == OPERAND_NAME ? parser_find(parser, operand->name, false) : NULL;
        if (name != NULL && name->kind == OPERAND_LABEL &&
            name >= parser->names.items + first_name) {
            operand->kind = OPERAND_LABEL;
            operand->index = name->index;
        }
    }
}

// scope: "{" {scope | directive | statement} "}"
static void parse_scope(Parser *parser, int depth) {
    size_t first_name = parser->names.count;
    size_t first_operand = parser->function->operands.count;
    uint32_t call_top = parser->call_top;
    if (depth > MAX_NESTING) {
        parser_fail(parser, "fewer nested braces");
    }
    parser_expect(parser, '{');
    while (!parser->failed && !parser_accept(parser, '}')) {
        if (parser_at(parser, '{')) {
            parse_scope(parser, depth + 1);
        } else if (parser->token.kind == TOKEN_DIRECTIVE) {
            parse_directive(parser);
        } else if (!parser_accept(parser, ';')) {
            parse_statement(parser, depth);
        }
    }
    resolve_labels(parser, first_operand, first_name);
    parser_forget(parser, first_name);
    parser->call_top = call_top;
}

void parse_body(Parser *parser) {
    parser->location = 0;
    parser->call_top = parser->function->call_bytes;
    parse_scope(parser, 0);
    // Control may run off the end, and a label may stand there.
    *LIST_PUSH(&parser->function->instructions) =
        (Instruction){"ret", word_of("ret"), .location = parser->location};
}
