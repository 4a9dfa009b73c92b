#include "sim/observe/race/judge.h"

#include "sim/observe/finding.h"

enum {
    PEEK_LINES = 12, // how far a plain read may stand before the atomic that it prepares
    WIDEST_ACCESS = 32,
};

// A granule in all its layers.
typedef struct {
    Page *page;
    size_t index; // in the page
    uint64_t offset;
    Granule *met[LAYER_COUNT]; // those that have stamps on the bytes at hand, else NULL
} Spot;

static Precedence precedence(const Visit *visit, Stamp earlier, unsigned thread) {
    if (earlier.manner == MANNER_NONE) {
        return ORDER_BEFORE;
    }
    if (earlier.block != visit->order->block) {
        if (visit->is_shared) {
            return ORDER_BEFORE; // an earlier block left it
        }
        if (visit->among_threads) {
            return ORDER_NONE;
        }
    }
    return order_of(visit->order, earlier, thread);
}

// As in `old = *p; do { ... atomicCAS(p, old, new) ... }`, and `if (x > *p) atomicMax(p, x)`.
static bool is_peek(const Visit *visit, Stamp read, Stamp atomic) {
    if (read.writes || atomic.manner != MANNER_SWAPPING) {
        return false;
    }
    const Site *first = finding_site_of(visit->warp, read.site);
    const Site *second = finding_site_of(visit->warp, atomic.site);
    return first->path == second->path && first->line <= second->line &&
           second->line - first->line <= PEEK_LINES;
}

// At least one of the two writes.
static Hazard hazard_of(const Visit *visit, Stamp earlier, Stamp later) {
    bool same_warp = stamps_share_warp(earlier, later);
    bool both_data = earlier.manner == MANNER_VOLATILE_DATA && later.manner == MANNER_VOLATILE_DATA;
    bool lost_update =
        stamp_is_volatile(earlier) && stamp_is_volatile(later) && earlier.updates && later.updates;
    if (earlier.manner > MANNER_CHORUS && later.manner > MANNER_CHORUS && !lost_update &&
        !both_data) {
        return HAZARD_NONE;
    }
    if (visit->in_library && same_warp && earlier.site == later.site && !later.updates) {
        return HAZARD_NONE; // a library knows what it may leave to the lanes of a warp
    }
    Precedence found = precedence(visit, earlier, later.thread);
    if (found == ORDER_BEFORE || (earlier.manner == MANNER_CHORUS && same_warp && !later.writes) ||
        is_peek(visit, earlier, later) || is_peek(visit, later, earlier)) {
        return HAZARD_NONE;
    }
    if (both_data && same_warp && !lost_update && !(earlier.writes && later.writes)) {
        return HAZARD_LOCKSTEP;
    }
    bool atomic = stamp_is_atomic(earlier) || stamp_is_atomic(later);
    return found == ORDER_UNFENCED && !atomic ? HAZARD_UNFENCED : HAZARD_UNORDERED;
}

// The bytes that one lane stores.
static void gather_value(const Visit *visit, const Granule *run, unsigned thread,
                         unsigned char *value) {
    unsigned size = visit->element_bytes;
    for (unsigned i = 0; i * size < 1U << run->shift; i++) {
        Slot slot = visit->store->in[1 + visit->first_element + i];
        const unsigned char *row = slot_row(visit->warp, slot);
        memcpy(value + (size_t)i * size, row + (size_t)(thread % WARP_LANES) * slot.bytes, size);
    }
}

// The next writer's value is compared with memory, and that writer may come before the interpreter
// has made this store: as another lane of it, or on another host thread. So it is made here too.
static void store_early(const Visit *visit, const Spot *spot, const Granule *run) {
    Slot slot = visit->store->in[1 + visit->first_element];
    unsigned char *place = visit->storage + spot->offset;
    unsigned thread = run->stamp.thread;
    if (slot.bytes == 1U << run->shift && slot.bytes == visit->element_bytes) {
        const unsigned char *row = slot_row(visit->warp, slot);
        memcpy(place + run->from, row + (size_t)(thread % WARP_LANES) * slot.bytes,
               (size_t)run->to - run->from);
        return;
    }
    for (unsigned byte = run->from; byte < run->to; byte += 1U << run->shift) {
        gather_value(visit, run, thread++, place + byte);
    }
}

