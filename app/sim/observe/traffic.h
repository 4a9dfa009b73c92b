// Counts requests, sectors and bank conflicts.
#pragma once

#include "sim/exec/access.h"

typedef struct {
    unsigned units;  // sectors in global memory; one more than the conflicts in shared memory
    unsigned detail; // an atomic's collisions; else the cache lines, in global memory
} Cost;

// Works out what an access costs, which is never all zeros.
Cost FOR_CPU(traffic_measure)(Warp *warp, const Access *access, AccessKind kind);

// A shift by whole words moves every lane to another bank alike, and changes no conflict.
ALWAYS_INLINE uint16_t *traffic_memo(Access *access, bool shared) {
    return &access->costs[shared ? access->first % 4
                                 : (access->first + access->region.position) % ROW_BYTES];
}

ALWAYS_INLINE Cost traffic_cost(Warp *warp, Access *access, AccessKind kind, bool shared) {
    uint16_t *known = traffic_memo(access, shared);
    if (*known == 0) {
        const Cost cost = FOR_CPU(traffic_measure)(warp, access, kind);
        *known = (uint16_t)(cost.units | cost.detail << 8);
    }
    return (Cost){*known & 0xFFU, *known >> 8U};
}

ALWAYS_INLINE Cost traffic_count_global(Warp *warp, Counters *counters, Access *access,
                                        AccessKind kind, bool is_first) {
    const Cost cost = traffic_cost(warp, access, kind, false);
    const uint64_t lanes = access->lane_count;
    if (kind == ACCESS_LOAD) {
        counters->global_load_requests += is_first;
        counters->global_load_sectors += cost.units;
        counters->global_load_lines += cost.detail;
        counters->global_load_bytes += lanes * access->bytes;
    } else if (kind == ACCESS_ATOMIC) {
        counters->global_atomic_requests += is_first;
        counters->global_atomic_lanes += lanes;
        counters->global_atomic_collisions += cost.detail;
        counters->global_atomic_sectors += cost.units;
    } else {
        counters->global_store_requests += is_first;
        counters->global_store_sectors += cost.units;
        counters->global_store_lines += cost.detail;
        counters->global_store_bytes += lanes * access->bytes;
    }
    return cost;
}

ALWAYS_INLINE Cost traffic_count_shared(Warp *warp, Counters *counters, Access *access,
                                        AccessKind kind, bool is_first) {
    const Cost cost = traffic_cost(warp, access, kind, true);
    if (kind == ACCESS_LOAD) {
        counters->shared_load_requests += is_first;
        counters->shared_load_bank_conflicts += cost.units - 1;
    } else if (kind == ACCESS_STORE) {
        counters->shared_store_requests += is_first;
        counters->shared_store_bank_conflicts += cost.units - 1;
    } else {
        counters->shared_atomic_requests += is_first;
        counters->shared_atomic_lanes += access->lane_count;
        counters->shared_atomic_collisions += cost.detail;
    }
    return cost;
}
