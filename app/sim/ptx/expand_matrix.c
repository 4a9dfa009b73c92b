// Tensor-core instructions. A fragment has more registers than an op has operands, so they pass one
// by one through the stage that exec/ops/matrix.c keeps.

#include <stdlib.h>

#include "sim/ptx/expand.h"
#include "sim/ptx/fragment.h"

// The whole warp makes these accesses together, so no lane races with another across one.
#define MEET "bar.warp.sync -1;"

enum {
    SPARE_ROW = 4 // of the stage, after those that ldmatrix and stmatrix fill
};

// What an opcode says of its matrices.
typedef struct {
    Extent extent;
    const Element *elements[MATRIX_COUNT];
    unsigned element_count;
} Outline;

static Outline read_outline(const Expansion *expansion) {
    Outline outline = {0};
    for (Word rest = expansion->instruction->opcode; rest.length > 0;) {
        Word word = word_split(&rest, '.');
        const Element *element = element_named(word);
        if (element != NULL && outline.element_count < MATRIX_COUNT) {
            outline.elements[outline.element_count++] = element;
        } else if (word.length > 1 && word.start[0] == 'm' && word.start[1] <= '9') {
            char *end = NULL;
            outline.extent.m = (unsigned)strtoul(word.start + 1, &end, 10);
            outline.extent.n = *end == 'n' ? (unsigned)strtoul(end + 1, &end, 10) : 0;
            outline.extent.k = *end == 'k' ? (unsigned)strtoul(end + 1, &end, 10) : 0;
        }
    }
    return outline;
}

static unsigned register_bits(const Fragment *fragment) {
    return fragment->element->bits == 64 ? 64 : 32;
}

void expand_product(Expansion *expansion) {
    Outline outline = read_outline(expansion);
    if (outline.element_count == 2) { // factors of halves go unnamed
        outline.elements[MATRIX_C] = outline.elements[1];
        outline.elements[MATRIX_A] = outline.elements[MATRIX_B] = element_named(word_of("f16"));
    }
    Product product = {.of_wmma = expansion_has(expansion, "wmma"),
                       .saturates = expansion_has(expansion, "satfinite"),
                       .counts_differences = expansion_has(expansion, "xor")};
    for (Matrix matrix = 0; matrix < MATRIX_COUNT; matrix++) {
        Fragment *fragment = &product.fragments[matrix];
        if (outline.elements[matrix] == NULL ||
            !fragment_lay_out(fragment, matrix, outline.extent, outline.elements[matrix],
                              product.of_wmma) ||
            fragment->registers != expansion_count(expansion, matrix)) {
            expansion->failed = true;
            return;
        }
    }
    expansion_add(expansion, MEET);
    for (Matrix matrix = MATRIX_A; matrix < MATRIX_COUNT; matrix++) {
        const Fragment *fragment = &product.fragments[matrix];
        for (unsigned i = 0; i < fragment->registers; i++) {
            expansion_add(expansion, "$stage.b%u #%u:%u, %u;", register_bits(fragment), matrix, i,
                          matrix * MAX_FRAGMENT_REGISTERS + i);
        }
    }
    Source *source = expansion->parser->source;
    expansion_add(expansion, "$multiply%s %zu;",
                  expansion_has(expansion, "rz")   ? ".rz"
                  : expansion_has(expansion, "rm") ? ".rm"
                  : expansion_has(expansion, "rp") ? ".rp"
                                                   : "",
                  source->products.count);
    *LIST_PUSH(&source->products) = product;
    const Fragment *result = &product.fragments[MATRIX_D];
    for (unsigned i = 0; i < result->registers; i++) {
        expansion_add(expansion, "$fetch.b%u #0:%u, %u;", register_bits(result), i, i);
    }
}

// A fragment on its way from or to memory, where the matrix is a series of lines: rows or columns.
typedef struct {
    Expansion *expansion;
    Fragment fragment;
    const char *space;
    bool stores, by_rows;
    bool along; // each lane's run of elements lies within a line
} Transfer;

// The cell as a line, and a place in that line.
static Cell in_memory(const Transfer *transfer, Cell cell) {
    return transfer->by_rows ? cell : (Cell){cell.column, cell.row};
}

