// Findings that do not stop the kernel.
//
// All that have the same kind and sites are one finding with a count. Each batch of blocks keeps
// its own, and they merge in block order, so the one that is told is the same on any number of
// threads.
//
//     Finding *fresh = notes_add(warp, lane, "race", site, other_site, 1);
//     if (fresh != NULL) {
//         Buffer message = finding_about(warp, lane);
//         ...
//         fresh->message = buffer_take(&message);
//     }
#pragma once

#include "sim/observe/finding.h"

// Counts `count` occurrences. A repeat gives NULL. The first gives an error with its places and its
// culprit, and the caller must give it a message at once; it may change any other field too. The
// note owns the message and borrows the other strings.
Finding *notes_add(const Warp *warp, unsigned lane, const char *kind, uint32_t site,
                   uint32_t other_site, uint64_t count);

// The same for one occurrence, where an error is told in place of a warning that came before it.
Finding *notes_add_graded(const Warp *warp, unsigned lane, const char *kind, uint32_t site,
                          uint32_t other_site, Severity severity);

// Takes the counts and messages of later blocks. `later` must still be freed.
void notes_merge(Notes *notes, Notes *later);
void notes_free(Notes *notes);
