// Loads and stores.

#include "sim/exec/ops/rows.h"
#include "sim/observe/events.h"

enum {
    PREFETCH_BYTES = 1024 // the next few warps will most likely want what follows
};

ALWAYS_INLINE uint64_t read_bytes(const unsigned char *from, unsigned bytes) {
    uint64_t value = 0;
    memcpy(&value, from, bytes);
    return value;
}

// Local memory is kept a word at a time, so a value of 8 bytes is in two places.
static uint64_t read_local(const Warp *warp, unsigned lane, uint32_t offset, unsigned bytes) {
    const unsigned char *low = local_byte(warp, lane, offset);
    return bytes == 8   ? read_bytes(low, 4) | read_bytes(low + ROW_BYTES, 4) << 32
           : bytes == 4 ? read_bytes(low, 4)
           : bytes == 2 ? read_bytes(low, 2)
                        : *low;
}

static void write_local(const Warp *warp, unsigned lane, uint32_t offset, unsigned bytes,
                        uint64_t value) {
    unsigned char *low = local_byte(warp, lane, offset);
    if (bytes == 8) {
        memcpy(low + ROW_BYTES, &(uint32_t){(uint32_t)(value >> 32)}, 4);
    }
    if (bytes >= 4) {
        memcpy(low, &value, 4);
    } else {
        memcpy(low, &value, bytes);
    }
}

// All lanes read the same place in their own local memory.
static void load_local_row(const Warp *warp, const Op *op, Slot slot, Mask lanes, uint32_t offset) {
    unsigned bytes = type_facts[op->mode.type].bytes;
    const uint32_t *row = (const uint32_t *)local_byte(warp, 0, offset & ~3U);
    if (bytes == 8) {
        SET_RESULT(uint64_t, slot, lane, row[lane] | (uint64_t)row[WARP_LANES + lane] << 32);
    } else if (bytes == slot.bytes) {
        SET_RESULT(uint32_t, slot, lane, row[lane]);
    } else {
        EACH_LANE (lane, lanes) {
            slot_set(warp, slot, lane,
                     type_extend(op->mode.type, read_local(warp, lane, offset, bytes)));
        }
    }
}

static void store_local_row(const Warp *warp, const Op *op, Slot slot, Mask lanes,
                            uint32_t offset) {
    unsigned bytes = type_facts[op->mode.type].bytes;
    uint32_t *row = (uint32_t *)local_byte(warp, 0, offset & ~3U);
    if (bytes == 8) {
        const uint64_t *values = slot_row(warp, slot);
        ALL (lane) {
            row[lane] = choose32(lanes, lane, (uint32_t)values[lane], row[lane]);
            row[WARP_LANES + lane] =
                choose32(lanes, lane, (uint32_t)(values[lane] >> 32), row[WARP_LANES + lane]);
        }
    } else if (bytes == slot.bytes) {
        const uint32_t *values = slot_row(warp, slot);
        ALL (lane) {
            row[lane] = choose32(lanes, lane, values[lane], row[lane]);
        }
    } else {
        EACH_LANE (lane, lanes) {
            write_local(warp, lane, offset, bytes, slot_get(warp, slot, lane));
        }
    }
}

// `alone` says that the op has no other lanes, so the whole row may be written.
static void load_local(const Warp *warp, const Op *op, const Access *access, unsigned element,
                       bool alone) {
    unsigned bytes = type_facts[op->mode.type].bytes;
    uint32_t start = access->region.position + access->first + element * bytes;
    if (access->pattern == PATTERN_UNIFORM && alone) {
        load_local_row(warp, op, op->out[element], access->lanes, start);
        return;
    }
    EACH_LANE (lane, access->lanes) {
        uint64_t value = read_local(warp, lane, start + (uint32_t)access->distances[lane], bytes);
        slot_set(warp, op->out[element], lane, type_extend(op->mode.type, value));
    }
}

static void store_local(const Warp *warp, const Op *op, const Access *access, unsigned element) {
    unsigned bytes = type_facts[op->mode.type].bytes;
    uint32_t start = access->region.position + access->first + element * bytes;
    Slot slot = op->in[1 + element];
    if (access->pattern == PATTERN_UNIFORM) {
        store_local_row(warp, op, slot, access->lanes, start);
        return;
    }
    EACH_LANE (lane, access->lanes) {
        write_local(warp, lane, start + (uint32_t)access->distances[lane], bytes,
                    slot_get(warp, slot, lane));
    }
}

