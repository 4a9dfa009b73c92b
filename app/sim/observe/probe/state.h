// What the files of the probe share.
#pragma once

#include "sim/observe/probe/probe.h"

// The step that some of the running segment's instructions belong to.
typedef struct {
    uint32_t first_instruction;
    size_t step;
} Stretch;

// An access whose values are still to be read from memory.
typedef struct {
    const Warp *warp;
    const unsigned char *storage; // of the array; NULL for local memory
    Touch *touches[2];            // the focused warp's and the step's; either may be NULL
} Unsettled;

struct Probe {
    const Grid *grid;
    uint64_t block;
    Closeup closeup; // it borrows its files and findings, and owns the rest
    Buffer note;
    uint64_t segments_run;

    // touches.c
    LIST(const void *) owners;   // of each array: a window, a shared array, or NULL if local
    LIST(uint64_t *) first_runs; // by sheet and instruction: `segments_run` when it first ran
    Unsettled unsettled;

    // steps.c
    LIST(Stretch) stretches;
    size_t stretch;  // the one that the running segment is known to have reached
    Indexes visited; // the instructions at which the last step entered its line
    size_t step_touches;
};

// A new touch in the step that runs the op, or NULL if no step is being recorded.
Touch *probe_step_touch(Probe *probe, const Warp *warp, const Op *op);
void probe_touches_free(Touches *touches);
// Fills in the close-up's PTX.
void probe_list_ptx(Probe *probe, const Tally *total);

static inline const Site *probe_site(const Probe *probe, const Sheet *sheet, uint32_t line) {
    return &probe->grid->kernel->module->source.sites.items[sheet_site(sheet, line)];
}

static inline uint32_t probe_instruction(const Warp *warp, const Op *op) {
    return (uint32_t)(op->instruction - warp->frame->routine->function->instructions.items);
}