// Whether a store only repeats the value that a thread beside it has stored, as in `found = 1`.
static bool is_echo(const Visit *visit, const Spot *spot, const Stamp *found, const Granule *cell,
                    const unsigned char *value) {
    Stamp writer = found[LAYER_WRITER];
    // All of a library call has one site, so its loads and stores look like updates too easily.
    bool both_update = writer.updates && cell->stamp.updates && !visit->in_library;
    return visit->store != NULL && found[LAYER_ATOMIC].manner == MANNER_NONE && !both_update &&
           precedence(visit, writer, cell->stamp.thread) != ORDER_BEFORE &&
           memcmp(visit->storage + spot->offset + cell->from, value, 1U << cell->shift) == 0;
}

static void put(const Visit *visit, const Spot *spot, Layer layer, const Granule *run) {
    if (!trail_put(visit->trail, spot->page, layer, spot->index, run,
                   &visit->history->candidates)) {
        race_tell_of_cap(visit, run->stamp);
    }
}

// A plain store has been compared with all that came before it, and stands for all of it now.
static bool supersedes(Stamp stamp) {
    return stamp.writes && stamp.manner <= MANNER_CHORUS;
}

static Layer layer_of(Stamp stamp) {
    return stamp_is_atomic(stamp) ? LAYER_ATOMIC : stamp.writes ? LAYER_WRITER : LAYER_READER;
}

static void put_first(const Visit *visit, const Spot *spot, const Granule *run) {
    put(visit, spot, layer_of(run->stamp), run);
    for (Layer layer = LAYER_ATOMIC; layer < LAYER_COUNT && supersedes(run->stamp); layer++) {
        if (spot->met[layer] != NULL) {
            trail_erase(visit->trail, spot->met[layer], run->from, run->to);
        }
    }
}

static int distance(Stamp a, Stamp b) {
    return (a.block != b.block) + !stamps_share_warp(a, b);
}

static void keep(const Visit *visit, const Spot *spot, const Stamp *found, const Granule *cell) {
    Stamp own = cell->stamp;
    Layer first = layer_of(own);
    Stamp rival = found[first + 1];
    if (first == LAYER_WRITER || precedence(visit, found[first], own.thread) == ORDER_BEFORE) {
        put_first(visit, spot, cell);
    } else if (rival.manner == MANNER_NONE ||
               distance(own, found[first]) > distance(rival, found[first]) ||
               precedence(visit, rival, own.thread) == ORDER_BEFORE) {
        put(visit, spot, first + 1, cell);
    }
}

// Gives whether it told of a race, which it does only if `may_tell`.
static bool judge_cell(const Visit *visit, const Spot *spot, Granule cell,
                       const unsigned char *value, bool may_tell) {
    Stamp found[LAYER_COUNT];
    for (Layer layer = 0; layer < LAYER_COUNT; layer++) {
        found[layer] =
            spot->met[layer] != NULL ? granule_stamp(spot->met[layer], cell.from) : (Stamp){0};
    }
    Stamp writer = found[LAYER_WRITER];
    if (visit->among_threads && !visit->is_shared && writer.manner != MANNER_NONE &&
        writer.block != cell.stamp.block && !*visit->blocks_meet) {
        *visit->blocks_meet = true;
    }
    if (is_echo(visit, spot, found, &cell, value)) {
        if (cell.stamp.manner == MANNER_PLAIN && stamps_share_warp(writer, cell.stamp)) {
            cell.stamp.manner = MANNER_CHORUS;
        }
        put(visit, spot, LAYER_WRITER, &cell);
        return false;
    }
    Hazard hazard = HAZARD_NONE;
    Layer end = !may_tell ? 0 : cell.stamp.writes ? LAYER_COUNT : LAYER_READER;
    for (Layer layer = 0; layer < end && hazard == HAZARD_NONE; layer++) {
        if (found[layer].manner != MANNER_NONE) {
            hazard = hazard_of(visit, found[layer], cell.stamp);
        }
        if (hazard != HAZARD_NONE) {
            race_tell(visit, hazard, found[layer], cell.stamp, spot->offset + cell.from);
        }
    }
    keep(visit, spot, found, &cell);
    return hazard != HAZARD_NONE;
}

