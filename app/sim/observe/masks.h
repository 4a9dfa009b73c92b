// Finds `_sync` masks that are not honoured, though no thread is left waiting. For checks on only.
//
// A lane that a mask names may exit before it comes to the call. It may not step round the call and
// go on with the kernel.
#pragma once

#include "sim/exec/machine.h"

// The running lanes store to shared or global memory, while others of their warp are set aside.
void masks_see_store(Warp *warp, const Op *op, Mask lanes);
// Lanes that waited at a collective go on, since the others in its mask have come or exited.
void masks_release(Warp *warp, const Path *team);
// The lanes make one call together, each with its own mask.
void masks_compare(Warp *warp, const Op *op, Mask lanes, const Mask *members);
