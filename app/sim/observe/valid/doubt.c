// A hash table of the rows that hold a doubt. The warp has one only while there is such a row.

#include "sim/observe/valid/doubt.h"

#include <limits.h>
#include <stdlib.h>

#include "sim/observe/valid/host.h"

enum {
    BUCKET_BITS = 7,
    // A row is a number in its low half. The high half says of what.
    KIND_SHIFT = 32,
    KIND_LOCAL = BANK_COUNT,
    KIND_OFFERS,
    // Plus the frame's depth. Frames of one depth can share rows, since they share no lane.
    KIND_FRAME,
};

enum {
    LAUNCH_ALLOWANCE = 1 << 24, // for all blocks together, and again for each of the outer two
    ECONOMY = 32,
    LEAST_ALLOWANCE = WARP_LANES,
};

typedef struct Doubts Doubts;
typedef struct Entry Entry;

struct Entry {
    Row row;
    Entry *next;
    Mask lanes;
    Doubt values[WARP_LANES];
};

struct Doubts {
    Entry *buckets[1 << BUCKET_BITS];
    size_t count;
};

static _Atomic int first_troubled_launch = INT_MAX;
static atomic_bool fell_short;

static Row row_of(uint64_t kind, uint32_t number) {
    return kind << KIND_SHIFT | number;
}

Row doubt_row(const Warp *warp, Slot slot) {
    return row_of(slot.bank == BANK_FRAME ? KIND_FRAME + warp->frame->depth : slot.bank,
                  slot.offset);
}

Row doubt_offers(void) {
    return row_of(KIND_OFFERS, 0);
}

// Where the row's entry is linked, or would be.
static Entry **link_to(Doubts *doubts, Row row) {
    Entry **link = &doubts->buckets[row * 0x9E3779B97F4A7C15ULL >> (64 - BUCKET_BITS)];
    while (*link != NULL && (*link)->row != row) {
        link = &(*link)->next;
    }
    return link;
}

static Entry *find(const Warp *warp, Row row) {
    return warp->doubts != NULL ? *link_to(warp->doubts, row) : NULL;
}

Mask doubt_lanes(const Warp *warp, Row row) {
    const Entry *entry = find(warp, row);
    return entry != NULL ? entry->lanes : 0;
}

const Doubt *doubt_get(const Warp *warp, Row row, unsigned lane) {
    static const Doubt none;
    const Entry *entry = find(warp, row);
    return entry != NULL && (entry->lanes >> lane & 1) != 0 ? &entry->values[lane] : &none;
}

void doubt_set(Warp *warp, Row row, unsigned lane, const Doubt *doubt) {
    if (doubt->bits == 0) {
        doubt_clear(warp, row, 1U << lane);
        return;
    }
    if (warp->doubts == NULL) {
        warp->doubts = mem_alloc(1, sizeof *warp->doubts);
    }
    Entry **link = link_to(warp->doubts, row);
    if (*link == NULL) {
        *link = mem_alloc(1, sizeof **link);
        (*link)->row = row;
        warp->doubts->count++;
    }
    (*link)->lanes |= 1U << lane;
    (*link)->values[lane] = *doubt;
}

// True if that was the last of the entry.
static bool drop_lanes(Doubts *doubts, Entry **link, Mask lanes) {
    Entry *entry = *link;
    entry->lanes &= ~lanes;
    if (entry->lanes != 0) {
        return false;
    }
    *link = entry->next;
    free(entry);
    doubts->count--;
    return true;
}

static void free_if_empty(Warp *warp) {
    if (warp->doubts->count == 0) {
        free(warp->doubts);
        warp->doubts = NULL;
    }
}

void doubt_clear(Warp *warp, Row row, Mask lanes) {
    Entry **link = warp->doubts != NULL ? link_to(warp->doubts, row) : NULL;
    if (link != NULL && *link != NULL) {
        drop_lanes(warp->doubts, link, lanes);
        free_if_empty(warp);
    }
}

Doubt doubt_get_local(const Warp *warp, unsigned lane, uint32_t offset, unsigned bytes) {
    Doubt value = {0};
    for (unsigned done = 0; done < bytes; done += 4) {
        const Doubt *word = doubt_get(warp, row_of(KIND_LOCAL, (offset + done) / 4), lane);
        if (word->bits != 0) {
            value.bits |= word->bits >> 8 * (offset % 4) << 8 * done;
            value.reading = word->reading;
        }
    }
    value.bits &= doubt_all_bits(bytes);
    return value;
}

void doubt_set_local(Warp *warp, unsigned lane, uint32_t offset, unsigned bytes,
                     const Doubt *doubt) {
    unsigned shift = 8 * (offset % 4);
    uint64_t covered = (uint32_t)(doubt_all_bits(bytes) << shift);
    for (unsigned done = 0; done < bytes; done += 4) {
        Row row = row_of(KIND_LOCAL, (offset + done) / 4);
        const Doubt *old = doubt_get(warp, row, lane);
        uint64_t bits = (doubt->bits >> 8 * done << shift) & covered;
        if ((bits | old->bits) != 0) {
            doubt_set(warp, row, lane,
                      &(Doubt){(old->bits & ~covered) | bits, (bits != 0 ? doubt : old)->reading});
        }
    }
}

// Drops the lanes from the rows between two, which are included.
static void drop_rows(Warp *warp, Row first, Row last, Mask lanes) {
    if (warp->doubts == NULL) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(warp->doubts->buckets); i++) {
        for (Entry **link = &warp->doubts->buckets[i]; *link != NULL;) {
            if ((*link)->row < first || (*link)->row > last ||
                !drop_lanes(warp->doubts, link, lanes)) {
                link = &(*link)->next;
            }
        }
    }
    free_if_empty(warp);
}

void doubt_leave_frame(Warp *warp, Mask lanes) {
    const Frame *frame = warp->frame;
    drop_rows(warp, row_of(KIND_LOCAL, frame->local_start / 4), row_of(KIND_LOCAL, UINT32_MAX),
              lanes);
    drop_rows(warp, row_of(KIND_FRAME + frame->depth, 0), UINT64_MAX, lanes);
}

void doubt_clear_all(Warp *warp) {
    drop_rows(warp, 0, UINT64_MAX, ALL_LANES);
}

int32_t doubt_allowance(const Block *block, const Grid *grid) {
    bool outer = block->number == 0 || block->number + 1 == grid->block_count;
    uint64_t share = LAUNCH_ALLOWANCE / grid->warp_count / (outer ? 1 : grid->block_count);
    share /= grid->plan->number > first_troubled_launch ? ECONOMY : 1;
    return share > LEAST_ALLOWANCE ? (int32_t)share : LEAST_ALLOWANCE;
}

bool doubt_spend(Warp *warp, Mask lanes) {
    if (warp->allowance > 0) {
        warp->allowance -= (int32_t)lane_count(lanes);
        return true;
    }
    doubt_clear_all(warp);
    doubt_economise(warp);
    if (!fell_short) {
        fell_short = true;
    }
    return false;
}

bool valid_fell_short(void) {
    return fell_short;
}

void doubt_economise(const Warp *warp) {
    int launch = warp->worker->grid->plan->number;
    if (launch < first_troubled_launch) {
        first_troubled_launch = launch;
    }
}