// Leaves in $first where each lane's first element is, and in $pitch the bytes from line to line.
// Halves that lie the other way round are moved as they lie, and transposed in registers.
static void find_first(const Transfer *transfer) {
    Expansion *expansion = transfer->expansion;
    const Fragment *fragment = &transfer->fragment;
    unsigned bits = fragment->element->bits;
    unsigned run = fragment->lane_steps[0].row + fragment->lane_steps[0].column;
    expansion_take_address(expansion, "$first", transfer->stores ? 0 : 1);
    expansion_add(expansion, ".reg .b64 $at; .reg .b32 $pitch, $group, $member, $part<4>;");
    if (expansion_count(expansion, 2) > 0) {
        expansion_add(expansion, "mul.lo.s32 $pitch, #2, %u; shr.s32 $pitch, $pitch, %u;",
                      bits < 8 ? bits : bits / 8, bits < 8 ? 3 : 0);
    } else {
        expansion_add(expansion, "mov.u32 $pitch, %u;",
                      in_memory(transfer, fragment->size).column * bits / 8);
    }
    bool as_they_lie = transfer->along || bits == 16;
    expansion_add(expansion,
                  "mov.u32 $member, %%laneid; shr.u32 $group, $member, 2;"
                  "and.b32 $member, $member, 3; mul.lo.u32 $member, $member, %u;"
                  "mad.wide.s32 $first, %s, $pitch, $first;"
                  "mad.wide.u32 $first, %s, %u, $first;",
                  as_they_lie && bits < 8 ? run * bits / 8 : run,
                  as_they_lie ? "$group" : "$member", as_they_lie ? "$member" : "$group",
                  bits < 8 ? 1 : bits / 8);
}

// One load or store, from the element with this index on.
static void move_piece(const Transfer *transfer, unsigned index, const char *width,
                       const char *registers) {
    Expansion *expansion = transfer->expansion;
    Cell cell = in_memory(transfer, fragment_cell(&transfer->fragment, 0, index));
    unsigned offset = cell.column * transfer->fragment.element->bits / 8;
    expansion_add(expansion, "mad.wide.s32 $at, $pitch, %u, $first;", cell.row);
    if (transfer->stores) {
        expansion_add(expansion, "st%s.%s [$at+%u], %s;", transfer->space, width, offset,
                      registers);
    } else {
        expansion_add(expansion, "ld%s.%s %s, [$at+%u];", transfer->space, width, registers,
                      offset);
    }
}

// Moves a register, or two that are neighbours in memory. Gives how many.
static unsigned move_registers(const Transfer *transfer, unsigned number) {
    static const char *const parts[] = {"$part0", "$part1", "$part2", "$part3"};
    Expansion *expansion = transfer->expansion;
    const Fragment *fragment = &transfer->fragment;
    unsigned index = number * fragment->per_register;
    bool wide = fragment->element->bits == 64;
    bool paired = transfer->along && fragment->per_register == 1 &&
                  fragment->element_steps[0].row + fragment->element_steps[0].column == 1;
    char *name = mem_format("#%d:%u", transfer->stores, number);
    if (paired) {
        char *pair = mem_format("{%s, #%d:%u}", name, transfer->stores, number + 1);
        move_piece(transfer, index, wide ? "v2.b64" : "v2.b32", pair);
        free(pair);
    } else if (transfer->along || fragment->per_register == 1) {
        move_piece(transfer, index, wide ? "b64" : "b32", name);
    } else if (fragment->per_register == 2 && transfer->stores) {
        expansion_add(expansion, "movmatrix.trans.b16 $part0, %s;", name);
        move_piece(transfer, index, "b32", parts[0]);
    } else if (fragment->per_register == 2) {
        move_piece(transfer, index, "b32", parts[0]);
        expansion_add(expansion, "movmatrix.trans.b16 %s, $part0;", name);
    } else {
        expansion->failed |= fragment->per_register != COUNT_OF(parts);
        for (unsigned i = 0; i < COUNT_OF(parts); i++) {
            move_piece(transfer, index + i, "u8", parts[i]);
        }
        expansion_add(expansion, "mov.b32 %s, {$part0, $part1, $part2, $part3};", name);
    }
    free(name);
    return paired ? 2 : 1;
}