// One group's lanes, or a whole warp's, all read the same value.
ALWAYS_INLINE void spread_value(void *row, const unsigned char *from, unsigned lanes,
                                unsigned bytes) {
    typedef uint32_t Words __attribute__((vector_size(32)));
    typedef uint64_t Longs __attribute__((vector_size(32)));
    uint64_t value = read_bytes(from, bytes);
    Words piece = bytes == 4 ? (Words){0} + (uint32_t)value : (Words)((Longs){0} + value);
    for (unsigned i = 0; i < (size_t)lanes * bytes / sizeof piece; i++) {
        ((Words *)row)[i] = piece;
    }
}

ALWAYS_INLINE void prefetch_after(const unsigned char *row) {
    __builtin_prefetch(row + PREFETCH_BYTES);
    __builtin_prefetch(row + PREFETCH_BYTES + ROW_BYTES / 2);
}

// A whole warp's lanes, into a register of their own width. One element of a vector is not `dense`.
ALWAYS_INLINE void load_row(unsigned char *row, const unsigned char *base, const Access *access,
                            unsigned bytes, bool dense) {
    if (access->pattern == PATTERN_CONTIGUOUS && dense) {
        prefetch_after(base);
        lanes_copy(row, base, WARP_LANES * bytes);
    } else if (access->pattern == PATTERN_CONTIGUOUS_GROUPS && dense) {
        for (size_t lane = 0; lane < WARP_LANES; lane += GROUP_LANES) {
            lanes_copy(row + lane * bytes, base + access->distances[lane], GROUP_LANES * bytes);
        }
    } else if (access->pattern == PATTERN_UNIFORM) {
        spread_value(row, base, WARP_LANES, bytes);
    } else if (access->pattern == PATTERN_UNIFORM_GROUPS) {
        for (size_t lane = 0; lane < WARP_LANES; lane += GROUP_LANES) {
            spread_value(row + lane * bytes, base + access->distances[lane], GROUP_LANES, bytes);
        }
    } else {
        for (size_t lane = 0; lane < WARP_LANES; lane++) {
            memcpy(row + lane * bytes, base + access->distances[lane], bytes);
        }
    }
}

// Some lanes, likewise.
ALWAYS_INLINE void load_lanes(unsigned char *row, const unsigned char *base, const Access *access,
                              unsigned bytes, bool dense) {
    if (access->lanes == ALL_LANES) {
        load_row(row, base, access, bytes, dense);
    } else if (access->unbroken && dense && access->lane_count > 2) {
        memcpy(row + (size_t)first_lane(access->lanes) * bytes, base,
               (size_t)access->lane_count * bytes);
    } else {
        EACH_LANE (lane, access->lanes) {
            memcpy(row + (size_t)lane * bytes, base + access->distances[lane], bytes);
        }
    }
}

// A whole warp's values of one or two bytes, into a 32-bit register.
ALWAYS_INLINE void load_narrow_row(uint32_t *row, const unsigned char *base, const Access *access,
                                   unsigned bytes, Extension extension) {
    if (access->pattern == PATTERN_CONTIGUOUS && access->bytes == bytes) {
        ALL (lane) {
            row[lane] = bytes == 1 ? base[lane] : ((const uint16_t *)base)[lane];
        }
    } else {
        for (size_t lane = 0; lane < WARP_LANES; lane++) {
            row[lane] = (uint32_t)read_bytes(base + access->distances[lane], bytes);
        }
    }
    ALL (lane) {
        row[lane] = extended(extension, row[lane]);
    }
}

// One element of the vector that each lane loads.
ALWAYS_INLINE void load_element(const Warp *warp, const Op *op, const Access *access,
                                unsigned element, unsigned bytes) {
    Slot slot = op->out[element];
    const unsigned char *base = access->region.storage + access->first + (size_t)element * bytes;
    if (bytes >= 4 && bytes == slot.bytes) {
        load_lanes(slot_row(warp, slot), base, access, bytes, access->bytes == bytes);
    } else if (bytes < 4 && slot.bytes == 4 && access->lanes == ALL_LANES) {
        load_narrow_row(slot_row(warp, slot), base, access, bytes, extension_of(op->mode.type));
    } else {
        EACH_LANE (lane, access->lanes) {
            slot_set(warp, slot, lane,
                     type_extend(op->mode.type, read_bytes(base + access->distances[lane], bytes)));
        }
    }
}

