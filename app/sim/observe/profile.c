#include "sim/observe/profile.h"

#include <stdlib.h>

#include "sim/ptx/effort.h"

static void add_counters(Counters *sum, const Counters *part) {
#define ADD_COUNTER(name) sum->name += part->name;
    COUNTERS(ADD_COUNTER)
#undef ADD_COUNTER
}

static void add_instructions(const Sheet *sheet) {
    const Routine *routine = sheet->routine;
    for (size_t i = 0; i < routine->function->instructions.count; i++) {
        const Effort *effort = &routine->efforts[i];
        const Passage passage = sheet->passages[effort->segment];
        Counters *counters = &sheet->lines[effort->line];
        const bool written = routine->function->instructions.items[i].text != NULL;
        counters->warp_instructions += written * passage.runs;
        counters->thread_instructions += written * passage.lanes;
        counters->float_operations += effort->float_operations * passage.lanes;
        counters->double_operations += effort->double_operations * passage.lanes;
        counters->slow_instructions += effort->slow * passage.runs;
        counters->branches += effort->branches * passage.runs;
    }
}

static Counters *find_line(LineProfile *lines, const Site *site) {
    LIST_EACH (line, lines) {
        if (line->file == site->path && line->line == site->line) {
            return &line->counters;
        }
    }
    LineCounters *line = LIST_PUSH(lines);
    line->file = (char *)site->path;
    line->line = site->line;
    return &line->counters;
}

static int compare_lines(const void *left, const void *right) {
    const LineCounters *a = left;
    const LineCounters *b = right;
    const int order = strcmp(a->file, b->file);
    return order != 0 ? order : (a->line > b->line) - (a->line < b->line);
}

void profile_add_up(const Grid *grid, Tally *total, uint64_t footprint, Counters *counters) {
    const Site *sites = grid->kernel->module->source.sites.items;
    LineProfile *lines = grid->plan->lines;
    tally_sheet(total, grid->kernel->routine, 0)->lines->global_footprint_bytes = footprint;
    LIST_EACH (entry, &total->sheets) {
        const Sheet *sheet = *entry;
        add_instructions(sheet);
        for (uint32_t i = 0; i < sheet->routine->sites.count; i++) {
            add_counters(counters, &sheet->lines[i]);
            if (lines != NULL && sheet->lines[i].warp_instructions > 0) {
                add_counters(find_line(lines, &sites[sheet_site(sheet, i)]), &sheet->lines[i]);
            }
        }
    }
    if (lines != NULL && lines->count > 0) {
        qsort(lines->items, lines->count, sizeof *lines->items, compare_lines);
    }
}
