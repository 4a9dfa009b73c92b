// From the sample to judgements about the whole launch.

#include <math.h>
#include <stdlib.h>

#include "gpu/traffic.h"
#include "sim/observe/sample/state.h"

enum {
    LINE_SECTORS = 4,
    AREA_SECTORS = 16, // atomics on this many in a row take turns, even on different words
    SAME_TIME = 4,     // accesses; warps this close wait together for a line that one has asked for
    L1_BYTES = 64 << 10, // that an array can count on having there
    BURST_SECTORS = 2,   // device memory gives no fewer
};

typedef enum {
    KEY_LINE,
    KEY_SECTOR, // these two only for atomics
    KEY_AREA,
    KEY_COUNT,
} KeyKind;

// What the sample has done to a line, a sector or an area.
typedef struct {
    uint64_t key;                // 0 while it is free
    float turns[SAMPLED_BLOCKS]; // of atomics, scaled up
    uint32_t position;           // this and the next two: of the latest load that missed
    uint8_t warp, block;
    uint8_t loaded, stored; // a bit for each sector
} Entry;

// Of one allocation, in all the launch.
typedef struct {
    const Window *window;
    double read, written, cached;      // sectors that no block has used before
    double loaded_bytes, stored_bytes; // that the lanes asked for
    double missed_sectors, missed_lines, slow_loads;
} ArrayUse;

typedef struct {
    const Grid *grid;
    Entry *entries;
    size_t entry_mask;
    LIST(ArrayUse) usages;
    double (*weights)[USE_COUNT]; // by site: the requests that one in the sample stands for
    double passes[USE_COUNT];
    double atomic_turns, atomic_lines;
} Judge;

static Entry *entry_for(const Judge *judge, KeyKind kind, uint64_t number) {
    const uint64_t key = number * KEY_COUNT + kind + 1;
    size_t at = (size_t)(key * UINT64_C(0x9E3779B97F4A7C15) >> 40);
    while (judge->entries[at &= judge->entry_mask].key != key && judge->entries[at].key != 0) {
        at++;
    }
    judge->entries[at].key = key;
    return &judge->entries[at];
}

static ArrayUse *usage_of(Judge *judge, const Window *window) {
    for (size_t i = judge->usages.count; i > 0; i--) {
        if (judge->usages.items[i - 1].window == window) {
            return &judge->usages.items[i - 1];
        }
    }
    ArrayUse *usage = LIST_PUSH(&judge->usages);
    usage->window = window;
    return usage;
}

// The part of the launch that a sampled block's first uses stand for, where groups of `blocks`
// share a cache: the first block of each finds it empty, and the rest are like the second.
static double share_of(const Judge *judge, size_t block, double blocks) {
    if (judge->grid->block_count == 1) {
        return 1;
    }
    return SAMPLED_BLOCKS * (block == 0 ? 1 : blocks - 1) / blocks;
}

static bool is_on_its_way(const Entry *line, const Sampled *access, size_t block) {
    return line->block == block && line->warp != access->warp &&
           access->position <= line->position + SAME_TIME;
}

// Marks the sectors as used, and gives those that were not.
static unsigned use_sectors(ArrayUse *usage, Entry *line, Use use, unsigned wanted, double weight) {
    const unsigned fresh = wanted & ~(unsigned)(use == USE_LOAD ? line->loaded : line->stored);
    const unsigned known = line->loaded | line->stored;
    usage->cached += known == 0 ? LINE_SECTORS * weight : 0;
    for (unsigned burst = (1U << BURST_SECTORS) - 1; burst < 1U << LINE_SECTORS;
         burst <<= BURST_SECTORS) {
        const bool fetched = use != USE_STORE && (fresh & burst) != 0 && (known & burst) == 0;
        usage->read += fetched ? BURST_SECTORS * weight : 0;
    }
    usage->written += use != USE_LOAD ? lane_count(fresh) * weight : 0;
    *(use == USE_LOAD ? &line->loaded : &line->stored) |= (uint8_t)wanted;
    return fresh;
}