// From a register that has `stride` bytes for each lane.
ALWAYS_INLINE void store_lanes(unsigned char *base, const unsigned char *row, const Access *access,
                               unsigned bytes, size_t stride, bool dense) {
    if (access->pattern == PATTERN_CONTIGUOUS && dense) {
        prefetch_after(base);
        lanes_copy(base, row, WARP_LANES * bytes);
    } else if (access->pattern == PATTERN_CONTIGUOUS_GROUPS && dense) {
        for (size_t lane = WARP_LANES; lane > 0;) {
            lane -= GROUP_LANES;
            lanes_copy(base + access->distances[lane], row + lane * bytes, GROUP_LANES * bytes);
        }
    } else if (access->unbroken && dense && access->lane_count > 2) {
        memcpy(base, row + (size_t)first_lane(access->lanes) * bytes,
               (size_t)access->lane_count * bytes);
    } else if (access->lanes == ALL_LANES) { // where lanes store to one address, the lowest wins
        for (size_t lane = WARP_LANES; lane-- > 0;) {
            memcpy(base + access->distances[lane], row + lane * stride, bytes);
        }
    } else {
        for (Mask left = access->lanes; left != 0; left ^= 1U << last_lane(left)) {
            size_t lane = last_lane(left);
            memcpy(base + access->distances[lane], row + lane * stride, bytes);
        }
    }
}

ALWAYS_INLINE void store_element(const Warp *warp, const Op *op, const Access *access,
                                 unsigned element, unsigned bytes) {
    Slot slot = op->in[1 + element];
    store_lanes(access->region.storage + access->first + (size_t)element * bytes,
                slot_row(warp, slot), access, bytes, slot.bytes,
                access->bytes == bytes && slot.bytes == bytes);
}

ALWAYS_INLINE void load(Warp *warp, const Op *op, Mask lanes, unsigned bytes, unsigned elements) {
    warp->polls += op_has(op, FLAG_POLLS);
    for (Mask left = lanes; left != 0;) {
        Access *access = access_resolve(warp, op, left, ACCESS_LOAD);
        observe_access(warp, op, access, ACCESS_LOAD, left == lanes);
        left &= ~access->lanes;
        for (unsigned element = 0; element < elements; element++) {
            if (access->region.space == SPACE_LOCAL) {
                load_local(warp, op, access, element, access->lanes == lanes);
            } else {
                load_element(warp, op, access, element, bytes);
            }
        }
    }
}

ALWAYS_INLINE void store(Warp *warp, const Op *op, Mask lanes, unsigned bytes, unsigned elements) {
    for (Mask left = lanes; left != 0;) {
        Access *access = access_resolve(warp, op, left, ACCESS_STORE);
        observe_access(warp, op, access, ACCESS_STORE, left == lanes);
        left &= ~access->lanes;
        for (unsigned element = 0; element < elements; element++) {
            if (access->region.space == SPACE_LOCAL) {
                store_local(warp, op, access, element);
            } else {
                store_element(warp, op, access, element, bytes);
            }
        }
    }
}

// The width is a constant in each copy of the code, as is the count in the commonest.
#define TRANSFERS(suffix, bytes, elements)                                                         \
    static NEVER_INLINE void load_##suffix(Warp *warp, const Op *op, Mask lanes) {                 \
        load(warp, op, lanes, bytes, elements);                                                    \
    }                                                                                              \
    static NEVER_INLINE void store_##suffix(Warp *warp, const Op *op, Mask lanes) {                \
        store(warp, op, lanes, bytes, elements);                                                   \
    }

TRANSFERS(word, 4, 1)
TRANSFERS(8, 1, op->mode.elements)
TRANSFERS(16, 2, op->mode.elements)
TRANSFERS(32, 4, op->mode.elements)
TRANSFERS(64, 8, op->mode.elements)

// The commonest access is of one value, as wide as its register, in a shape that is remembered.
// These do only that, and so need no registers saved. All else they leave to `otherwise`.
ALWAYS_INLINE void load_quickly(Warp *warp, const Op *op, Mask lanes, unsigned bytes,
                                Handler *otherwise) {
    Access *access = access_memo(warp, op, lanes);
    if (LIKELY(access->quiet && access_repeat(access, warp, op, lanes) &&
               observe_quiet_access(warp, op, access, ACCESS_LOAD))) {
        warp->polls += op_has(op, FLAG_POLLS);
        load_lanes(slot_row(warp, op->out[0]), access->region.storage + access->first, access,
                   bytes, true);
    } else {
        otherwise(warp, op, lanes);
    }
}

