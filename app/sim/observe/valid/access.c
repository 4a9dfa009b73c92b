// Undefined values on their way between memory and registers.

#include "sim/observe/valid/report.h"
#include "sim/observe/valid/valid.h"

enum {
    NEAR_BYTES = 1024, // lanes that lie within so many are looked at together first
    MIXED_WIDTHS = 1 | 2,
};

// An access, in the terms of its shadow.
typedef struct {
    Warp *warp;
    const Op *op;
    const Access *access;
    Shadow *shadow;
    uint64_t origin; // of the region
    unsigned bytes;  // of each element of the op
} Visit;

void valid_start_block(Block *block, const Grid *grid) {
    if (block->shadow != NULL) {
        shadow_reset(block->shadow);
    } else if (grid->shared_bytes > 0) {
        block->shadow = shadow_new(grid->shared_bytes, false);
    }
    int32_t allowance = doubt_allowance(block, grid);
    for (Warp *warp = block->warps; warp < block->warps + grid->warp_count; warp++) {
        warp->allowance = allowance;
        warp->overruns = 0;
        if (warp->doubts != NULL) {
            doubt_clear_all(warp);
        }
    }
}

void valid_free_block(Block *block, const Grid *grid) {
    shadow_free(block->shadow);
    for (uint32_t i = 0; i < grid->warp_count; i++) {
        doubt_clear_all(&block->warps[i]);
    }
}

static uint64_t origin_of(const Region *region) {
    return region->window != NULL ? region->address - region->window->allocation.address
                                  : region->position;
}

static uint64_t offset_of(const Visit *visit, unsigned lane, unsigned element) {
    return visit->origin + visit->access->first + (uint64_t)visit->access->distances[lane] +
           (uint64_t)element * visit->bytes;
}

// From the lowest byte that any lane reaches to the highest.
static uint64_t span_of(const Access *access) {
    return access->region.bytes - access->leeway;
}

static bool surely_sound(const Visit *visit) {
    const Access *access = visit->access;
    uint64_t start = visit->origin + access->first - (access->lowest - access->region.address);
    uint64_t end = start + span_of(access);
    shadow_advance(visit->shadow);
    return shadow_known_sound(visit->shadow, end) ||
           (end - start <= NEAR_BYTES &&
            shadow_find(visit->shadow, BYTES_UNSOUND, start, end) == end);
}

// Where an undefined byte came from: the lane's own read, or one whose value was stored there.
static Reading trace(const Warp *warp, const Op *op, unsigned lane, const Region *region,
                     uint64_t offset, unsigned bytes) {
    const Shadow *shadow = valid_shadow_of(warp, region);
    Mask copied = (Mask)shadow_bytes_in(shadow, 1U << BYTE_COPIED, offset, bytes);
    if (copied != 0) {
        return shadow_blamed(shadow, offset + first_lane(copied));
    }
    Reading reading = valid_reading(warp, op, lane);
    reading.window = region->window;
    reading.array = region->array;
    reading.offset = offset - (region->window != NULL ? 0 : region->position);
    reading.bytes = bytes;
    reading.in_struct = shadow_is_mixed(shadow);
    return reading;
}

static Doubt read_doubt(const Warp *warp, const Op *op, unsigned lane, const Region *region,
                        uint64_t offset, unsigned bytes) {
    const Shadow *shadow = valid_shadow_of(warp, region);
    Doubt doubt = {0};
    EACH_LANE (byte, (Mask)shadow_bytes_in(shadow, BYTES_UNDEFINED, offset, bytes)) {
        doubt.bits |= 0xFFULL << 8 * byte;
    }
    if (doubt.bits != 0) {
        doubt.reading = trace(warp, op, lane, region, offset, bytes);
    }
    return doubt;
}

static void load(const Visit *visit) {
    Warp *warp = visit->warp;
    const Access *access = visit->access;
    if (!doubt_spend(warp, 0)) {
        return;
    }
    Op part = *visit->op;
    for (unsigned element = 0; element < part.output_count; element++) {
        part.instruction = part.parts[0] != NULL ? part.parts[element] : part.instruction;
        EACH_LANE (lane, access->lanes) {
            uint64_t offset = offset_of(visit, lane, element);
            Doubt doubt =
                visit->shadow == NULL
                    ? doubt_get_local(warp, lane, (uint32_t)offset, visit->bytes)
                    : read_doubt(warp, &part, lane, &access->region, offset, visit->bytes);
            if (doubt.bits != 0) {
                warp->allowance--;
                doubt.bits = type_extend(part.mode.type, doubt.bits);
                doubt_set(warp, doubt_row(warp, part.out[element]), lane, &doubt);
            }
        }
    }
}

