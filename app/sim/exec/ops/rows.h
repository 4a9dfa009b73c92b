// Handlers that work on whole rows. Each computes all 32 lanes in a loop that the compiler turns
// into vector code, and keeps the lanes that are active.
#pragma once

#include "sim/exec/table.h"
#include "sim/exec/vector.h"

// Whether all 32 lanes of a result may be written.
ALWAYS_INLINE bool result_is_direct(const Warp *warp, Slot slot, Mask lanes) {
    return LIKELY(lanes == warp->whole) || slot.bank != BANK_FRAME;
}

// Takes some lanes of a result from the spare row at the start of scratch.
static NEVER_INLINE __attribute__((unused)) void result_blend(const Warp *warp, Slot slot,
                                                              Mask lanes) {
    if (slot.bytes == 4) {
        const uint32_t *fresh = (const void *)warp->banks[BANK_SCRATCH];
        uint32_t *row = slot_row(warp, slot);
        ALL (lane) {
            row[lane] = choose32(lanes, lane, fresh[lane], row[lane]);
        }
    } else {
        const uint64_t *fresh = (const void *)warp->banks[BANK_SCRATCH];
        uint64_t *row = slot_row(warp, slot);
        ALL (lane) {
            row[lane] = choose64(lanes, lane, fresh[lane], row[lane]);
        }
    }
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types

// Only for SET_RESULT, which gives it a block of its own.
#define SET_ROW(Out, row, lane, expression)                                                        \
    Out *result = (row);                                                                           \
    ALL (lane) {                                                                                   \
        result[lane] = (Out)(expression);                                                          \
    }

// Sets every lane of an op's result, of the given C type, to an expression of `lane`.
#define SET_RESULT(Out, slot, lane, expression)                                                    \
    do {                                                                                           \
        if (result_is_direct(warp, slot, lanes)) {                                                 \
            SET_ROW(Out, slot_row(warp, slot), lane, expression)                                   \
        } else {                                                                                   \
            SET_ROW(Out, (void *)warp->banks[BANK_SCRATCH], lane, expression)                      \
            result_blend(warp, slot, lanes);                                                       \
        }                                                                                          \
    } while (0)

// Each defines a handler from an expression of a[lane], b[lane] and c[lane].
#define UNARY(name, Out, In, expression)                                                           \
    static void name(Warp *warp, const Op *op, Mask lanes) {                                       \
        const In *a = slot_row(warp, op->in[0]);                                                   \
        SET_RESULT(Out, op->out[0], lane, expression);                                             \
    }

#define BINARY(name, Out, A, B, expression)                                                        \
    static void name(Warp *warp, const Op *op, Mask lanes) {                                       \
        const A *a = slot_row(warp, op->in[0]);                                                    \
        const B *b = slot_row(warp, op->in[1]);                                                    \
        SET_RESULT(Out, op->out[0], lane, expression);                                             \
    }

#define TERNARY(name, Out, In, expression)                                                         \
    static void name(Warp *warp, const Op *op, Mask lanes) {                                       \
        const In *a = slot_row(warp, op->in[0]);                                                   \
        const In *b = slot_row(warp, op->in[1]);                                                   \
        const Out *c = slot_row(warp, op->in[2]);                                                  \
        SET_RESULT(Out, op->out[0], lane, expression);                                             \
    }

// NOLINTEND(bugprone-macro-parentheses)

// An integer of up to 32 bits, as type_extend gives it, in a form that vectorises.
typedef struct {
    uint32_t mask, sign;
} Extension;

ALWAYS_INLINE Extension extension_of(Type type) {
    uint32_t top = 1U << (type_bits(type) - 1);
    return (Extension){top | (top - 1), type_in(type, SIGNED) ? top : 0};
}

ALWAYS_INLINE uint32_t extended(Extension extension, uint32_t bits) {
    return ((bits & extension.mask) ^ extension.sign) - extension.sign;
}

// In vectors of the CPU's own width, where memcpy would use narrower ones.
ALWAYS_INLINE void lanes_copy(void *to, const void *from, unsigned bytes) {
    typedef unsigned char Piece __attribute__((vector_size(32), aligned(1)));
    for (unsigned i = 0; i < bytes / sizeof(Piece); i++) {
        ((Piece *)to)[i] = ((const Piece *)from)[i];
    }
}

ALWAYS_INLINE void result_broadcast(const Warp *warp, Slot slot, Mask lanes, uint64_t value) {
    if (slot.bytes == 4) {
        SET_RESULT(uint32_t, slot, lane, value);
    } else {
        SET_RESULT(uint64_t, slot, lane, value);
    }
}