ALWAYS_INLINE void store_quickly(Warp *warp, const Op *op, Mask lanes, unsigned bytes,
                                 Handler *otherwise) {
    Access *access = access_memo(warp, op, lanes);
    if (LIKELY(access->quiet && access_repeat(access, warp, op, lanes) &&
               observe_quiet_access(warp, op, access, ACCESS_STORE))) {
        store_lanes(access->region.storage + access->first, slot_row(warp, op->in[1]), access,
                    bytes, bytes, true);
    } else {
        otherwise(warp, op, lanes);
    }
}

#define QUICK_TRANSFERS(suffix, bytes)                                                             \
    static void load_one_##suffix(Warp *warp, const Op *op, Mask lanes) {                          \
        load_quickly(warp, op, lanes, bytes, load_##suffix);                                       \
    }                                                                                              \
    static void store_one_##suffix(Warp *warp, const Op *op, Mask lanes) {                         \
        store_quickly(warp, op, lanes, bytes, store_##suffix);                                     \
    }

QUICK_TRANSFERS(word, 4)
QUICK_TRANSFERS(64, 8)

static void load_kernel_parameter(Warp *warp, const Op *op, Mask lanes) {
    unsigned bytes = type_facts[op->mode.type].bytes;
    const unsigned char *from = warp->worker->grid->arguments + op->offset;
    for (size_t element = 0; element < op->mode.elements; element++) {
        uint64_t value = read_bytes(from + element * bytes, 8); // the arguments are padded for this
        result_broadcast(warp, op->out[element], lanes, type_extend(op->mode.type, value));
    }
}

static void load_call_parameter(Warp *warp, const Op *op, Mask lanes) {
    uint32_t start = warp->frame->local_start + (uint32_t)op->offset;
    for (uint32_t element = 0; element < op->mode.elements; element++) {
        load_local_row(warp, op, op->out[element], lanes,
                       start + element * type_facts[op->mode.type].bytes);
    }
}

static void store_call_parameter(Warp *warp, const Op *op, Mask lanes) {
    uint32_t start = warp->frame->local_start + (uint32_t)op->offset;
    for (uint32_t element = 0; element < op->mode.elements; element++) {
        store_local_row(warp, op, op->in[element], lanes,
                        start + element * type_facts[op->mode.type].bytes);
    }
}

#define VECTOR_OPTIONS ACCESS_OPTIONS "v2 v4"

enum {
    BYTES_1 = B8 | U8 | S8,
    BYTES_2 = B16 | I16 | F16 | BF16,
    BYTES_4 = ANY_32 | F16X2 | BF16X2,
};

const Operation FOR_CPU(transfer_family)[] = {
    {"ld", ANY_DATA, "vk", load_kernel_parameter, .options = VECTOR_OPTIONS},
    {"ld", ANY_DATA, "vn", load_call_parameter, VECTOR_OPTIONS, .traits = TRAIT_LOAD},
    {"ld", BYTES_4, "dm", load_one_word, ACCESS_OPTIONS, .traits = TRAIT_LOAD},
    {"ld", ANY_64, "dm", load_one_64, ACCESS_OPTIONS, .traits = TRAIT_LOAD},
    {"ld", BYTES_1, "vm", load_8, VECTOR_OPTIONS, .traits = TRAIT_LOAD},
    {"ld", BYTES_2, "vm", load_16, VECTOR_OPTIONS, .traits = TRAIT_LOAD},
    {"ld", BYTES_4, "vm", load_32, VECTOR_OPTIONS, .traits = TRAIT_LOAD},
    {"ld", ANY_64, "vm", load_64, VECTOR_OPTIONS, .traits = TRAIT_LOAD},
    {"ldu", BYTES_4, "vm", load_32, VECTOR_OPTIONS, .traits = TRAIT_LOAD},
    {"ldu", ANY_64, "vm", load_64, VECTOR_OPTIONS, .traits = TRAIT_LOAD},
    {"st", ANY_DATA, "nw", store_call_parameter, .options = VECTOR_OPTIONS},
    {"st", BYTES_4, "ma", store_one_word, ACCESS_OPTIONS, .traits = TRAIT_STORE},
    {"st", ANY_64, "ma", store_one_64, ACCESS_OPTIONS, .traits = TRAIT_STORE},
    {"st", BYTES_1, "mw", store_8, VECTOR_OPTIONS, .traits = TRAIT_STORE},
    {"st", BYTES_2, "mw", store_16, VECTOR_OPTIONS, .traits = TRAIT_STORE},
    {"st", BYTES_4, "mw", store_32, VECTOR_OPTIONS, .traits = TRAIT_STORE},
    {"st", ANY_64, "mw", store_64, VECTOR_OPTIONS, .traits = TRAIT_STORE},
    {0},
};
