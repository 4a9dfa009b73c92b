// The stamps on one allocation or shared array.
//
// Memory is divided into granules. A granule starts as one record, for a run of bytes that
// consecutive threads touched, and splits into cells only when an access does not fit that.
//
// Most blocks of a kernel leave the same cells as the block before, but for its number. Once a
// block has ended its granules can be frozen, which lets them share one copy.
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <stddef.h>

#include "base/mem.h"
#include "sim/observe/race/stamp.h"

enum {
    GRANULE_BYTES = 64,
    PAGE_GRANULES = 256,
    FROZEN = UINT8_MAX, // as a count of live cells
};

// Of several unordered reads, or atomics, two are kept: the first, and a rival from as far off as
// there is. Under barriers, a later access that races with any of them races with one of those two.
typedef enum {
    LAYER_WRITER,
    LAYER_ATOMIC,
    LAYER_RIVAL_ATOMIC,
    LAYER_READER,
    LAYER_RIVAL_READER,
    LAYER_COUNT,
} Layer;

// All zeros is empty. A frozen one has a block's number for its time. Its cells count their blocks
// from that, and have no time.
typedef union {
    struct {
        Stamp stamp;      // of the first thread; once it is split, only the latest time is left
        uint8_t from, to; // bytes
        uint8_t shift;    // each thread, or each cell, has 1 << shift bytes
        uint8_t live;     // cells that have a stamp; 0 unless it is split
    };
    Stamp *cells;
} Granule;

typedef struct {
    Granule *layers[LAYER_COUNT]; // each is NULL until it is needed
    atomic_bool locked;
} Page;

// What the trails of one launch have in common.
typedef struct {
    _Atomic int64_t spent, allowed; // bytes
    pthread_mutex_t lock;           // for the moulds
    struct Mould *moulds;           // the cells of frozen granules; NULL until there are some
} Store;

typedef struct {
    Page *pages;
    size_t page_count;
    Store *store; // NULL for no limit, and no freezing
} Trail;

// Granules that may be worth freezing.
typedef struct {
    Page *page;
    Granule *granule;
} Candidate;

typedef LIST(Candidate) Candidates;

void store_init(Store *store, int64_t allowed);
void store_free(Store *store);
// Empties the list.
void store_freeze(Store *store, Candidates *candidates, uint32_t ended_block);

void trail_init(Trail *trail, uint64_t bytes, Store *store);
void trail_free(Trail *trail);

// Where several host threads run blocks, a page's granules are used only under its lock.
void page_lock(Page *page);
void page_unlock(Page *page);

// Stamps the bytes of `run`, which is not split. False if the store allows no more: then they keep
// the stamps that they had.
bool trail_put(const Trail *trail, Page *page, Layer layer, size_t index, const Granule *run,
               Candidates *candidates);
// Takes the stamps off those bytes, as far as that needs no more room.
void trail_erase(const Trail *trail, Granule *granule, unsigned from, unsigned to);

static inline Stamp granule_stamp(const Granule *granule, unsigned byte) {
    if (granule->live == FROZEN) {
        uint64_t bits = granule->cells[byte >> granule->shift].bits;
        return (Stamp){.bits = bits + ((uint64_t)granule->stamp.time << STAMP_BLOCK_SHIFT)};
    }
    if (granule->live > 0) {
        return granule->cells[byte >> granule->shift];
    }
    if (byte < granule->from || byte >= granule->to) {
        return (Stamp){0};
    }
    return stamp_shifted(granule->stamp, (byte - granule->from) >> granule->shift);
}

// The thread that would have byte 0, were the run that long. It may be negative.
static inline int granule_origin(const Granule *run) {
    return run->stamp.thread - (run->from >> run->shift);
}
