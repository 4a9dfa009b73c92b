// Finds uses of undefined values: those read from memory that nothing has written, and those that a
// shuffle takes from a lane that is not there.
//
// Such a value may be loaded, moved, shuffled and stored, as padding is. It becomes a finding, at
// the line that read it, when it is used. Registers are followed only in a warp that holds one.
//
// All of this is for launches with checks on. host.h has the host's side.
#pragma once

#include "sim/exec/access.h"
#include "sim/observe/valid/shadow.h"

// Makes the block's shared memory unwritten, and its registers defined.
void valid_start_block(Block *block, const Grid *grid);
void valid_free_block(Block *block, const Grid *grid);

// Must come before each op while the warp has `doubts`.
void valid_follow(Warp *warp, const Op *op, Mask lanes);

// NULL where every byte counts as defined.
static inline Shadow *valid_shadow_of(const Warp *warp, const Region *region) {
    return region->space == SPACE_SHARED ? warp->block->shadow
           : region->window != NULL      ? region->window->shadow
                                         : NULL;
}

void valid_examine(Warp *warp, const Op *op, const Access *access, AccessKind kind);

ALWAYS_INLINE void valid_access(Warp *warp, const Op *op, const Access *access, AccessKind kind) {
    const Region *region = &access->region;
    const Shadow *shadow = valid_shadow_of(warp, region);
    if (warp->doubts != NULL ||
        (shadow != NULL && !shadow_known_sound(shadow, region->space == SPACE_SHARED
                                                           ? region->position + region->bytes
                                                           : shadow->bytes))) {
        valid_examine(warp, op, access, kind);
    }
}

// Each of the lanes has taken the value of its source. Those `present` took part.
void valid_shuffle(Warp *warp, const Op *op, Mask lanes, const int32_t *sources, Mask present);

// The call to printf reads these bytes of the region.
void valid_print(Warp *warp, const Op *call, unsigned lane, const Region *region, uint64_t offset,
                 unsigned bytes);