static void judge_global(Judge *judge, const Sampled *access, const Sector *sectors, size_t block) {
    const double blocks = (double)judge->grid->block_count;
    const double weight = judge->weights[access->site][access->use];
    const double in_l1 =
        weight * share_of(judge, block, fmax(1, blocks / judge->grid->plan->sm_count));
    const double in_l2 = weight * share_of(judge, block, blocks);
    ArrayUse *usage = usage_of(judge, access->window);
    bool slow = access->skips_l1;
    for (const Sector *sector = sectors, *end = sectors + access->sector_count; sector < end;) {
        const uint64_t number = sector->number / LINE_SECTORS;
        unsigned wanted = 0;
        for (; sector < end && sector->number / LINE_SECTORS == number; sector++) {
            wanted |= 1U << sector->number % LINE_SECTORS;
        }
        Entry *line = entry_for(judge, KEY_LINE, number);
        const unsigned fresh = use_sectors(usage, line, access->use, wanted, in_l2);
        const unsigned missed = access->skips_l1 ? wanted : fresh;
        if (access->use == USE_LOAD && missed != 0) {
            usage->missed_sectors += lane_count(missed) * in_l1;
            usage->missed_lines += in_l1;
            line->position = access->position;
            line->warp = (uint8_t)access->warp;
            line->block = (uint8_t)block;
        }
        slow |= access->use == USE_LOAD && (missed != 0 || is_on_its_way(line, access, block));
    }
    *(access->use == USE_LOAD ? &usage->loaded_bytes : &usage->stored_bytes) +=
        weight * access->bytes;
    usage->slow_loads += slow ? in_l1 : 0;
}

static void judge_atomic(Judge *judge, const Sampled *access, const Sector *sectors, size_t block) {
    const double weight = judge->weights[access->site][USE_ATOMIC];
    judge->atomic_lines += weight * access->line_count;
    for (const Sector *sector = sectors; sector < sectors + access->sector_count; sector++) {
        const double turns = weight * sector->turns;
        judge->atomic_turns += turns;
        entry_for(judge, KEY_AREA, sector->number / AREA_SECTORS)->turns[block] += (float)turns;
        if (access->is_real) {
            entry_for(judge, KEY_SECTOR, sector->number)->turns[block] += (float)turns;
        }
    }
}

// A place that only one of the two blocks uses is that block's own, and so never busy for long.
static uint64_t hottest(const Judge *judge, KeyKind kind) {
    double most = 0;
    for (size_t i = 0; i <= judge->entry_mask && judge->atomic_turns > 0; i++) {
        const Entry *entry = &judge->entries[i];
        if (entry->key != 0 && (entry->key - 1) % KEY_COUNT == kind) {
            const double own = fmax(entry->turns[0], entry->turns[1]) *
                               share_of(judge, 0, (double)judge->grid->block_count);
            most = fmax(most, fmax(own, SAMPLED_BLOCKS * fmin(entry->turns[0], entry->turns[1])));
        }
    }
    return (uint64_t)most;
}

static uint64_t requests_of(const Counters *counters, Use use) {
    const uint64_t requests[USE_COUNT] = {
        [USE_LOAD] = counters->global_load_requests,
        [USE_STORE] = counters->global_store_requests,
        [USE_ATOMIC] = counters->global_atomic_requests,
        [USE_SHARED] = counters->shared_load_requests + counters->shared_store_requests,
        [USE_SHARED_ATOMIC] = counters->shared_atomic_requests,
        [USE_LOCAL] = counters->local_requests,
        [USE_CONSTANT] = counters->constant_requests,
    };
    return requests[use];
}

// What the sample missed finds nothing in a cache, and nothing else in its way.
static void judge_unsampled(Judge *judge, const Counters *line, Use use) {
    const double requests = (double)requests_of(line, use);
    ArrayUse *usage = usage_of(judge, NULL);
    judge->passes[use] += use != USE_CONSTANT ? requests : 0;
    if (use == USE_LOAD) {
        usage->missed_sectors += (double)line->global_load_sectors;
        usage->missed_lines += (double)line->global_load_lines;
        usage->slow_loads += requests;
        usage->loaded_bytes += (double)line->global_load_bytes;
        usage->read += (double)line->global_load_sectors;
        usage->cached += (double)line->global_load_sectors;
    } else if (use == USE_STORE) {
        usage->written += (double)line->global_store_sectors;
        usage->stored_bytes += (double)line->global_store_bytes;
        usage->cached += (double)line->global_store_sectors;
    } else if (use == USE_ATOMIC) {
        judge->atomic_turns += (double)line->global_atomic_sectors;
        judge->atomic_lines += (double)line->global_atomic_sectors;
    }
}

static void weigh(Judge *judge, Sample *const *samples, size_t sample_count,
                  const Counters *const *by_site) {
    for (size_t block = 0; block < sample_count; block++) {
        LIST_EACH (access, &samples[block]->accesses) {
            judge->weights[access->site][access->use] += access->is_first;
        }
    }
    for (size_t site = 0; site < judge->grid->kernel->module->source.sites.count; site++) {
        for (Use use = 0; by_site[site] != NULL && use < USE_COUNT; use++) {
            double *weight = &judge->weights[site][use];
            if (*weight > 0) {
                *weight = (double)requests_of(by_site[site], use) / *weight;
            } else {
                judge_unsampled(judge, by_site[site], use);
            }
        }
    }
}

