#include "sim/observe/race/trail.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"

enum {
    MOULD_COUNT = 1 << 13,
    MOULD_PROBES = 4,
    FREEZING_POINT = 1 << 20, // bytes spent; a smaller launch is not worth the trouble
};

// Cells that were seen once leave their hash. Seen again, they are kept.
typedef struct Mould {
    uint64_t hash;
    Stamp *cells;
    uint8_t shift;
} Mould;

_Static_assert(offsetof(Stamp, time) >= sizeof(Stamp *), "a split granule keeps its time");
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a stamp's thread is its lowest bits");

static bool take(Store *store, size_t bytes) {
    if (store == NULL) {
        return true;
    }
    if (store->spent + (int64_t)bytes > store->allowed) {
        return false;
    }
    store->spent += (int64_t)bytes;
    return true;
}

static unsigned cell_count(unsigned shift) {
    return (unsigned)GRANULE_BYTES >> shift;
}

static size_t cell_bytes(unsigned shift) {
    return cell_count(shift) * sizeof(Stamp);
}

static bool owns_cells(const Granule *granule) {
    return granule->live > 0 && granule->live != FROZEN;
}

static void free_cells(Store *store, const Granule *granule) {
    if (owns_cells(granule)) {
        free(granule->cells);
        if (store != NULL) {
            store->spent -= (int64_t)cell_bytes(granule->shift);
        }
    }
}

void store_init(Store *store, int64_t allowed) {
    *store = (Store){.allowed = allowed};
    pthread_mutex_init(&store->lock, NULL);
}

void store_free(Store *store) {
    for (size_t i = 0; store->moulds != NULL && i < MOULD_COUNT; i++) {
        free(store->moulds[i].cells);
    }
    free(store->moulds);
    pthread_mutex_destroy(&store->lock);
}

// The store's own copy of the cells, or NULL if they are new to it.
static Stamp *find_mould(Store *store, const Stamp *cells, uint8_t shift) {
    size_t bytes = cell_bytes(shift);
    uint64_t hash = hash_bytes(cells, bytes, shift);
    Mould *vacant = NULL;
    for (size_t i = 0; i < MOULD_PROBES; i++) {
        Mould *mould = &store->moulds[(hash + i) % MOULD_COUNT];
        if (mould->hash == hash && mould->shift == shift) {
            if (mould->cells == NULL) {
                mould->cells = memcpy(mem_resize(NULL, 1, bytes), cells, bytes);
            }
            return memcmp(mould->cells, cells, bytes) == 0 ? mould->cells : NULL;
        }
        if (mould->cells == NULL && (vacant == NULL || mould->hash == 0)) {
            vacant = mould;
        }
    }
    if (vacant != NULL) {
        *vacant = (Mould){hash, .shift = shift};
    }
    return NULL;
}

static void freeze(Store *store, Granule *granule, uint32_t block) {
    Stamp cells[GRANULE_BYTES];
    for (unsigned i = 0; i < cell_count(granule->shift); i++) {
        Stamp cell = granule->cells[i];
        uint64_t bits = cell.bits - ((uint64_t)block << STAMP_BLOCK_SHIFT);
        cells[i] = (Stamp){.bits = cell.manner != MANNER_NONE ? bits : 0};
    }
    Stamp *mould = find_mould(store, cells, granule->shift);
    if (mould != NULL) {
        free_cells(store, granule);
        granule->cells = mould;
        granule->stamp.time = block;
        granule->live = FROZEN;
    }
}

void store_freeze(Store *store, Candidates *candidates, uint32_t ended_block) {
    if (candidates->count == 0) {
        return;
    }
    pthread_mutex_lock(&store->lock);
    if (store->moulds == NULL) {
        store->moulds = mem_alloc(MOULD_COUNT, sizeof *store->moulds);
    }
    LIST_EACH (candidate, candidates) {
        page_lock(candidate->page);
        if (owns_cells(candidate->granule)) {
            freeze(store, candidate->granule, ended_block);
        }
        page_unlock(candidate->page);
    }
    pthread_mutex_unlock(&store->lock);
    candidates->count = 0;
}

void trail_init(Trail *trail, uint64_t bytes, Store *store) {
    size_t count = bytes / GRANULE_BYTES / PAGE_GRANULES + 1;
    *trail = (Trail){mem_alloc(count, sizeof(Page)), count, store};
}

