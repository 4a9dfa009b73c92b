#include "sim/ptx/fragment.h"

enum {
    LANES = 1 << LANE_BITS,
    GROUPS = 8, // of four lanes; each holds a piece of one row or column
    MEMBERS = LANES / GROUPS,
};

static const Element elements[] = {
    {"f16", 16, true, 5, 0}, {"bf16", 16, true, 8, 0}, {"tf32", 32, true, 8, 13},
    {"f32", 32, true, 8, 0}, {"f64", 64, true, 11, 0}, {"s32", 32, true, 0, 0},
    {"s8", 8, true, 0, 0},   {"u8", 8, false, 0, 0},   {"s4", 4, true, 0, 0},
    {"u4", 4, false, 0, 0},  {"b1", 1, false, 0, 0},
};

const Element *element_named(Word word) {
    for (size_t i = 0; i < COUNT_OF(elements); i++) {
        if (word_is(word, elements[i].name)) {
            return &elements[i];
        }
    }
    return NULL;
}

// The part of the matrix that has been given out doubles, by rows or by columns.
static Cell grow(Cell *covered, bool downward) {
    Cell step = downward ? (Cell){covered->row, 0} : (Cell){0, covered->column};
    covered->row += step.row;
    covered->column += step.column;
    return step;
}

// A lane holds a run of neighbours, and the members of its group hold the runs that follow. The
// groups lie side by side. `order` has a letter for each further doubling: along the runs, or
// beside them.
static void take_steps(Fragment *fragment, unsigned run, bool downward, const char *order) {
    Cell covered = {1, 1};
    Cell *step = fragment->element_steps;
    for (; run > 1; run /= 2) {
        *step++ = grow(&covered, downward);
    }
    for (unsigned bit = 0; bit < LANE_BITS; bit++) {
        fragment->lane_steps[bit] = grow(&covered, downward == (1U << bit < MEMBERS));
    }
    for (; *order != '\0'; order++) {
        bool down = downward == (*order == 'a');
        if (down ? covered.row < fragment->size.row : covered.column < fragment->size.column) {
            *step++ = grow(&covered, down);
        }
    }
}

static bool is_side(unsigned length, unsigned least, unsigned most) {
    return length >= least && length <= most && (length & (length - 1)) == 0;
}

bool fragment_lay_out(Fragment *fragment, Matrix matrix, Extent extent, const Element *element,
                      bool of_wmma) {
    bool is_factor = matrix == MATRIX_A || matrix == MATRIX_B;
    Cell size = {matrix == MATRIX_B ? extent.k : extent.m,
                 matrix == MATRIX_A ? extent.k : extent.n};
    unsigned per_register = element->bits < 32 ? 32 / element->bits : 1;
    if (!is_side(extent.m, GROUPS, MAX_FRAGMENT_SIDE) ||
        !is_side(extent.n, GROUPS, MAX_FRAGMENT_SIDE) ||
        !(is_factor ? is_side(extent.k, MEMBERS * per_register, 4 * MEMBERS * per_register)
                    : per_register <= 2)) {
        return false;
    }
    unsigned registers = size.row * size.column / LANES / per_register;
    if (registers > MAX_FRAGMENT_REGISTERS || size.row * size.column > MAX_FRAGMENT_CELLS) {
        return false;
    }
    // The first GPUs with wmma needed eight registers for any factor of halves.
    bool padded = of_wmma && is_factor && strcmp(element->name, "f16") == 0;
    *fragment = (Fragment){element, size, padded ? MAX_FRAGMENT_REGISTERS : registers,
                           .per_register = per_register};
    // A wide product is worked out as the transpose of a tall one.
    bool turned = extent.n > extent.m;
    bool downward = matrix == MATRIX_B || (turned && !is_factor);
    bool is_right_factor = matrix == (turned ? MATRIX_A : MATRIX_B);
    take_steps(fragment, is_factor ? per_register : 2, downward, is_right_factor ? "aabb" : "baab");
    return true;
}

static Cell walk(Cell cell, const Cell *steps, unsigned number) {
    for (; number != 0; number &= number - 1) {
        cell.row += steps[__builtin_ctz(number)].row;
        cell.column += steps[__builtin_ctz(number)].column;
    }
    return cell;
}

Cell fragment_cell(const Fragment *fragment, unsigned lane, unsigned index) {
    return walk(walk((Cell){0}, fragment->lane_steps, lane), fragment->element_steps, index);
}
