#include "sim/ptx/expand.h"

#include <inttypes.h>
#include <stdlib.h>

bool expansion_has(const Expansion *expansion, const char *modifier) {
    for (Word rest = expansion->instruction->opcode; rest.length > 0;) {
        if (word_is(word_split(&rest, '.'), modifier)) {
            return true;
        }
    }
    return false;
}

const char *expansion_space(const Expansion *expansion) {
    for (Word rest = expansion->instruction->opcode; rest.length > 0;) {
        Space space = space_named(word_split(&rest, '.'));
        if (space != SPACE_GENERIC) {
            return space == SPACE_SHARED ? ".shared" : ".global";
        }
    }
    return "";
}

uint32_t expansion_count(const Expansion *expansion, uint32_t argument) {
    const Instruction *instruction = expansion->instruction;
    return argument < instruction->argument_count ? instruction->arguments[argument].count : 0;
}

Operand expansion_operand(Expansion *expansion, uint32_t argument, uint32_t index) {
    if (index >= expansion_count(expansion, argument)) {
        expansion->failed = true;
        return (Operand){0};
    }
    uint32_t first = expansion->instruction->arguments[argument].first;
    return expansion->parser->function->operands.items[first + index];
}

static void add_operand(Buffer *text, Operand operand) {
    if (operand.kind == OPERAND_SINGLE) {
        buffer_addf(text, "0f%08" PRIX64, operand.bits);
    } else if (operand.kind == OPERAND_DOUBLE) {
        buffer_addf(text, "0d%016" PRIX64, operand.bits);
    } else if (operand.name.length == 0) {
        buffer_addf(text, "%" PRIu64, operand.bits);
    } else {
        buffer_addf(text, "%s%.*s", operand.negated ? "!" : "", WORD_ARGUMENTS(operand.name));
        if (operand.bits != 0) {
            buffer_addf(text, "+%" PRIu64, operand.bits);
        }
    }
}

void expansion_add(Expansion *expansion, const char *format, ...) {
    Buffer filled = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vaddf(&filled, format, arguments);
    va_end(arguments);
    for (const char *at = buffer_text(&filled); *at != '\0';) {
        size_t plain = strcspn(at, "#");
        buffer_append(&expansion->text, at, plain);
        at += plain;
        if (*at == '#') {
            char *end = NULL;
            uint32_t argument = (uint32_t)strtoul(at + 1, &end, 10);
            uint32_t index = *end == ':' ? (uint32_t)strtoul(end + 1, &end, 10) : 0;
            add_operand(&expansion->text, expansion_operand(expansion, argument, index));
            at = end;
        }
    }
    buffer_free(&filled);
}

void expansion_take_address(Expansion *expansion, const char *name, uint32_t argument) {
    Operand base = expansion_operand(expansion, argument, 0);
    expansion_add(expansion, ".reg .b64 %s;", name);
    if (base.kind != OPERAND_REGISTER) {
        expansion_add(expansion, "mov.u64 %s, #%u;", name, argument);
        return;
    }
    Type type = expansion->parser->function->registers.items[base.index];
    expansion_add(expansion, "%s %s, %.*s; add.s64 %s, %s, %" PRIu64 ";",
                  type_bits(type) == 64 ? "mov.u64" : "cvt.u64.u32", name,
                  WORD_ARGUMENTS(base.name), name, name, base.bits);
}

// brx.idx index, table
static void expand_indexed_branch(Expansion *expansion) {
    Word name = expansion_operand(expansion, 1, 0).name;
    const Name *table = parser_find(expansion->parser, name, false);
    if (table == NULL || table->targets == NULL) {
        expansion->failed = true;
        return;
    }
    expansion_add(expansion, ".reg .pred $taken;");
    const char *cursor = table->targets;
    Token mark;
    unsigned index = 0;
    do {
        Token label = lexer_next(&cursor);
        expansion->failed |= label.kind != TOKEN_NAME;
        if (!expansion->failed) {
            expansion_add(expansion, "setp.eq.u32 $taken, #0, %u; @$taken bra %.*s;", index++,
                          WORD_ARGUMENTS(label.text));
        }
        mark = lexer_next(&cursor);
    } while (word_is(mark.text, ","));
    expansion_add(expansion, "trap;");
}