static double unused_share(double sectors, double bytes) {
    return fmax(0, 1 - bytes / fmax(1, sectors * TRAFFIC_SECTOR_BYTES));
}

// L2 serves data that blocks share. But a sector that another block wants for its other bytes may
// be gone by then, and one that is written in part must be read first.
static double moved_sectors(const ArrayUse *usage, double size) {
    const double read = usage->read;
    const double written = usage->written;
    const double again = fmax(0, read - size) * unused_share(read, usage->loaded_bytes);
    const double filled =
        read > 0 ? 0 : fmin(size, written) * unused_share(written, usage->stored_bytes);
    return fmin(size, read) + again + fmin(size, written) + filled;
}

// An array that fits in L1 is fetched once by each SM. No more of any array can be used than it
// has.
static void add_usage(const Judge *judge, const ArrayUse *usage, Counters *counters) {
    const double bytes = (double)(usage->window != NULL ? usage->window->allocation.bytes
                                                        : counters->global_footprint_bytes);
    const double sectors = ceil(bytes / TRAFFIC_SECTOR_BYTES);
    const double fetches = sectors * judge->grid->plan->sm_count;
    const double part =
        bytes <= L1_BYTES && usage->missed_sectors > fetches ? fetches / usage->missed_sectors : 1;
    counters->missed_sectors += (uint64_t)(usage->missed_sectors * part);
    counters->missed_lines += (uint64_t)(usage->missed_lines * part);
    counters->slow_loads += (uint64_t)(usage->slow_loads * part);
    counters->cached_bytes += (uint64_t)fmin(sectors, usage->cached) * TRAFFIC_SECTOR_BYTES;
    counters->moved_bytes += (uint64_t)moved_sectors(usage, sectors) * TRAFFIC_SECTOR_BYTES;
}

// A power of two, with a third of it free at least.
static size_t room_for(Sample *const *samples, size_t sample_count) {
    size_t keys = 0;
    for (size_t block = 0; block < sample_count; block++) {
        LIST_EACH (access, &samples[block]->accesses) {
            keys += access->line_count +
                    (access->use == USE_ATOMIC ? access->line_count + access->sector_count : 0);
        }
    }
    size_t capacity = 2;
    while (2 * capacity < 3 * keys) {
        capacity *= 2;
    }
    return capacity;
}

void samples_judge(const Grid *grid, bool faulted, const Counters *const *by_site,
                   Counters *counters) {
    const size_t sample_count = faulted ? 0 : SAMPLED_BLOCKS;
    Sample *const *samples = grid->samples;
    const size_t capacity = room_for(samples, sample_count);
    Judge judge = {
        .grid = grid, .entries = mem_alloc(capacity, sizeof(Entry)), .entry_mask = capacity - 1};
    judge.weights = mem_alloc(grid->kernel->module->source.sites.count, sizeof *judge.weights);
    weigh(&judge, samples, sample_count, by_site);
    for (size_t block = 0; block < sample_count; block++) {
        size_t sector = 0;
        LIST_EACH (access, &samples[block]->accesses) {
            judge.passes[access->use] += judge.weights[access->site][access->use] * access->passes;
            if (access->use <= USE_ATOMIC) {
                judge_global(&judge, access, &samples[block]->sectors.items[sector], block);
            }
            if (access->use == USE_ATOMIC) {
                judge_atomic(&judge, access, &samples[block]->sectors.items[sector], block);
            }
            sector += access->sector_count;
        }
    }
    LIST_EACH (usage, &judge.usages) {
        add_usage(&judge, usage, counters);
    }
    const double *passes = judge.passes;
    counters->l1_passes += (uint64_t)(passes[USE_LOAD] + passes[USE_STORE] + passes[USE_ATOMIC] +
                                      passes[USE_LOCAL] + passes[USE_CONSTANT]);
    counters->shared_passes += (uint64_t)(passes[USE_SHARED] + passes[USE_SHARED_ATOMIC]) +
                               counters->shared_load_bank_conflicts +
                               counters->shared_store_bank_conflicts;
    counters->atomic_turns += (uint64_t)judge.atomic_turns;
    counters->atomic_lines += (uint64_t)judge.atomic_lines;
    counters->hot_word_turns += hottest(&judge, KEY_SECTOR);
    counters->hot_area_turns += hottest(&judge, KEY_AREA);
    free(judge.entries);
    free(judge.usages.items);
    free(judge.weights);
}
