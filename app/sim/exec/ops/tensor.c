// Tensor cores do not round as IEEE 754 does. They take a batch of exact products and the sum so
// far, line all up with the largest exponent, cut each off at a fixed place, and add what is left.

#include "sim/exec/ops/tensor.h"

#include "sim/exec/real.h"

enum {
    MAX_REAL_CELLS = 1024,
    WMMA_TF32_BATCH = 4,
    NO_EXPONENT = -1000, // of a zero
};

// A matrix of any type, row after row.
typedef struct {
    Cell size;
    uint64_t cells[MAX_FRAGMENT_CELLS];
} Bits;

typedef struct {
    double values[MAX_REAL_CELLS];
    int exponents[MAX_REAL_CELLS];
} Reals;

typedef struct {
    unsigned batch_bits; // of each factor's elements, in all
    int kept_bits;       // after the point
    int least_exponent;
} Adder;

static void copy_cells(const Fragment *fragment, uint64_t (*registers)[WARP_LANES], Bits *matrix,
                       bool gathers) {
    unsigned bits = fragment->element->bits;
    uint64_t ones = UINT64_MAX >> (64 - bits);
    Cell size = matrix->size = fragment->size;
    unsigned starts[WARP_LANES];
    for (unsigned lane = 0; lane < WARP_LANES; lane++) {
        Cell cell = fragment_cell(fragment, lane, 0);
        starts[lane] = cell.row * size.column + cell.column;
    }
    for (unsigned index = 0; index < size.row * size.column / WARP_LANES; index++) {
        Cell cell = fragment_cell(fragment, 0, index);
        uint64_t *cells = &matrix->cells[cell.row * size.column + cell.column];
        uint64_t *row = registers[index / fragment->per_register];
        unsigned shift = index % fragment->per_register * bits;
        for (unsigned lane = 0; lane < WARP_LANES; lane++) {
            if (gathers) {
                cells[starts[lane]] = row[lane] >> shift & ones;
            } else {
                row[lane] = (shift > 0 ? row[lane] : 0) | (cells[starts[lane]] & ones) << shift;
            }
        }
    }
}

static int64_t integer_of(const Product *product, Matrix matrix, uint64_t bits) {
    const Element *element = product->fragments[matrix].element;
    unsigned spare = element->is_signed ? 64 - element->bits : 0;
    return (int64_t)(bits << spare) >> spare;
}

// The cell of d, where each product is exact or is added by itself.
static uint64_t add_in_turn(const Product *product, const Bits *a, const Bits *b, Cell cell,
                            uint64_t c) {
    const uint64_t *row = &a->cells[(size_t)cell.row * a->size.column];
    const uint64_t *column = &b->cells[cell.column];
    if (product->fragments[MATRIX_D].element->exponent_bits > 0) {
        double sum = f64_from_bits(c);
        for (size_t k = 0; k < a->size.column; k++) {
            sum = fma(f64_from_bits(row[k]), f64_from_bits(column[k * b->size.column]), sum);
        }
        return f64_bits(sum);
    }
    int64_t sum = integer_of(product, MATRIX_C, c);
    for (size_t k = 0; k < a->size.column; k++) {
        int64_t x = integer_of(product, MATRIX_A, row[k]);
        int64_t y = integer_of(product, MATRIX_B, column[k * b->size.column]);
        sum += product->counts_differences ? x ^ y : x * y;
    }
    if (product->saturates) {
        sum = sum > INT32_MAX ? INT32_MAX : sum < INT32_MIN ? INT32_MIN : sum;
    }
    return (uint64_t)sum;
}

static double power_of_two(int exponent) {
    return f64_from_bits((uint64_t)(exponent + 1023) << 52);
}

static void read_reals(const Element *element, const uint64_t *cells, unsigned count,
                       Reals *reals) {
    unsigned sign_bit = element->bits - 1;
    unsigned fraction_bits = sign_bit - element->exponent_bits;
    uint32_t highest = (1U << element->exponent_bits) - 1;
    uint32_t kept = (1U << fraction_bits) - (1U << element->ignored_bits);
    for (unsigned i = 0; i < count; i++) {
        uint32_t field = (uint32_t)(cells[i] >> fraction_bits) & highest;
        uint32_t fraction = (uint32_t)cells[i] & kept;
        int exponent = (int)(field > 0 ? field : 1) - (int)(highest / 2);
        int significand = (int)(fraction | (uint32_t)(field > 0) << fraction_bits);
        uint64_t bits = f64_bits(significand * power_of_two(exponent - (int)fraction_bits));
        bits |= -(uint64_t)(field == highest) & f64_bits(INFINITY); // a NaN keeps its fraction
        reals->values[i] = f64_from_bits(bits | cells[i] >> sign_bit << 63);
        reals->exponents[i] = significand == 0 ? NO_EXPONENT : exponent;
    }
}

