// Atomics and fences. A row's lane function gives the new value, from the old one and the inputs.

#include "sim/exec/real.h"
#include "sim/exec/table.h"
#include "sim/observe/events.h"
#include "sim/ptx/mbarrier.h"

ALWAYS_INLINE uint64_t fetch(const void *place, unsigned bytes) {
    return bytes == 4   ? __atomic_load_n((const uint32_t *)place, __ATOMIC_RELAXED)
           : bytes == 8 ? __atomic_load_n((const uint64_t *)place, __ATOMIC_RELAXED)
                        : __atomic_load_n((const uint16_t *)place, __ATOMIC_RELAXED);
}

ALWAYS_INLINE bool replace(void *place, unsigned bytes, uint64_t old, uint64_t new,
                           bool contended) {
    if (!contended) {
        memcpy(place, &new, bytes);
        return true;
    }
    return bytes == 4
               ? __sync_bool_compare_and_swap((uint32_t *)place, (uint32_t)old, (uint32_t) new)
           : bytes == 8
               ? __sync_bool_compare_and_swap((uint64_t *)place, old, new)
               : __sync_bool_compare_and_swap((uint16_t *)place, (uint16_t)old, (uint16_t) new);
}

// Lanes take their turns from the lowest up. Those that share one address take them together.
ALWAYS_INLINE void update_lanes(Warp *warp, const Op *op, const Access *access, unsigned bytes) {
    bool contended = access->region.space == SPACE_GLOBAL && !warp->worker->grid->ordered;
    for (Mask left = access->lanes, group = 0; left != 0; left &= ~group) {
        group = access->pattern == PATTERN_UNIFORM ? left : left & (0 - left);
        void *place = access->region.storage + access->first + access->distances[first_lane(left)];
        uint64_t olds[WARP_LANES];
        uint64_t first;
        uint64_t value;
        do {
            value = first = fetch(place, bytes);
            EACH_LANE (lane, group) {
                olds[lane] = value;
                uint64_t in[] = {value, slot_get(warp, op->in[1], lane),
                                 op->input_count > 2 ? slot_get(warp, op->in[2], lane) : 0};
                value = op->operation->each(op, in) & UINT64_MAX >> (64 - 8 * bytes);
            }
        } while (value != first && !replace(place, bytes, first, value, contended));
        EACH_LANE (lane, op_has(op, FLAG_RESULT_USED) ? group : 0) {
            slot_set(warp, op->out[0], lane, olds[lane]);
        }
    }
}

// The commonest atomic of all: counting, with no use for the old value.
static void add_words(const Warp *warp, const Op *op, const Access *access) {
    const uint32_t *amounts = slot_row(warp, op->in[1]);
    unsigned char *base = access->region.storage + access->first;
    bool contended = access->region.space == SPACE_GLOBAL && !warp->worker->grid->ordered;
    uint32_t sum = 0;
    EACH_LANE (lane, access->lanes) {
        sum += amounts[lane];
        uint32_t *place = (uint32_t *)(base + access->distances[lane]);
        if (access->pattern == PATTERN_UNIFORM && lane != last_lane(access->lanes)) {
            continue;
        }
        if (contended) {
            __atomic_fetch_add(place, sum, __ATOMIC_RELAXED);
        } else {
            *place += sum;
        }
        sum = 0;
    }
}

// An exchange or a comparison of 128 bits. No other thread of the host runs such a kernel.
static void exchange_wide(const Warp *warp, const Op *op, const Access *access) {
    EACH_LANE (lane, access->lanes) {
        uint64_t *place =
            (uint64_t *)(access->region.storage + access->first + access->distances[lane]);
        bool takes = op->input_count == 3 || (place[0] == slot_get(warp, op->in[1], lane) &&
                                              place[1] == slot_get(warp, op->in[2], lane));
        for (int half = 0; half < 2; half++) {
            uint64_t given = slot_get(warp, op->in[op->input_count - 2 + half], lane);
            slot_set(warp, op->out[half], lane, place[half]);
            place[half] = takes ? given : place[half];
        }
    }
}

static LaneFunction add;

