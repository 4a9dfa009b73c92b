#include "sim/observe/traffic.h"

enum {
    SECTOR_SHIFT = 5,
    LINE_SHIFT = 7,
    SHARED_BANKS = 32,
    BANK_BYTES = 4,
};

// The number of different values of `place >> shift` among the lanes.
static unsigned count_distinct(const uint32_t *places, Mask lanes, unsigned shift) {
    unsigned count = 0;
    for (; lanes != 0; count++) {
        uint32_t unit = places[first_lane(lanes)] >> shift;
        lanes &= ~LANES_WHERE(lane, places[lane] >> shift == unit);
    }
    return count;
}

static void count_footprint(Grid *grid, Window *window) {
    if (atomic_load_explicit(&window->touched, memory_order_relaxed) != grid->number &&
        atomic_exchange(&window->touched, grid->number) != grid->number) {
        grid->footprint += window->allocation.bytes;
    }
}

// A bank serves one word in a pass, to any number of lanes. The neighbouring banks of a wide access
// always work together, and count here as one of `unit` bytes.
static unsigned count_passes(const uint32_t *places, Mask lanes, unsigned unit) {
    uint32_t start = places[first_lane(lanes)] & ~(unit - 1);
    if ((lanes & ~LANES_WHERE(lane, places[lane] - start < SHARED_BANKS * BANK_BYTES)) == 0) {
        return 1;
    }
    uint8_t queues[SHARED_BANKS] = {0};
    unsigned passes = 1;
    while (lanes != 0) {
        uint32_t word = places[first_lane(lanes)] & ~(unit - 1);
        lanes &= ~LANES_WHERE(lane, places[lane] - word < unit);
        unsigned queue = ++queues[word / BANK_BYTES % SHARED_BANKS];
        passes = queue > passes ? queue : passes;
    }
    return passes;
}

static bool in_pairs(const uint32_t *places, Mask lanes, unsigned partner_bit) {
    EACH_LANE (lane, lanes) {
        unsigned partner = lane ^ partner_bit;
        if ((lanes >> partner & 1) != 0 && places[lane] != places[partner]) {
            return false;
        }
    }
    return true;
}

// Lanes of 8 bytes are served half a warp at a time, and lanes of 16 a quarter. A load serves twice
// as many if they share their addresses in pairs.
static unsigned count_conflicts(const uint32_t *places, const Access *access, AccessKind kind) {
    unsigned unit = access->bytes > BANK_BYTES ? access->bytes : BANK_BYTES;
    unsigned group = WARP_LANES * BANK_BYTES / unit;
    if (kind == ACCESS_LOAD && group < WARP_LANES &&
        (in_pairs(places, access->lanes, 1) || in_pairs(places, access->lanes, 2))) {
        group *= 2;
    }
    unsigned conflicts = 0;
    for (unsigned lane = 0; lane < WARP_LANES; lane += group) {
        Mask lanes = access->lanes & ALL_LANES >> (WARP_LANES - group) << lane;
        conflicts += lanes != 0 ? count_passes(places, lanes, unit) - 1 : 0;
    }
    return conflicts;
}

Cost FOR_CPU(traffic_measure)(Warp *warp, const Access *access, AccessKind kind) {
    bool shared = access->region.space == SPACE_SHARED;
    uint32_t start = access->first + (shared ? 0 : access->region.position);
    _Alignas(32) uint32_t places[WARP_LANES];
    ALL (lane) {
        places[lane] = start + (uint32_t)access->distances[lane];
    }
    const Mask lanes = access->lanes;
    const unsigned detail = kind == ACCESS_ATOMIC
                                ? access->lane_count - count_distinct(places, lanes, 0)
                            : shared ? 0
                                     : count_distinct(places, lanes, LINE_SHIFT);
    if (shared) {
        return (Cost){kind == ACCESS_ATOMIC ? 1 : 1 + count_conflicts(places, access, kind),
                      detail};
    }
    count_footprint(warp->worker->grid, access->region.window);
    return (Cost){count_distinct(places, lanes, SECTOR_SHIFT), detail};
}