static void define(const Visit *visit) {
    const Access *access = visit->access;
    Shadow *shadow = visit->shadow;
    if ((atomic_load_explicit(&shadow->widths, memory_order_relaxed) & visit->bytes) == 0) {
        shadow->widths |= visit->bytes;
    }
    if (access->unbroken || access->pattern == PATTERN_UNIFORM) {
        shadow_set(shadow, visit->origin + access->first, span_of(access), BYTE_DEFINED);
    } else if (!surely_sound(visit)) {
        uint64_t start = visit->origin + access->first;
        uint64_t end = start;
        EACH_LANE (lane, access->lanes) {
            uint64_t offset = offset_of(visit, lane, 0);
            if (offset != end) {
                shadow_set(shadow, start, end - start, BYTE_DEFINED);
                start = offset;
            }
            end = offset + access->bytes;
        }
        shadow_set(shadow, start, end - start, BYTE_DEFINED);
    }
    shadow_advance(shadow);
}

// Whether all that the lane stores is undefined. If only a part is, that may be padding.
static bool stores_nothing_defined(const Visit *visit, unsigned lane) {
    uint64_t bits = doubt_all_bits(visit->bytes);
    for (unsigned element = 0; element < visit->op->mode.elements; element++) {
        Row row = doubt_row(visit->warp, visit->op->in[1 + element]);
        bits &= doubt_get(visit->warp, row, lane)->bits;
    }
    return bits == doubt_all_bits(visit->bytes);
}

// A byte of which some bits are defined, as in a bit field, counts as defined.
static void keep_copy(const Visit *visit, unsigned lane, uint64_t offset, const Doubt *doubt) {
    const Warp *warp = visit->warp;
    Shadow *shadow = visit->shadow;
    bool whole = !doubt->reading.in_struct && stores_nothing_defined(visit, lane);
    uint64_t rank = (uint64_t)!whole << 62 | (uint64_t)warp->worker->grid->plan->number << 31 |
                    (warp->block->number & INT32_MAX);
    unsigned step = whole && visit->bytes >= 4 ? 4 : 1;
    for (unsigned byte = 0; byte < visit->bytes; byte += step) {
        if ((doubt->bits >> 8 * byte & 0xFF) == 0xFF) {
            shadow_blame(shadow, offset + byte, &doubt->reading, rank);
            shadow_set(shadow, offset + byte, step, BYTE_COPIED);
        }
    }
    if (!whole) {
        shadow->widths |= MIXED_WIDTHS;
    }
}

// No copy back will show what the host is given in managed or pinned memory. So a value that cannot
// be padding is judged as it is stored.
static bool hands_over(const Visit *visit, const Doubt *doubt) {
    const Access *access = visit->access;
    MemoryKind kind = access->region.window->allocation.kind;
    bool dense = access->lane_count > 1 && access->unbroken;
    return (kind == MEMORY_MANAGED || kind == MEMORY_PINNED) && doubt->reading.window == NULL &&
           doubt->bits == doubt_all_bits(access->bytes) && access->bytes == visit->bytes &&
           (dense || type_in(visit->op->mode.type, FLOATS) || reading_is_shuffle(&doubt->reading));
}

static void store_doubt(const Visit *visit, unsigned lane, unsigned element, const Doubt *doubt) {
    uint64_t offset = offset_of(visit, lane, element);
    const Window *window = visit->access->region.window;
    const Reading *reading = &doubt->reading;
    if (window != NULL && reading->computed) {
        bool in_place = reading->window == window && reading->offset == offset;
        valid_report(visit->warp, visit->op, lane, reading,
                     in_place ? USE_ACCUMULATION : USE_RESULT);
        doubt_clear(visit->warp, doubt_row(visit->warp, visit->op->in[1 + element]), 1U << lane);
    } else if (visit->shadow != NULL) {
        keep_copy(visit, lane, offset, doubt);
    } else if (window != NULL && hands_over(visit, doubt)) {
        valid_report(visit->warp, visit->op, lane, reading, USE_HAND_OVER);
    }
}

static void store(const Visit *visit) {
    Warp *warp = visit->warp;
    const Op *op = visit->op;
    bool local = visit->access->region.space == SPACE_LOCAL;
    if (visit->shadow != NULL) {
        define(visit);
    }
    if (warp->doubts == NULL || op->input_count != 1 + op->mode.elements ||
        (op->operation->traits & TRAIT_STORE) == 0) {
        return; // its values are not simply its inputs
    }
    for (unsigned element = 0; element < op->mode.elements; element++) {
        Row row = doubt_row(warp, op->in[1 + element]);
        EACH_LANE (lane, visit->access->lanes & (local ? ALL_LANES : doubt_lanes(warp, row))) {
            Doubt doubt = *doubt_get(warp, row, lane);
            doubt.bits &= doubt_all_bits(visit->bytes);
            if (local) {
                doubt_set_local(warp, lane, (uint32_t)offset_of(visit, lane, element), visit->bytes,
                                &doubt);
            } else if (doubt.bits != 0) {
                store_doubt(visit, lane, element, &doubt);
            }
        }
    }
}