// wmma.load registers, [address][, stride], and wmma.store [address], registers[, stride]
static void expand_transfer(Expansion *expansion, Matrix matrix) {
    Outline outline = read_outline(expansion);
    Transfer transfer = {expansion, .space = expansion_space(expansion),
                         .stores = matrix == MATRIX_D, .by_rows = expansion_has(expansion, "row")};
    const Fragment *fragment = &transfer.fragment;
    if (outline.element_count != 1 ||
        !fragment_lay_out(&transfer.fragment, matrix, outline.extent, outline.elements[0], true) ||
        fragment->registers != expansion_count(expansion, transfer.stores)) {
        expansion->failed = true;
        return;
    }
    transfer.along = in_memory(&transfer, fragment->lane_steps[0]).row == 0;
    expansion_add(expansion, MEET);
    find_first(&transfer);
    unsigned distinct =
        fragment->size.row * fragment->size.column / fragment->per_register >> LANE_BITS;
    for (unsigned number = 0; number < distinct;) {
        number += move_registers(&transfer, number);
    }
    for (unsigned number = distinct; number < fragment->registers; number++) {
        expansion_add(expansion, "mov.b32 #0:%u, #0:%u;", number, number - distinct);
    }
    expansion_add(expansion, MEET);
}

void expand_wmma_load(Expansion *expansion) {
    expand_transfer(expansion, expansion_has(expansion, "a")   ? MATRIX_A
                               : expansion_has(expansion, "b") ? MATRIX_B
                                                               : MATRIX_C);
}

void expand_wmma_store(Expansion *expansion) {
    expand_transfer(expansion, MATRIX_D);
}

// Each of the first lanes names one row, of 16 bytes. Eight rows make a matrix.
static unsigned choose_rows(Expansion *expansion, uint32_t registers) {
    unsigned count = expansion_count(expansion, registers);
    expansion->failed |= count > 4 || !expansion_has(expansion, "m8n8");
    expansion_add(expansion,
                  MEET ".reg .b32 $lane, $word<4>; .reg .pred $names;"
                       "mov.u32 $lane, %%laneid; setp.lt.u32 $names, $lane, %u;",
                  8 * count);
    return count;
}

static const char *turning(const Expansion *expansion) {
    return expansion_has(expansion, "trans") ? "movmatrix.trans.b16" : "mov.b32";
}

// ldmatrix registers, [row]
void expand_matrix_load(Expansion *expansion) {
    unsigned count = choose_rows(expansion, 0);
    expansion_add(expansion, "@$names ld%s.v4.b32 {$word0, $word1, $word2, $word3}, [#1];",
                  expansion_space(expansion));
    for (unsigned i = 0; i < 4; i++) {
        expansion_add(expansion, "$stage.b32 $word%u, %u;", i, i);
    }
    for (unsigned i = 0; i < count; i++) {
        expansion_add(expansion, "$from_rows.b32 $lane, %u; %s #0:%u, $lane;", i,
                      turning(expansion), i);
    }
    expansion_add(expansion, MEET);
}

// stmatrix [row], registers
void expand_matrix_store(Expansion *expansion) {
    unsigned count = choose_rows(expansion, 1);
    for (unsigned i = 0; i < count; i++) {
        expansion_add(expansion, "%s $lane, #1:%u; $stage.b32 $lane, %u;", turning(expansion), i,
                      i);
    }
    for (unsigned i = 0; i < 4; i++) {
        expansion_add(expansion, "$to_rows.b32 $word%u, %u;", i, i);
    }
    expansion_add(expansion, "@$names st%s.v4.b32 [#0], {$word0, $word1, $word2, $word3};" MEET,
                  expansion_space(expansion));
}

// movmatrix result, input
void expand_transposition(Expansion *expansion) {
    expansion_add(expansion, "$stage.b32 #1, %d; $transposed.b32 #0, %d;", SPARE_ROW, SPARE_ROW);
}
