// Words the findings about undefined values.
#pragma once

#include "sim/observe/valid/doubt.h"

typedef enum {
    USE_BRANCH,
    USE_ADDRESS,
    USE_RESULT,       // something worked out from it is stored in global memory
    USE_ACCUMULATION, // likewise, and in the place that it came from
    USE_UPDATE,       // an atomic changes it where it lies
    USE_ATOMIC,       // it is given to one
    USE_PRINT,
    USE_CONTROL,   // it steers a call, a barrier or a shuffle
    USE_HAND_OVER, // it is stored where the host sees it
    USE_COPY_BACK,
} Use;

// Says that the lane reads at this op. The caller adds what it reads.
Reading valid_reading(const Warp *warp, const Op *op, unsigned lane);

// Notes that the lane uses an undefined value at this op.
void valid_report(const Warp *warp, const Op *op, unsigned lane, const Reading *reading, Use use);
// Does so for each of the lanes in which the register is undefined. It then counts as defined, so
// that one fault does not lead to more.
void valid_demand(Warp *warp, const Op *op, Slot slot, Mask lanes, Use use);

// The finding, but for its count. `place` is that of the use. The caller frees the message.
Finding valid_finding(const Reading *reading, Use use, Site place);
