// Instructions that are rewritten as simpler PTX, which the parser reads in their place.
//
// Their accesses become ordinary loads, stores and atomics, so every counter and checker sees them.
// Names that start with $ are an expansion's own: its registers, and the helpers in exec/ops.
#pragma once

#include "sim/ptx/parser.h"

typedef struct {
    Parser *parser;
    const Instruction *instruction;
    Buffer text;
    bool failed; // the instruction stays as it is, for the decoder to match or refuse
} Expansion;

typedef void Expander(Expansion *expansion);

Expander expand_wmma_load, expand_wmma_store, expand_product, expand_matrix_load,
    expand_matrix_store, expand_transposition;
Expander expand_mbarrier, expand_copy_arrival, expand_bulk_copy;
Expander expand_video;

// The text that stands for the instruction, a scope in braces, or NULL if it needs none.
char *expand_instruction(Parser *parser, const Instruction *instruction);

// Appends what printf would. In that, #2 stands for the only operand of argument 2, and #2:3 for
// operand 3 of a vector. Both leave brackets out.
void expansion_add(Expansion *expansion, const char *format, ...) PRINTF_LIKE(2);
// Declares a 64-bit register, and gives it the address in an argument.
void expansion_take_address(Expansion *expansion, const char *name, uint32_t argument);

bool expansion_has(const Expansion *expansion, const char *modifier);
// ".shared", ".global" or "".
const char *expansion_space(const Expansion *expansion);
// How many operands an argument has; 0 if there is no such argument.
uint32_t expansion_count(const Expansion *expansion, uint32_t argument);
// Fails the expansion, and gives OPERAND_NONE, if there is no such operand.
Operand expansion_operand(Expansion *expansion, uint32_t argument, uint32_t index);
