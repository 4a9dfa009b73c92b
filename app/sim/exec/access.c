#include "sim/exec/access.h"

#include "sim/observe/events.h"

static bool allowed(Space space, AccessKind kind) {
    return kind == ACCESS_LOAD || space == SPACE_GLOBAL || space == SPACE_SHARED ||
           (space == SPACE_LOCAL && kind == ACCESS_STORE);
}

// Offsets have 31 bits, so a larger region is taken a piece at a time.
static void narrow(Region *region, uint64_t address) {
    const uint64_t piece = 1ULL << 31;
    if (region->bytes > piece) {
        uint64_t start = (address - region->address) & ~(piece - 1);
        region->address += start;
        region->storage += start;
        region->bytes = region->bytes - start < piece ? region->bytes - start : piece;
    }
}

static void expand_indices(const Warp *warp, const Op *op, uint64_t *addresses) {
    const uint32_t *indices = slot_row(warp, op->in[0]);
    uint64_t array = access_array(warp, op);
    uint32_t scale = op->scale;
    uint32_t bias = op_has(op, FLAG_SIGNED_INDEX) ? 1U << 31 : 0;
    ALL (lane) {
        addresses[lane] = array - (uint64_t)bias * scale + (uint64_t)(indices[lane] ^ bias) * scale;
    }
}

// Gives the lanes whose offset from the origin fits in 32 bits.
static Mask find_offsets(const void *row, bool wide, uint64_t origin, uint32_t *offsets) {
    if (!wide) {
        const uint32_t *addresses = row;
        ALL (lane) {
            offsets[lane] = addresses[lane] - (uint32_t)origin;
        }
        return ALL_LANES;
    }
    const uint64_t *addresses = row;
    ALL (lane) {
        offsets[lane] = (uint32_t)(addresses[lane] - origin);
    }
    return LANES_WHERE(lane, (uint32_t)((addresses[lane] - origin) >> 32) == 0);
}

static AccessPattern find_pattern(const Access *access) {
    const Mask group_starts = 0x01010101;
    const int32_t *distances = access->distances;
    if (LANES_WHERE(lane, distances[lane] == 0) == ALL_LANES) {
        return PATTERN_UNIFORM;
    }
    if (access->lanes != ALL_LANES) {
        return PATTERN_SCATTERED;
    }
    uint32_t gaps[WARP_LANES] = {access->bytes};
    for (unsigned lane = 1; lane < WARP_LANES; lane++) {
        gaps[lane] = (uint32_t)distances[lane] - (uint32_t)distances[lane - 1];
    }
    Mask adjacent = LANES_WHERE(lane, gaps[lane] == access->bytes);
    return adjacent == ALL_LANES                    ? PATTERN_CONTIGUOUS
           : (adjacent | group_starts) == ALL_LANES ? PATTERN_CONTIGUOUS_GROUPS
           : (LANES_WHERE(lane, gaps[lane] == 0) | group_starts) == ALL_LANES
               ? PATTERN_UNIFORM_GROUPS
               : PATTERN_SCATTERED;
}

static bool is_unbroken(const Access *access) {
    uint32_t start = first_lane(access->lanes);
    Mask run = access->lanes >> start;
    Mask in_line =
        LANES_WHERE(lane, (uint32_t)access->distances[lane] == (lane - start) * access->bytes);
    return (run & (run + 1)) == 0 && (access->lanes & ~in_line) == 0;
}

static void record_steps(Access *access, const Warp *warp, Slot slot) {
    if (slot.bytes == 8) {
        ALL (lane) {
            access->steps.wide[lane] = (uint64_t)access->distances[lane];
        }
        return;
    }
    const uint32_t *row = slot_row(warp, slot);
    uint32_t first = row[first_lane(access->lanes)];
    ALL (lane) {
        access->steps.narrow[lane] = row[lane] - first;
    }
}

static void record_shape(Access *access, const uint32_t *offsets, int32_t scale) {
    Mask lanes = access->lanes;
    uint32_t first = access->first;
    int32_t least = 0;
    int32_t most = 0;
    ALL (lane) {
        int32_t distance = (int32_t)choose32(lanes, lane, offsets[lane] - first, 0);
        access->distances[lane] = distance;
        least = distance < least ? distance : least;
        most = distance > most ? distance : most;
    }
    access->least_step = scale > 0 ? (uint32_t)(least / scale) : 0;
    access->lowest = access->region.address + (uint64_t)-least;
    access->leeway = access->region.bytes - access->bytes - (uint64_t)(most - least);
    access->lane_count = lane_count(lanes);
    access->pattern = find_pattern(access);
    access->unbroken =
        access->lanes == ALL_LANES ? access->pattern == PATTERN_CONTIGUOUS : is_unbroken(access);
    for (size_t i = 0; i < COUNT_OF(access->costs); i += WARP_LANES) {
        ALL (lane) {
            access->costs[i + lane] = 0;
        }
    }
}

static uint64_t address_in(const void *row, bool wide, unsigned lane, const Op *op) {
    return wide ? ((const uint64_t *)row)[lane] + op->offset
                : (uint32_t)(((const uint32_t *)row)[lane] + op->offset);
}

// The lanes read zeros, and what they write is lost. No observer looks at parameters.
static void leave_out(Access *access, Mask lanes, uint32_t bytes) {
    static _Thread_local _Alignas(32) unsigned char nowhere[ROW_BYTES];
    static const uint32_t offsets[WARP_LANES];
    memset(nowhere, 0, sizeof nowhere);
    *access = (Access){.lanes = lanes,
                       .bytes = bytes,
                       .region = {SPACE_PARAM, .bytes = sizeof nowhere, .storage = nowhere}};
    record_shape(access, offsets, 0);
}

void FOR_CPU(access_examine)(Access *access, Warp *warp, const Op *op, Mask lanes,
                             AccessKind kind) {
    _Alignas(32) uint64_t expanded[WARP_LANES];
    const void *row = slot_row(warp, op->in[0]);
    if (op->scale != 0) {
        expand_indices(warp, op, expanded);
        row = expanded;
    }
    bool wide = op->scale != 0 || op->in[0].bytes == 8;
    uint32_t bytes = type_facts[op->mode.type].bytes * op->mode.elements;
    uint64_t address = address_in(row, wide, first_lane(lanes), op);
    Region *region = &access->region;
    *region = region_find(warp, op->mode.space, address);
    if (!region_holds(region, address, bytes) || (address & (bytes - 1)) != 0 ||
        !allowed(region->space, kind)) {
        const Stray stray = {kind, first_lane(lanes), address, bytes, *region};
        EACH_LANE (lane, lanes) {
            expanded[lane] = address_in(row, wide, lane, op);
        }
        leave_out(access, observe_overrun(warp, op, &stray, lanes, expanded), bytes);
        return;
    }
    narrow(region, address);

    _Alignas(32) uint32_t offsets[WARP_LANES];
    uint32_t first = (uint32_t)(address - region->address);
    uint32_t limit = (uint32_t)region->bytes - bytes;
    lanes &= find_offsets(row, wide, region->address - op->offset, offsets);
    lanes &= LANES_WHERE(lane,
                         (offsets[lane] <= limit) & (((offsets[lane] - first) & (bytes - 1)) == 0));
    access->key = warp->access_scope | op->access_key;
    access->lanes = lanes;
    access->bytes = bytes;
    access->first = first;
    access->quiet = observe_only_counts(warp, region->space);
    record_shape(access, offsets, op->scale);
    record_steps(access, warp, op->in[0]);
}
