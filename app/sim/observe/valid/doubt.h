// The undefined bits in one warp's registers and local memory. Most warps never have any.
#pragma once

#include "sim/exec/machine.h"
#include "sim/observe/valid/shadow.h"

// One lane's value.
typedef struct {
    uint64_t bits;   // those that are undefined
    Reading reading; // meaningless if none is
} Doubt;

// Names a row of 32 values.
typedef uint64_t Row;

// A register in the warp's current frame.
Row doubt_row(const Warp *warp, Slot slot);
// What each lane brought to its latest shuffle, or has on its way in a cp.async.
Row doubt_offers(void);

Mask doubt_lanes(const Warp *warp, Row row);
// The pointer holds until the row changes.
const Doubt *doubt_get(const Warp *warp, Row row, unsigned lane);
void doubt_set(Warp *warp, Row row, unsigned lane, const Doubt *doubt);
void doubt_clear(Warp *warp, Row row, Mask lanes);

// Following is slow, and a kernel may be given nothing but undefined values. So each warp has an
// allowance, in lanes of ops. It is ample in small launches, and in the first and last block.
int32_t doubt_allowance(const Block *block, const Grid *grid);
// False if the allowance is used up. The warp then takes every value for defined.
bool doubt_spend(Warp *warp, Mask lanes);
// Says that this launch has met trouble. Those after it get less, since they mostly repeat it.
void doubt_economise(const Warp *warp);

// A value of up to 8 bytes in a lane's local memory.
Doubt doubt_get_local(const Warp *warp, unsigned lane, uint32_t offset, unsigned bytes);
void doubt_set_local(Warp *warp, unsigned lane, uint32_t offset, unsigned bytes,
                     const Doubt *doubt);

// Forgets the lanes' registers and local memory in the warp's current frame.
void doubt_leave_frame(Warp *warp, Mask lanes);
void doubt_clear_all(Warp *warp);

// All the bits of a value of up to 8 bytes.
static inline uint64_t doubt_all_bits(unsigned bytes) {
    return bytes < 8 ? (1ULL << 8 * bytes) - 1 : UINT64_MAX;
}