// elect.sync lane|chosen, members
static void expand_election(Expansion *expansion) {
    expansion_add(expansion, ".reg .b32 $leader, $lane; vote.sync.ballot.b32 $leader, 1, #1;"
                             "brev.b32 $leader, $leader; clz.b32 $leader, $leader;"
                             "mov.u32 $lane, %%laneid; setp.eq.u32 #0:1, $lane, $leader;"
                             "mov.b32 #0:0, $leader;");
}

// A vector's elements are each atomic by themselves.
static void expand_vector_atomic(Expansion *expansion) {
    if (!expansion_has(expansion, "v2") && !expansion_has(expansion, "v4") &&
        !expansion_has(expansion, "v8")) {
        expansion->failed = true;
        return;
    }
    bool has_result = expansion_has(expansion, "atom");
    Buffer opcode = {0};
    unsigned bytes = 0;
    for (Word rest = expansion->instruction->opcode; rest.length > 0;) {
        Word word = word_split(&rest, '.');
        bytes += type_facts[type_named(word)].bytes;
        if (word.length != 2 || word.start[0] != 'v') {
            buffer_addf(&opcode, ".%.*s", WORD_ARGUMENTS(word));
        }
    }
    expansion_take_address(expansion, "$at", has_result);
    for (uint32_t i = 0; i < expansion_count(expansion, has_result + 1U); i++) {
        if (has_result) {
            expansion_add(expansion, "%s #0:%u, [$at+%u], #2:%u;", opcode.data + 1, i, i * bytes,
                          i);
        } else {
            expansion_add(expansion, "%s [$at+%u], #1:%u;", opcode.data + 1, i * bytes, i);
        }
    }
    buffer_free(&opcode);
}

static const struct {
    const char *prefix;
    Expander *expand;
} expanders[] = {
    {"wmma.load.", expand_wmma_load},
    {"wmma.store.", expand_wmma_store},
    {"wmma.mma.", expand_product},
    {"mma.sync.", expand_product},
    {"ldmatrix.", expand_matrix_load},
    {"stmatrix.", expand_matrix_store},
    {"movmatrix.", expand_transposition},
    {"mbarrier.", expand_mbarrier},
    {"cp.async.mbarrier.", expand_copy_arrival},
    {"cp.async.bulk.shared", expand_bulk_copy},
    {"cp.async.bulk.global", expand_bulk_copy},
    {"brx.idx", expand_indexed_branch},
    {"elect.sync", expand_election},
    {"atom.", expand_vector_atomic},
    {"red.", expand_vector_atomic},
    {"v", expand_video},
};

static Expander *expander_of(const Instruction *instruction) {
    Word opcode = instruction->opcode;
    for (size_t i = 0; i < COUNT_OF(expanders) && instruction->argument_count > 0; i++) {
        const char *prefix = expanders[i].prefix;
        if (opcode.start[0] == prefix[0] && strncmp(opcode.start, prefix, strlen(prefix)) == 0) {
            return expanders[i].expand;
        }
    }
    return NULL;
}

char *expand_instruction(Parser *parser, const Instruction *instruction) {
    Expander *expand = instruction->unreadable ? NULL : expander_of(instruction);
    if (expand == NULL) {
        return NULL;
    }
    Expansion expansion = {parser, .instruction = instruction};
    Operand guard = instruction->guard;
    buffer_add(&expansion.text, "{");
    if (guard.kind != OPERAND_NONE) {
        guard.negated = !guard.negated;
        buffer_add(&expansion.text, "@");
        add_operand(&expansion.text, guard);
        buffer_add(&expansion.text, " bra $done;");
    }
    expand(&expansion);
    buffer_add(&expansion.text, "$done: }");
    if (expansion.failed) {
        buffer_free(&expansion.text);
        return NULL;
    }
    return buffer_take(&expansion.text);
}
