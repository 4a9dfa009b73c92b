// One worker's counts: how often each segment ran, and what each line's accesses cost.
//
// A launch's counters and its lines are both worked out from these, so they always agree.
#pragma once

#include "gpu/counters.h"
#include "sim/ptx/code.h"

typedef struct {
    uint64_t runs;
    uint64_t lanes; // of all those runs
} Passage;

// The counts of one routine. Library code has a sheet for each line that calls it.
typedef struct {
    const Routine *routine;
    uint32_t call_site;
    uint32_t number;   // in its tally
    Counters *lines;   // for each of the routine's sites
    Passage *passages; // for each of its segments; they follow the lines, in one allocation
} Sheet;

// A count that was taken off a sheet, since the batches that made it may yet prove to lie after a
// fault.
typedef struct {
    uint64_t *counter;
    uint64_t amount;
    uint64_t batch;
} Deposit;

// How evenly the instructions are spread over the blocks that have ended, and over their warps.
typedef struct {
    uint64_t of_warps;  // all
    uint64_t of_blocks; // of each block's longest warp
    uint64_t longest_warp, heaviest_block;
} Spans;

// All zeros is an empty one.
typedef struct {
    LIST(Sheet *) sheets;
    Sheet *recent[64]; // by a hash of routine and site
    Spans spans;
    LIST(Deposit) deposits;
    uint64_t first_batch, end_batch; // the unbroken run of batches that the sheets hold
} Tally;

// The sheet for a routine that was reached from this site. It lasts as long as the tally.
Sheet *tally_sheet(Tally *tally, const Routine *routine, uint32_t call_site);

// The site in the program's own code that one of the routine's lines counts at.
static inline uint32_t sheet_site(const Sheet *sheet, uint32_t line) {
    const uint32_t site = sheet->routine->sites.items[line];
    return site != 0 ? site : sheet->call_site;
}

static inline void spans_add(Spans *sum, Spans part) {
    sum->of_warps += part.of_warps;
    sum->of_blocks += part.of_blocks;
    sum->longest_warp =
        part.longest_warp > sum->longest_warp ? part.longest_warp : sum->longest_warp;
    sum->heaviest_block =
        part.heaviest_block > sum->heaviest_block ? part.heaviest_block : sum->heaviest_block;
}

// Each worker takes its batches in rising order.
void tally_begin_batch(Tally *tally, uint64_t batch);
// Adds what a worker counted up to the end of `last_batch`, and leaves its tally of no more use.
void tally_gather(Tally *total, Tally *part, uint64_t last_batch);
void tally_free(Tally *tally);
