#include "sim/observe/traffic.h"

enum {
    SECTOR_BYTES = 32,
    LINE_BYTES = 128,
    SHARED_BANKS = 32,
    BANK_BYTES = 4,
};

// For each lane, the least xor of its place with a lower lane's. The lane is the first in its
// sector, line or word if that is at least the size of one.
typedef struct {
    _Alignas(32) uint32_t least[WARP_LANES];
    Mask lanes;
} Likeness;

ALWAYS_INLINE Likeness compare_places(const uint32_t *places, Mask lanes) {
    Likeness likeness;
    likeness.lanes = lanes;
    uint32_t padded[2 * WARP_LANES];
    ALL (lane) {
        likeness.least[lane] = padded[lane] = UINT32_MAX;
        padded[WARP_LANES + lane] = choose32(lanes, lane, places[lane], UINT32_MAX);
    }
    for (unsigned gap = last_lane(lanes) - first_lane(lanes); gap > 0; gap--) {
        const uint32_t *lower = padded + WARP_LANES - gap;
        ALL (lane) {
            uint32_t difference = places[lane] ^ lower[lane];
            likeness.least[lane] =
                difference < likeness.least[lane] ? difference : likeness.least[lane];
        }
    }
    return likeness;
}

// One lane for each aligned unit of this size that the lanes touch.
ALWAYS_INLINE Mask firsts_in(const Likeness *likeness, uint32_t unit) {
    return likeness->lanes & LANES_WHERE(lane, likeness->least[lane] >= unit);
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
    const Likeness likeness = compare_places(places, lanes);
    EACH_LANE (lane, firsts_in(&likeness, unit)) {
        unsigned queue = ++queues[(places[lane] & ~(unit - 1)) / BANK_BYTES % SHARED_BANKS];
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
    if (shared && kind != ACCESS_ATOMIC) {
        return (Cost){1 + count_conflicts(places, access, kind), 0};
    }
    const Likeness likeness = compare_places(places, access->lanes);
    const unsigned detail = kind == ACCESS_ATOMIC
                                ? access->lane_count - lane_count(firsts_in(&likeness, 1))
                                : lane_count(firsts_in(&likeness, LINE_BYTES));
    if (shared) {
        return (Cost){1, detail};
    }
    count_footprint(warp->worker->grid, access->region.window);
    return (Cost){lane_count(firsts_in(&likeness, SECTOR_BYTES)), detail};
}