void trail_free(Trail *trail) {
    for (size_t page = 0; page < trail->page_count; page++) {
        for (Layer layer = 0; layer < LAYER_COUNT; layer++) {
            Granule *granules = trail->pages[page].layers[layer];
            for (size_t i = 0; granules != NULL && i < PAGE_GRANULES; i++) {
                free_cells(NULL, &granules[i]);
            }
            free(granules);
        }
    }
    free(trail->pages);
}

void page_lock(Page *page) {
    while (atomic_exchange_explicit(&page->locked, true, memory_order_acquire)) {
        sched_yield();
    }
}

void page_unlock(Page *page) {
    atomic_store_explicit(&page->locked, false, memory_order_release);
}

static bool split(Store *store, Granule *granule, uint8_t shift) {
    if (!take(store, cell_bytes(shift))) {
        return false;
    }
    Stamp *cells = mem_resize(NULL, 1, cell_bytes(shift));
    unsigned live = 0;
    for (unsigned i = 0; i < cell_count(shift); i++) {
        Stamp cell = granule_stamp(granule, i << shift);
        cells[i] = cell;
        live += cell.manner != MANNER_NONE;
    }
    free_cells(store, granule);
    granule->cells = cells;
    granule->from = 0;
    granule->to = GRANULE_BYTES;
    granule->shift = shift;
    granule->live = (uint8_t)live;
    return true;
}

// Whether the two runs are one, but for where they start and end.
static bool joins(const Granule *a, const Granule *b) {
    return a->live == 0 && a->from <= b->to && b->from <= a->to && a->shift == b->shift &&
           granule_origin(a) == granule_origin(b) && a->stamp.time == b->stamp.time &&
           (a->stamp.bits | THREAD_MASK) == (b->stamp.bits | THREAD_MASK);
}

static void fill_cells(Granule *granule, const Granule *run) {
    for (unsigned byte = run->from; byte < run->to; byte += 1U << granule->shift) {
        Stamp *cell = &granule->cells[byte >> granule->shift];
        if (cell->manner == MANNER_NONE) {
            granule->live++;
        }
        *cell = stamp_shifted(run->stamp, (byte - run->from) >> run->shift);
    }
    if (run->stamp.time > granule->stamp.time) {
        granule->stamp.time = run->stamp.time;
    }
}

bool trail_put(const Trail *trail, Page *page, Layer layer, size_t index, const Granule *run,
               Candidates *candidates) {
    Store *store = trail->store;
    if (page->layers[layer] == NULL) {
        if (!take(store, PAGE_GRANULES * sizeof(Granule))) {
            return false;
        }
        page->layers[layer] = mem_alloc(PAGE_GRANULES, sizeof(Granule));
    }
    Granule *granule = &page->layers[layer][index];
    if (granule->to == 0 || (run->from <= granule->from && run->to >= granule->to)) {
        free_cells(store, granule);
        *granule = *run;
        return true;
    }
    if (joins(granule, run)) {
        if (run->from < granule->from) {
            granule->from = run->from;
            granule->stamp = run->stamp;
        }
        granule->to = run->to > granule->to ? run->to : granule->to;
        return true;
    }
    uint8_t shift = run->shift < granule->shift ? run->shift : granule->shift;
    unsigned live = granule->live;
    if ((!owns_cells(granule) || shift < granule->shift) && !split(store, granule, shift)) {
        return false;
    }
    fill_cells(granule, run);
    // One that many blocks fill, bit by bit, is frozen only by the first and the last of them.
    bool ripe = live == 0 || (granule->live != live && granule->live == cell_count(shift));
    if (ripe && store != NULL && store->spent > FREEZING_POINT) {
        *LIST_PUSH(candidates) = (Candidate){page, granule};
    }
    return true;
}

void trail_erase(const Trail *trail, Granule *granule, unsigned from, unsigned to) {
    bool whole = from <= granule->from && to >= granule->to;
    unsigned first = (from + (1U << granule->shift) - 1) >> granule->shift;
    for (unsigned i = first; !whole && owns_cells(granule) && i < to >> granule->shift; i++) {
        if (granule->cells[i].manner != MANNER_NONE) {
            granule->cells[i] = (Stamp){0};
            whole = granule->live == 1;
            granule->live = (uint8_t)(granule->live - !whole);
        }
    }
    if (whole) {
        free_cells(trail->store, granule);
        *granule = (Granule){0};
    }
}
