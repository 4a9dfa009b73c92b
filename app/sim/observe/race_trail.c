#include "sim/observe/race_trail.h"

#include <stdlib.h>
#include <string.h>

#include "base/mem.h"

_Static_assert(offsetof(Stamp, time) >= sizeof(Stamp *), "a split granule keeps its time");

static bool take(const Trail *trail, size_t bytes) {
    if (trail->allowance == NULL) {
        return true;
    }
    if (*trail->allowance < (int64_t)bytes) {
        return false;
    }
    *trail->allowance -= (int64_t)bytes;
    return true;
}

static size_t cell_bytes(unsigned shift) {
    return (GRANULE_BYTES >> shift) * sizeof(Stamp);
}

static void clear(const Trail *trail, Granule *granule) {
    if (granule->live > 0) {
        free(granule->cells);
        if (trail->allowance != NULL) {
            *trail->allowance += (int64_t)cell_bytes(granule->shift);
        }
    }
    *granule = (Granule){0};
}

void trail_init(Trail *trail, uint64_t bytes, Allowance *allowance) {
    size_t count = bytes / GRANULE_BYTES / PAGE_GRANULES + 1;
    *trail = (Trail){mem_alloc(count, sizeof(Page)), count, allowance};
}

void trail_free(Trail *trail) {
    for (Page *page = trail->pages; page != trail->pages + trail->page_count; page++) {
        for (Layer layer = 0; layer < LAYER_COUNT; layer++) {
            Granule *granules = page->layers[layer];
            for (size_t i = 0; granules != NULL && i < PAGE_GRANULES; i++) {
                if (granules[i].live > 0) {
                    free(granules[i].cells);
                }
            }
            free(granules);
        }
    }
    free(trail->pages);
}

static bool split(const Trail *trail, Granule *granule, uint8_t shift) {
    if (!take(trail, cell_bytes(shift))) {
        return false;
    }
    Granule finer = {.stamp.time = granule->stamp.time, .to = GRANULE_BYTES, .shift = shift};
    finer.cells = mem_resize(NULL, 1, cell_bytes(shift));
    for (unsigned i = 0; i < (unsigned)GRANULE_BYTES >> shift; i++) {
        finer.cells[i] = granule_stamp(granule, i << shift);
        if (finer.cells[i].manner != MANNER_NONE) {
            finer.live++;
        }
    }
    clear(trail, granule);
    *granule = finer;
    return true;
}

// Whether the two runs are one, but for where they start and end.
static bool joins(const Granule *a, const Granule *b) {
    Stamp first = stamp_for_thread(a->stamp, b->stamp.thread);
    return a->live == 0 && a->from <= b->to && b->from <= a->to && a->shift == b->shift &&
           granule_origin(a) == granule_origin(b) && memcmp(&first, &b->stamp, sizeof first) == 0;
}

bool trail_put(const Trail *trail, Granule **layer, size_t index, const Granule *run) {
    if (*layer == NULL) {
        if (!take(trail, PAGE_GRANULES * sizeof **layer)) {
            return false;
        }
        *layer = mem_alloc(PAGE_GRANULES, sizeof **layer);
    }
    Granule *granule = &(*layer)[index];
    if (granule->to == 0 || (run->from <= granule->from && run->to >= granule->to)) {
        clear(trail, granule);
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
    if ((granule->live == 0 || shift < granule->shift) && !split(trail, granule, shift)) {
        return false;
    }
    for (unsigned byte = run->from; byte < run->to; byte += 1U << shift) {
        Stamp *cell = &granule->cells[byte >> shift];
        if (cell->manner == MANNER_NONE) {
            granule->live++;
        }
        *cell = granule_stamp(run, byte);
    }
    if (run->stamp.time > granule->stamp.time) {
        granule->stamp.time = run->stamp.time;
    }
    return true;
}

void trail_erase(const Trail *trail, Granule *granule, unsigned from, unsigned to) {
    unsigned size = 1U << granule->shift;
    if (from <= granule->from && to >= granule->to) {
        clear(trail, granule);
        return;
    }
    for (unsigned i = (from + size - 1) / size; granule->live > 0 && i < to / size; i++) {
        if (granule->cells[i].manner == MANNER_NONE) {
            continue;
        }
        if (granule->live == 1) {
            clear(trail, granule);
        } else {
            granule->live--;
            granule->cells[i] = (Stamp){0};
        }
    }
}
