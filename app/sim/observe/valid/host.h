// What the runtime tells the check for undefined values (valid.h), and the check of a copy back.
//
// No kernel may be running. Memory that is not watched always counts as written.
#pragma once

#include "sim/engine.h"

// `height` rows of `width` bytes, each a pitch after the last. All lie in one allocation, or in the
// host's memory.
typedef struct {
    uint64_t address;
    uint64_t pitch, width, height;
} Rows;

// Starts with all its bytes unwritten. False if this machine has no room to keep track.
bool valid_watch(const Allocation *allocation);
// The gaps between the rows of a pitched allocation are nobody's to write.
void valid_excuse_gaps(Rows rows);

// Whether some launch so far had more undefined values than could be followed.
bool valid_fell_short(void);

void valid_fill(Rows to);
// A finding with no file is about the call.
void valid_copy(Rows to, Rows from, void (*on_finding)(const Finding *finding));
