// The race detector: what the interpreter tells it. docs/findings.md has its rules.
//
// Each access leaves a stamp on a trail, which shadows memory, and is compared with the stamps that
// are there already. Two accesses race if one writes and nothing orders them, whichever ran first.
//
//   race.c         launches and blocks; which allocations need watching
//   access.c  from a warp's access to runs of bytes
//   order.c   what barriers, fences and flags order
//   trail.c   where the stamps are kept
//   judge.c   which pairs of accesses are races
//   words.c   the message
//
// Call these only with checks on.
#pragma once

#include "sim/exec/access.h"

// Also puts the grid's blocks in order, if they may read what others write.
void races_start(Grid *grid);
void races_finish(Grid *grid);
// Whether blocks may start on other threads now. Blocks that touch the same bytes stay on one
// thread, so that the result is the same each time.
bool races_allow_helpers(const Grid *grid, uint64_t blocks_done);

void races_start_block(Block *block, const Grid *grid);
// This one may be called with checks off too.
void races_free_block(Block *block);

// Comes before an access to shared or global memory is made.
void races_access(Warp *warp, const Op *op, const Access *access, AccessKind kind);
void races_fence(Warp *warp);
// The lanes have met at a collective.
void races_meet(Warp *warp, Mask team);
// All the block's live threads go on from a barrier.
void races_pass_barrier(Block *block, const Op *op);
// For barriers with a count of threads: a warp arrives without waiting, and the warps in `members`
// go on.
void races_arrive(Warp *warp, uint32_t barrier);
void races_release(Block *block, uint32_t barrier, Mask members);