// Takes the run a thread at a time, in cells as fine as any of the stamps that are there.
static void judge_closely(const Visit *visit, const Spot *spot, const Granule *run) {
    uint8_t shift = run->shift;
    for (Layer layer = 0; layer < LAYER_COUNT; layer++) {
        if (spot->met[layer] != NULL && spot->met[layer]->shift < shift) {
            shift = spot->met[layer]->shift;
        }
    }
    unsigned char value[WIDEST_ACCESS];
    for (unsigned start = run->from; start < run->to; start += 1U << run->shift) {
        Granule cell = {.stamp = granule_stamp(run, start), .shift = shift};
        if (visit->store != NULL) {
            gather_value(visit, run, cell.stamp.thread, value);
        }
        bool told = false;
        for (unsigned byte = 0; byte < 1U << run->shift; byte += 1U << shift) {
            cell.from = (uint8_t)(start + byte);
            cell.to = (uint8_t)(cell.from + (1U << shift));
            told |= judge_cell(visit, spot, cell, value + byte, !told);
        }
    }
}

// Whether all that the granule holds on the run's bytes is in the past of the run's threads.
static bool is_settled(const Visit *visit, const Granule *granule, const Granule *run) {
    if (granule->live == 0 && granule->stamp.block == run->stamp.block &&
        (granule->stamp.time < visit->order->met ||
         (granule->shift == run->shift && granule_origin(granule) == granule_origin(run)))) {
        return true;
    }
    unsigned step = 1U << (granule->shift < run->shift ? granule->shift : run->shift);
    for (unsigned byte = run->from; byte < run->to; byte += step) {
        unsigned thread = run->stamp.thread + ((byte - run->from) >> run->shift);
        if (precedence(visit, granule_stamp(granule, byte), thread) != ORDER_BEFORE) {
            return false;
        }
    }
    return true;
}

static void judge_spot(const Visit *visit, Spot *spot, const Granule *run) {
    bool settled = true;
    for (Layer layer = 0; layer < LAYER_COUNT; layer++) {
        Granule *granules = spot->page->layers[layer];
        Granule *granule = granules != NULL ? &granules[spot->index] : NULL;
        if (granule == NULL || granule->to == 0) {
            continue;
        }
        if (visit->is_shared && granule->stamp.time < visit->order->met) {
            trail_erase(visit->trail, granule, 0, GRANULE_BYTES);
        } else if (granule->from < run->to && run->from < granule->to) {
            spot->met[layer] = granule;
            settled = settled && is_settled(visit, granule, run);
        }
    }
    if (settled) {
        put_first(visit, spot, run);
    } else {
        judge_closely(visit, spot, run);
    }
    if (visit->store != NULL) {
        store_early(visit, spot, run);
    }
}

void race_judge(const Visit *visit, uint64_t granule, const Granule *run) {
    Spot spot = {.page = &visit->trail->pages[granule / PAGE_GRANULES],
                 .index = granule % PAGE_GRANULES,
                 .offset = granule * GRANULE_BYTES};
    bool contended = visit->among_threads && !visit->is_shared;
    if (contended) {
        page_lock(spot.page);
    }
    judge_spot(visit, &spot, run);
    if (contended) {
        page_unlock(spot.page);
    }
}