static bool is_relay(const Op *op) {
    return op->mode.type == TYPE_NONE && strcmp(op->operation->spelling, "cp.async.global") == 0;
}

// A cp.async loads and then stores, through no register. Its doubt has a bit for each byte.
static void relay(const Visit *visit, AccessKind kind) {
    Warp *warp = visit->warp;
    const Access *access = visit->access;
    if (kind == ACCESS_STORE) {
        define(visit);
    } else if (surely_sound(visit) || !doubt_spend(warp, access->lanes)) {
        return;
    }
    EACH_LANE (lane, access->lanes) {
        uint64_t offset = offset_of(visit, lane, 0);
        Doubt doubt = *doubt_get(warp, doubt_offers(), lane);
        if (kind == ACCESS_LOAD) {
            doubt.bits = shadow_bytes_in(visit->shadow, BYTES_UNDEFINED, offset, access->bytes);
            doubt.reading = trace(warp, visit->op, lane, &access->region, offset, access->bytes);
            doubt_set(warp, doubt_offers(), lane, &doubt);
            continue;
        }
        EACH_LANE (byte, (Mask)doubt.bits) {
            shadow_blame(visit->shadow, offset + byte, &doubt.reading, 0);
            shadow_set(visit->shadow, offset + byte, 1, BYTE_COPIED);
        }
        doubt_clear(warp, doubt_offers(), 1U << lane);
    }
}

// Cooperative groups keep flags in reserved shared memory, and clear their own bits by atomics.
static bool is_reserved(const Region *region) {
    return region->array != NULL && region->array->name != NULL &&
           strcmp(region->array->name, "block_tile_memory") == 0;
}

// A spoilt value stays a fault for every atomic, so that the count does not depend on which thread
// came first. A word that is partly defined may hold a smaller value that is updated through it.
static void update(const Visit *visit) {
    const Region *region = &visit->access->region;
    unsigned bytes = visit->bytes;
    EACH_LANE (lane, visit->access->lanes) {
        uint64_t offset = offset_of(visit, lane, 0);
        if (shadow_bytes_in(visit->shadow, 1U << BYTE_DEFINED, offset, bytes) != 0) {
            continue;
        }
        Reading reading = trace(visit->warp, visit->op, lane, region, offset, bytes);
        if (shadow_bytes_in(visit->shadow, 1U << BYTE_COPIED, offset, bytes) == 0) {
            shadow_set(visit->shadow, offset, bytes, BYTE_SPOILT);
        }
        valid_report(visit->warp, visit->op, lane, &reading, USE_UPDATE);
    }
}

void valid_examine(Warp *warp, const Op *op, const Access *access, AccessKind kind) {
    const Region *region = &access->region;
    const Visit visit = {warp,
                         op,
                         access,
                         valid_shadow_of(warp, region),
                         origin_of(region),
                         type_facts[op->mode.type].bytes};
    if (visit.shadow != NULL && is_reserved(region)) {
        shadow_set(visit.shadow, visit.origin, region->bytes, BYTE_DEFINED);
    } else if (visit.shadow != NULL && is_relay(op)) {
        relay(&visit, kind);
    } else if (kind == ACCESS_STORE) {
        store(&visit);
    } else if (visit.shadow == NULL ? region->space != SPACE_LOCAL || kind != ACCESS_LOAD
                                    : surely_sound(&visit)) {
        return;
    } else if (kind == ACCESS_LOAD) {
        load(&visit);
    } else if (strcmp(op->operation->spelling, "atom.exch") == 0) {
        load(&visit);
        define(&visit);
    } else {
        update(&visit);
    }
}

void valid_print(Warp *warp, const Op *call, unsigned lane, const Region *region, uint64_t offset,
                 unsigned bytes) {
    Doubt doubt = {0};
    offset += origin_of(region);
    if (region->space == SPACE_LOCAL) {
        doubt = doubt_get_local(warp, lane, (uint32_t)offset, bytes);
    } else if (valid_shadow_of(warp, region) != NULL) {
        doubt = read_doubt(warp, call, lane, region, offset, bytes);
    }
    if (doubt.bits != 0) {
        valid_report(warp, call, lane, &doubt.reading, USE_PRINT);
    }
}
