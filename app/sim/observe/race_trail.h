// The stamps on one allocation or shared array.
//
// Memory is divided into granules. A granule starts as one record, for a run of bytes that
// consecutive threads touched, and splits into cells only when an access does not fit that.
#pragma once

#include <stdatomic.h>
#include <stddef.h>

#include "sim/observe/race_stamp.h"

enum {
    GRANULE_BYTES = 64,
    PAGE_GRANULES = 256,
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

// All zeros is empty.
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

// The bytes that trails may still take.
typedef _Atomic int64_t Allowance;

typedef struct {
    Page *pages;
    size_t page_count;
    Allowance *allowance; // NULL for no limit
} Trail;

void trail_init(Trail *trail, uint64_t bytes, Allowance *allowance);
void trail_free(Trail *trail);

// Stamps the bytes of `run`, which is not split. False if the allowance is spent: then they keep
// the stamps that they had.
bool trail_put(const Trail *trail, Granule **layer, size_t index, const Granule *run);
// Takes the stamps off those bytes, as far as that needs no more room.
void trail_erase(const Trail *trail, Granule *granule, unsigned from, unsigned to);

static inline Stamp granule_stamp(const Granule *granule, unsigned byte) {
    if (granule->live > 0) {
        return granule->cells[byte >> granule->shift];
    }
    if (byte < granule->from || byte >= granule->to) {
        return (Stamp){0};
    }
    return stamp_for_thread(granule->stamp,
                            granule->stamp.thread + ((byte - granule->from) >> granule->shift));
}

// The thread that would have byte 0, were the run that long. It may be negative.
static inline int granule_origin(const Granule *run) {
    return run->stamp.thread - (run->from >> run->shift);
}
