#include "sim/observe/tally.h"

#include <stdlib.h>

// A sheet is nothing but counts, so it can be handled as an array of them.
static uint64_t *counts_of(const Sheet *sheet) {
    return (uint64_t *)sheet->lines;
}

static size_t count_of(const Routine *routine) {
    return (routine->sites.count * sizeof(Counters) + routine->segment_count * sizeof(Passage)) /
           sizeof(uint64_t);
}

static Sheet *find_or_add(Tally *tally, const Routine *routine, uint32_t call_site) {
    LIST_EACH (sheet, &tally->sheets) {
        if ((*sheet)->routine == routine && (*sheet)->call_site == call_site) {
            return *sheet;
        }
    }
    Counters *lines = mem_alloc(count_of(routine), sizeof(uint64_t));
    Sheet *sheet = mem_alloc(1, sizeof *sheet);
    *sheet = (Sheet){routine, call_site, (uint32_t)tally->sheets.count, lines,
                     (Passage *)(lines + routine->sites.count)};
    *LIST_PUSH(&tally->sheets) = sheet;
    return sheet;
}

Sheet *tally_sheet(Tally *tally, const Routine *routine, uint32_t call_site) {
    const size_t hash = (uintptr_t)routine / sizeof *routine + (size_t)call_site * 11;
    Sheet **recent = &tally->recent[hash % COUNT_OF(tally->recent)];
    if (*recent == NULL || (*recent)->routine != routine || (*recent)->call_site != call_site) {
        *recent = find_or_add(tally, routine, call_site);
    }
    return *recent;
}

static void deposit_counts(Tally *tally) {
    LIST_EACH (sheet, &tally->sheets) {
        uint64_t *counter = counts_of(*sheet);
        for (uint64_t *end = counter + count_of((*sheet)->routine); counter < end; counter++) {
            if (*counter != 0) {
                *LIST_PUSH(&tally->deposits) = (Deposit){counter, *counter, tally->first_batch};
                *counter = 0;
            }
        }
    }
}

// Another worker's fault cannot fall inside an unbroken run of batches.
void tally_begin_batch(Tally *tally, uint64_t batch) {
    if (batch != tally->end_batch) {
        deposit_counts(tally);
        tally->first_batch = batch;
    }
    tally->end_batch = batch + 1;
}

void tally_gather(Tally *total, Tally *part, uint64_t last_batch) {
    spans_add(&total->spans, part->spans);
    deposit_counts(part);
    LIST_EACH (deposit, &part->deposits) {
        *deposit->counter += deposit->batch <= last_batch ? deposit->amount : 0;
    }
    LIST_EACH (sheet, &part->sheets) {
        const uint64_t *counts = counts_of(*sheet);
        uint64_t *sums = counts_of(tally_sheet(total, (*sheet)->routine, (*sheet)->call_site));
        for (size_t i = 0, count = count_of((*sheet)->routine); i < count; i++) {
            sums[i] += counts[i];
        }
    }
}

void tally_free(Tally *tally) {
    LIST_EACH (sheet, &tally->sheets) {
        free((*sheet)->lines);
        free(*sheet);
    }
    free(tally->sheets.items);
    free(tally->deposits.items);
    *tally = (Tally){0};
}