static void update(Warp *warp, const Op *op, Mask lanes) {
    warp->polls += op_has(op, FLAG_RESULT_USED);
    for (Mask left = lanes; left != 0;) {
        Access *access = access_resolve(warp, op, left, ACCESS_ATOMIC);
        observe_access(warp, op, access, ACCESS_ATOMIC, left == lanes);
        left &= ~access->lanes;
        if (access->bytes == 4 && op->operation->each == add && !op_has(op, FLAG_RESULT_USED)) {
            add_words(warp, op, access);
        } else if (access->bytes == 4) {
            update_lanes(warp, op, access, 4);
        } else if (access->bytes == 8) {
            update_lanes(warp, op, access, 8);
        } else if (access->bytes == 16) {
            exchange_wide(warp, op, access);
        } else {
            update_lanes(warp, op, access, 2);
        }
    }
}

#define UPDATE(name, expression)                                                                   \
    static uint64_t name(const Op *op, const uint64_t *in) {                                       \
        uint64_t old = type_extend(op->mode.type, in[0]);                                          \
        uint64_t given = type_extend(op->mode.type, in[1]);                                        \
        (void)old;                                                                                 \
        return expression;                                                                         \
    }

static bool below(const Op *op, uint64_t a, uint64_t b) {
    return type_in(op->mode.type, SIGNED) ? (int64_t)a < (int64_t)b : a < b;
}

UPDATE(add, old + given)
UPDATE(least, below(op, old, given) ? old : given)
UPDATE(greatest, below(op, old, given) ? given : old)
UPDATE(increment, old >= given ? 0 : old + 1)
UPDATE(decrement, old == 0 || old > given ? given : old - 1)
UPDATE(and_bits, (old & given))
UPDATE(or_bits, old | given)
UPDATE(xor_bits, old ^ given)
UPDATE(exchange, given)
UPDATE(compare_and_swap, old == given ? in[2] : old)

static uint64_t count_in(uint64_t barrier, unsigned shift) {
    return barrier >> shift & ((1U << MBARRIER_COUNT_BITS) - 1);
}

static uint64_t arrive(const Op *op, const uint64_t *in) {
    (void)op;
    uint64_t pending = count_in(in[0] - in[1], MBARRIER_PENDING_SHIFT);
    uint64_t expected =
        count_in(in[0], MBARRIER_EXPECTED_SHIFT) - count_in(in[1], MBARRIER_EXPECTED_SHIFT);
    uint64_t bytes = count_in((in[0] >> MBARRIER_BYTES_SHIFT) + (in[1] >> MBARRIER_BYTES_SHIFT), 0);
    bool complete = pending == 0 && bytes == 0;
    return ((in[0] >> MBARRIER_PHASE_SHIFT) + complete) << MBARRIER_PHASE_SHIFT |
           bytes << MBARRIER_BYTES_SHIFT | count_in(expected, 0) << MBARRIER_EXPECTED_SHIFT |
           count_in(complete ? expected : pending, 0);
}

// Single precision flushes subnormals in global memory, and keeps them in shared.
static uint64_t update_real(const Op *op, const uint64_t *in, double (*combine)(double, double)) {
    Type type = op->mode.type;
    Mode mode = {.flags = type == TYPE_F32 && op->mode.space != SPACE_SHARED ? FLAG_FTZ : 0};
    uint64_t result = 0;
    for (unsigned shift = 0; shift <= (type_in(type, F16X2 | BF16X2) ? 16 : 0); shift += 16) {
        double value = combine(real_read(type, in[0] >> shift, mode.flags),
                               real_read(type, in[1] >> shift, mode.flags));
        result |= real_write(type, value, &mode) << shift;
    }
    return result;
}