// A half is rounded to the nearest, and a float toward zero. No zero keeps its sign.
static uint64_t write_real(const Element *element, double value) {
    if (element->bits == 16) {
        uint64_t bits = real_write(TYPE_F16, value, &(Mode){0});
        return bits == 0x8000 ? 0 : bits;
    }
    float nearest = (float)value;
    uint32_t bits = f32_result(nearest) - (fabsf(nearest) > fabs(value) && fabs(value) < 0x1p128);
    return bits == 0x80000000 ? 0 : bits;
}

// trunc() for numbers below 2^52, in a form that vectorises.
ALWAYS_INLINE double cut_off(double value) {
    double nearest = fabs(value) + 0x1p52 - 0x1p52;
    uint64_t rounded_up = -(f64_bits(fabs(value) - nearest) >> 63);
    return copysign(nearest - f64_from_bits(rounded_up & f64_bits(1)), value);
}

// Adds one batch of products to a row of sums.
static void add_batch(const Adder *adder, const Reals *a, size_t first_of_a, const Reals *b,
                      size_t first_of_b, Cell size, Reals *sums) {
    int *tops = sums->exponents;
    double scales[MAX_FRAGMENT_SIDE];
    for (size_t k = 0; k < size.row; k++) {
        int exponent = a->exponents[first_of_a + k];
        const int *exponents = &b->exponents[first_of_b + k * size.column];
        for (unsigned n = 0; n < size.column; n++) {
            tops[n] = exponent + exponents[n] > tops[n] ? exponent + exponents[n] : tops[n];
        }
    }
    for (unsigned n = 0; n < size.column; n++) {
        int top = tops[n] > adder->least_exponent ? tops[n] : adder->least_exponent;
        scales[n] = power_of_two(adder->kept_bits - top);
        sums->values[n] = cut_off(sums->values[n] * scales[n]);
    }
    for (size_t k = 0; k < size.row; k++) {
        double value = a->values[first_of_a + k];
        const double *values = &b->values[first_of_b + k * size.column];
        for (unsigned n = 0; n < size.column; n++) {
            sums->values[n] += cut_off(value * values[n] * scales[n]);
        }
    }
    for (unsigned n = 0; n < size.column; n++) {
        sums->values[n] /= scales[n];
    }
}

// Leaves d in the place of c.
static void add_in_batches(const Product *product, int target, Bits *matrices) {
    const Fragment *fragments = product->fragments;
    const Adder adder = target >= 90 ? (Adder){256, 25, -133} : (Adder){128, 24, -132};
    Cell size = fragments[MATRIX_B].size;
    unsigned rows = fragments[MATRIX_A].size.row;
    unsigned batch = adder.batch_bits / fragments[MATRIX_A].element->bits;
    batch = batch < size.row ? batch : size.row;
    batch = product->of_wmma && fragments[MATRIX_A].element->bits == 32 ? WMMA_TF32_BATCH : batch;
    Reals a = {0};
    Reals b = {0};
    Reals sums = {0};
    read_reals(fragments[MATRIX_A].element, matrices[MATRIX_A].cells, rows * size.row, &a);
    read_reals(fragments[MATRIX_B].element, matrices[MATRIX_B].cells, size.row * size.column, &b);
    for (size_t row = 0; row < rows; row++) {
        uint64_t *cells = &matrices[MATRIX_C].cells[row * size.column];
        for (size_t k = 0; k < size.row; k += batch) {
            read_reals(fragments[k == 0 ? MATRIX_C : MATRIX_D].element, cells, size.column, &sums);
            add_batch(&adder, &a, row * size.row + k, &b, k * size.column,
                      (Cell){batch, size.column}, &sums);
            for (unsigned n = 0; n < size.column; n++) {
                cells[n] = write_real(fragments[MATRIX_D].element, sums.values[n]);
            }
        }
    }
}

void FOR_CPU(tensor_multiply)(const Product *product, int target, Staging *staging) {
    Bits matrices[MATRIX_COUNT];
    for (size_t matrix = MATRIX_A; matrix < MATRIX_COUNT; matrix++) {
        copy_cells(&product->fragments[matrix], &staging->rows[matrix * MAX_FRAGMENT_REGISTERS],
                   &matrices[matrix], true);
    }
    Bits *sums = &matrices[MATRIX_C];
    const Element *element = product->fragments[MATRIX_A].element;
    if (element->exponent_bits > 0 && element->bits < 64) {
        add_in_batches(product, target, matrices);
    } else {
        for (unsigned i = 0; i < sums->size.row * sums->size.column; i++) {
            Cell cell = {i / sums->size.column, i % sums->size.column};
            sums->cells[i] = add_in_turn(product, &matrices[MATRIX_A], &matrices[MATRIX_B], cell,
                                         sums->cells[i]);
        }
    }
    copy_cells(&product->fragments[MATRIX_D], staging->rows, sums, false);
}
