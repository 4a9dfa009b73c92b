// A sample of a launch's accesses, from which the time estimate learns what the caches would do.
//
// It takes the first accesses of each warp in two blocks that a GPU would run on one SM. Its cost
// has a fixed bound, whatever the size of the launch.
#pragma once

#include "sim/observe/traffic.h"

// Chooses the grid's sampled blocks, and gives it a sample for each.
void samples_start(Grid *grid);
void samples_free(Grid *grid);

// A warp has an access scope of its own while it is sampled, so that it takes no quick path that
// another warp has left.
static inline void sample_set(Warp *warp, Sample *sample) {
    const uint64_t sampled_scope = UINT64_C(1) << 39;
    warp->sample = sample;
    warp->access_scope =
        (warp->access_scope & ~sampled_scope) | (sample != NULL ? sampled_scope : 0);
}

void sample_access(Warp *warp, const Op *op, const Access *access, AccessKind kind, bool is_first);

// Adds the judgements about memory, scaling each line's sample up to that line's counters, which
// are NULL for a site that did not run. After a fault it goes by the counters alone.
void samples_judge(const Grid *grid, bool faulted, const Counters *const *by_site,
                   Counters *counters);
