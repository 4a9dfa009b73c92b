#include "sim/observe/matrix.h"

#include "sim/observe/finding.h"

void observe_partial_warp(Warp *warp, const Op *op, Mask lanes) {
    Buffer message = finding_about(warp, first_lane(lanes));
    buffer_addf(&message,
                "reaches a tensor-core operation with only %u of its warp's 32 lanes. Each lane "
                "holds a part of every matrix, so all must take part. Make the block's size a "
                "multiple of 32, and let whole warps take the same branch.",
                lane_count(lanes));
    finding_raise(warp, op, FAULT_BARRIER, "barrier-divergence", &message);
}
