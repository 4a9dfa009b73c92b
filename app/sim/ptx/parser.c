#include "sim/ptx/parser.h"

void parser_advance(Parser *parser) {
    if (!parser->failed) {
        parser->token = lexer_next(&parser->cursor);
    }
}

void parser_fail(Parser *parser, const char *wanted) {
    if (parser->failed) {
        return;
    }
    Word found = parser->token.text;
    int line = 1;
    const char *place = parser->expanded_at != NULL ? parser->expanded_at : found.start;
    for (const char *at = parser->source->text; at < place; at++) {
        line += *at == '\n';
    }
    found = parser->token.kind == TOKEN_END ? word_of("the end") : found;
    found.length = found.length < 60 ? found.length : 60;
    error_format(parser->error, STATUS_BAD_INPUT,
                 "The simulator cannot read line %d of this program's PTX: it expected %s and "
                 "found `%.*s`. Run the program on a GPU.",
                 line, wanted, WORD_ARGUMENTS(found));
    parser->failed = true;
    parser->token.kind = TOKEN_END;
}

bool parser_at(const Parser *parser, char mark) {
    return parser->token.kind == TOKEN_MARK && parser->token.text.start[0] == mark;
}

bool parser_accept(Parser *parser, char mark) {
    bool found = parser_at(parser, mark);
    if (found) {
        parser_advance(parser);
    }
    return found;
}

bool parser_accept_directive(Parser *parser, const char *name) {
    bool found = parser->token.kind == TOKEN_DIRECTIVE && word_is(parser->token.text, name);
    if (found) {
        parser_advance(parser);
    }
    return found;
}

void parser_expect(Parser *parser, char mark) {
    if (!parser_accept(parser, mark)) {
        parser_fail(parser, (char[]){'`', mark, '`', '\0'});
    }
}

Word parser_name(Parser *parser) {
    Word name = parser->token.text;
    if (parser->token.kind != TOKEN_NAME) {
        parser_fail(parser, "a name");
    }
    parser_advance(parser);
    return name;
}

uint32_t parser_count(Parser *parser, uint32_t most) {
    uint64_t count = parser->token.bits;
    if (parser->token.kind != TOKEN_INTEGER || count > most) {
        parser_fail(parser, "a count within the simulator's limits");
        return 0;
    }
    parser_advance(parser);
    return (uint32_t)count;
}

void parser_skip_past(Parser *parser, char mark) {
    while (parser->token.kind != TOKEN_END && !parser_at(parser, mark)) {
        parser_advance(parser);
    }
    parser_expect(parser, mark);
}

static uint32_t bucket_of(Word word) {
    uint32_t hash = 2166136261U; // FNV-1a
    for (size_t i = 0; i < word.length; i++) {
        hash = (hash ^ (unsigned char)word.start[i]) * 16777619U;
    }
    return hash % NAME_BUCKETS;
}

void parser_declare(Parser *parser, Name name) {
    uint32_t *bucket = &parser->buckets[bucket_of(name.name)];
    name.shadowed = *bucket;
    *LIST_PUSH(&parser->names) = name;
    *bucket = (uint32_t)parser->names.count;
}

const Name *parser_find(const Parser *parser, Word word, bool ranged) {
    for (uint32_t entry = parser->buckets[bucket_of(word)]; entry != 0;) {
        const Name *name = &parser->names.items[entry - 1];
        if ((name->range > 0) == ranged && word_equal(name->name, word)) {
            return name;
        }
        entry = name->shadowed;
    }
    return NULL;
}

void parser_forget(Parser *parser, size_t count) {
    while (parser->names.count > count) {
        const Name *name = &parser->names.items[--parser->names.count];
        parser->buckets[bucket_of(name->name)] = name->shadowed;
    }
}

// The declaration of a name, or of the range in which it has `*place`.
static const Name *find_declaration(const Parser *parser, Word word, uint32_t *place) {
    Word stem = word;
    uint64_t number = 0;
    for (uint64_t scale = 1; stem.length > 1 && scale < UINT32_MAX; scale *= 10) {
        char digit = stem.start[stem.length - 1];
        if (digit < '0' || digit > '9') {
            break;
        }
        number += scale * (uint64_t)(digit - '0');
        stem.length--;
    }
    const Name *whole = parser_find(parser, word, false);
    const Name *range = stem.length < word.length ? parser_find(parser, stem, true) : NULL;
    bool in_range = range != NULL && number < range->range && (whole == NULL || range > whole);
    *place = in_range ? (uint32_t)number : 0;
    return in_range ? range : whole;
}

bool parser_is_paired(const Parser *parser, Operand operand) {
    uint32_t place = 0;
    return operand.kind == OPERAND_REGISTER &&
           parser->function->registers.items[operand.index] == TYPE_B64 &&
           find_declaration(parser, operand.name, &place)->paired;
}

// Labels are left for the end of their scope, since one may be used before it is declared.
static Operand look_up(const Parser *parser, Word word) {
    uint32_t place = 0;
    const Name *name = find_declaration(parser, word, &place);
    if (name != NULL && name->kind != OPERAND_LABEL) {
        return (Operand){name->kind, .index = name->index + (place << name->paired), .name = word};
    }
    if (word_is(word, "WARP_SZ")) {
        return (Operand){OPERAND_INTEGER, .bits = 32};
    }
    return (Operand){OPERAND_NAME, .name = word};
}

// number: ["-"] (INTEGER | SINGLE | DOUBLE)
static Operand parse_number(Parser *parser) {
    bool minus = parser_accept(parser, '-');
    uint64_t bits = parser->token.bits;
    Operand number = {0};
    if (parser->token.kind == TOKEN_INTEGER) {
        number = (Operand){OPERAND_INTEGER, .bits = minus ? 0 - bits : bits};
    } else if (parser->token.kind == TOKEN_SINGLE) {
        number = (Operand){OPERAND_SINGLE, .bits = bits ^ (uint64_t)minus << 31};
    } else if (parser->token.kind == TOKEN_DOUBLE) {
        number = (Operand){OPERAND_DOUBLE, .bits = bits ^ (uint64_t)minus << 63};
    } else {
        return number;
    }
    parser_advance(parser);
    return number;
}

// operand: number | ["!"] NAME [["+"] number]
Operand parse_operand(Parser *parser) {
    bool negated = parser_accept(parser, '!');
    if (parser->token.kind != TOKEN_NAME) {
        return negated ? (Operand){0} : parse_number(parser);
    }
    Operand operand = look_up(parser, parser_name(parser));
    operand.negated = negated;
    if (parser_accept(parser, '+') || parser_at(parser, '-')) {
        Operand offset = parse_number(parser);
        operand.bits += offset.bits;
        operand.kind = offset.kind == OPERAND_INTEGER ? operand.kind : OPERAND_NONE;
    }
    return operand;
}
