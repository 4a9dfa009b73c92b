// How a launch fits its GPU: what follows from occupancy once the size of the grid is known.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "panel/panel.h"

typedef struct {
    bool known; // false if the occupancy is not; then only the next five are set
    Occupancy occupancy;
    uint64_t blocks;
    int block_threads, block_warps;
    int sm_count;
    int busy_sms;         // that get a block
    int resident_blocks;  // on the busiest SM; fewer than occupancy allows if the grid is small
    uint64_t wave_blocks; // that the whole GPU holds at once
    uint64_t waves;       // the last, part-filled one included
    uint64_t tail_blocks; // in the last wave
    double filled;        // the share of all the GPU's warp slots that the first wave takes
} Fit;

Fit fit_of_launch(const Report *report, const Launch *launch);
// Of the longest launch. All zeros if there is none, or no report.
Fit fit_of(const Report *report);
// The same, of the launch that the scene features.
Fit fit_in(const Scene *scene, const Report *report);
// Whether the grid is too small to reach the occupancy that the kernel allows.
bool fit_is_starved(const Fit *fit);
// The share of its warps' lanes that a block has threads for.
double fit_lane_share(const Fit *fit);
// The smallest block of whole warps with the best occupancy that this kernel can have.
int fit_best_block(const Report *report, const Launch *launch);