#define UPDATE_REAL(name, expression)                                                              \
    static double name##_value(double old, double given) {                                         \
        return expression;                                                                         \
    }                                                                                              \
    static uint64_t name(const Op *op, const uint64_t *in) {                                       \
        return update_real(op, in, name##_value);                                                  \
    }

UPDATE_REAL(add_real, old + given)
UPDATE_REAL(least_real, real_extreme(old, given, true))
UPDATE_REAL(greatest_real, real_extreme(old, given, false))

static void fence(Warp *warp, const Op *op, Mask lanes) {
    (void)op, (void)lanes;
    observe_fence(warp);
}

#define ATOMIC(function, more_traits)                                                              \
    update, ACCESS_OPTIONS "noftz", TRAIT_LOAD | TRAIT_STORE | (more_traits), .each = (function)

const Operation FOR_CPU(atomic_family)[] = {
    {"atom.add", I32 | I64, "dma", ATOMIC(add, TRAIT_COUNTS)},
    {"atom.add", FLOATS | HALVES, "dma", ATOMIC(add_real, TRAIT_COUNTS | TRAIT_ORDERED)},
    {"atom.min", I32 | I64, "dma", ATOMIC(least, 0)},
    {"atom.max", I32 | I64, "dma", ATOMIC(greatest, 0)},
    {"atom.inc", U32, "dma", ATOMIC(increment, TRAIT_COUNTS)},
    {"atom.dec", U32, "dma", ATOMIC(decrement, TRAIT_COUNTS)},
    {"atom.and", B32 | B64, "dma", ATOMIC(and_bits, 0)},
    {"atom.or", B32 | B64, "dma", ATOMIC(or_bits, 0)},
    {"atom.xor", B32 | B64, "dma", ATOMIC(xor_bits, 0)},
    {"atom.exch", B32 | B64, "dma", ATOMIC(exchange, TRAIT_ORDERED)},
    {"atom.cas", B16 | B32 | B64, "dmaa", ATOMIC(compare_and_swap, TRAIT_ORDERED)},
    {"red.add", I32 | I64, "ma", ATOMIC(add, TRAIT_COUNTS)},
    {"red.add", FLOATS | HALVES, "ma", ATOMIC(add_real, TRAIT_COUNTS | TRAIT_ORDERED)},
    {"red.min", I32 | I64, "ma", ATOMIC(least, 0)},
    {"red.max", I32 | I64, "ma", ATOMIC(greatest, 0)},
    {"red.inc", U32, "ma", ATOMIC(increment, TRAIT_COUNTS)},
    {"red.dec", U32, "ma", ATOMIC(decrement, TRAIT_COUNTS)},
    {"red.and", B32 | B64, "ma", ATOMIC(and_bits, 0)},
    {"red.or", B32 | B64, "ma", ATOMIC(or_bits, 0)},
    {"red.xor", B32 | B64, "ma", ATOMIC(xor_bits, 0)},
    {"atom.min", HALVES, "dma", ATOMIC(least_real, 0)},
    {"atom.max", HALVES, "dma", ATOMIC(greatest_real, 0)},
    {"red.min", HALVES, "ma", ATOMIC(least_real, 0)},
    {"red.max", HALVES, "ma", ATOMIC(greatest_real, 0)},
    {"atom.exch", B64, "vmw", ATOMIC(exchange, TRAIT_ORDERED)},
    {"atom.cas", B64, "vmww", ATOMIC(compare_and_swap, TRAIT_ORDERED)},
    {"atom.$arrive", B64, "dma", ATOMIC(arrive, TRAIT_COUNTS | TRAIT_ORDERED)},
    // Blocks that may depend on one another run on one thread, where every write is seen at once.
    {"membar.cta", UNTYPED, "", .run = fence},
    {"membar", UNTYPED, "", fence, "gl sys", .traits = TRAIT_ORDERED},
    {"fence.cta", UNTYPED, "", fence, .options = "sc acq_rel acquire release"},
    {"fence", UNTYPED, "", fence, "sc acq_rel acquire release gpu sys", .traits = TRAIT_ORDERED},
    {"fence.proxy", UNTYPED, "", table_run_nothing, .options = "alias async global shared::*"},
    {"fence.mbarrier_init", UNTYPED, "", fence, .options = "release cluster"},
    {"prefetchu.L1", UNTYPED, "m", .run = table_run_nothing},
    {"prefetch", UNTYPED, "m", table_run_nothing, .options = "global local L1 L2 L2::*"},
    {0},
};
