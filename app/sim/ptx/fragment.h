// How the tensor-core instructions spread a matrix over the registers of a warp.
//
// The PTX manual gives the layouts of mma. Those of wmma are a GPU's own choice, and these are what
// programs see on an H200.
#pragma once

#include "sim/ptx/source.h"

enum {
    LANE_BITS = 5,
    MAX_ELEMENT_BITS = 7,
    MAX_FRAGMENT_REGISTERS = 8,
    MAX_FRAGMENT_SIDE = 32, // rows or columns of a product
    MAX_FRAGMENT_CELLS = 16 * 256,
};

// The type of a matrix's elements.
typedef struct {
    const char *name;
    unsigned bits;
    bool is_signed;
    unsigned exponent_bits; // 0 for an integer
    unsigned ignored_bits;  // at the end of the fraction
} Element;

// NULL if the word names none.
const Element *element_named(Word word);

typedef struct {
    unsigned row, column;
} Cell;

// Of d = a * b + c.
typedef enum {
    MATRIX_D,
    MATRIX_A,
    MATRIX_B,
    MATRIX_C,
    MATRIX_COUNT,
} Matrix;

// a is m by k, and b is k by n.
typedef struct {
    unsigned m, n, k;
} Extent;

// Each bit of a lane's number, and of an element's among that lane's, moves the cell by one step.
// Where a step is zero, the fragment holds the same cells twice.
typedef struct {
    const Element *element;
    Cell size;
    unsigned registers, per_register;
    Cell lane_steps[LANE_BITS], element_steps[MAX_ELEMENT_BITS];
} Fragment;

// False if no instruction has such a fragment.
bool fragment_lay_out(Fragment *fragment, Matrix matrix, Extent extent, const Element *element,
                      bool of_wmma);
Cell fragment_cell(const Fragment *fragment, unsigned lane, unsigned index);

// One multiplying instruction.
struct Product {
    Fragment fragments[MATRIX_COUNT];
    bool of_wmma, saturates;
    bool counts_differences; // between single bits, in place of products
};
