// What the parts of the parser share: the token stream and the names in scope.
//
// After the first error the stream gives only TOKEN_END, so every loop ends and no caller has to
// check each step.
#pragma once

#include "sim/ptx/source.h"

enum {
    NAME_BUCKETS = 4096
};

typedef struct {
    Word name;
    OperandKind kind;
    uint32_t index;
    uint32_t range;      // 24 for %r<24>, which declares %r0 to %r23; else 0
    uint32_t shadowed;   // the entry before it in its bucket, plus one
    bool paired;         // each register has 128 bits, and is kept as two of 64
    bool linked;         // it stays in scope in the files that follow
    const char *targets; // the text of a table of labels
} Name;

typedef struct {
    Source *source;
    const char *cursor;
    Token token;
    const char *expanded_at; // in the source's text, while the cursor is in an expansion
    Error *error;
    bool rolled; // a pragma says so of the next instruction
    bool failed;

    LIST(Name) names;
    uint32_t buckets[NAME_BUCKETS];

    Function *function; // the one being read
    uint32_t call_top;  // bytes of call parameters in scope
    uint32_t location;
    uint32_t first_file; // added to the numbers of source files, which each PTX file has anew
    bool linking;        // the next declaration is .visible, .extern, .weak or .common
} Parser;

void parser_advance(Parser *parser);
void parser_fail(Parser *parser, const char *wanted);
bool parser_at(const Parser *parser, char mark);
// Each of these moves past the token if it is the one named.
bool parser_accept(Parser *parser, char mark);
bool parser_accept_directive(Parser *parser, const char *name);
// Each of these fails unless the token is of the kind named.
void parser_expect(Parser *parser, char mark);
Word parser_name(Parser *parser);
uint32_t parser_count(Parser *parser, uint32_t most);
// Moves past the next `mark`.
void parser_skip_past(Parser *parser, char mark);

void parser_declare(Parser *parser, Name name);
// The latest name declared so, or NULL.
const Name *parser_find(const Parser *parser, Word word, bool ranged);
// Forgets all but the first `count` names.
void parser_forget(Parser *parser, size_t count);

// Whether the operand is the low half of a 128-bit register.
bool parser_is_paired(const Parser *parser, Operand operand);

// A number, or a name with an optional offset. OPERAND_NONE if neither stands here.
Operand parse_operand(Parser *parser);
// Declares the variable that follows its state space, and gives its index.
uint32_t parse_variable(Parser *parser, Space space, bool external);
// Gives a variable its place after the `*top` bytes already taken.
void parser_place(Parser *parser, Variable *variable, uint32_t *top);
// The braces of parser->function and all between them.
void parse_body(Parser *parser);
