// A probe's start and end.

#include <stdlib.h>

#include "sim/observe/finding.h"
#include "sim/observe/probe/state.h"

static void clamp_focus(Probe *probe) {
    const Shape size = probe->grid->plan->grid;
    Focus *focus = &probe->closeup.focus;
    bool outside = false;
    for (int axis = 0; axis < SHAPE_AXES; axis++) {
        if (focus->block.axis[axis] >= size.axis[axis]) {
            focus->block.axis[axis] = size.axis[axis] - 1;
            outside = true;
        }
    }
    if (outside) {
        buffer_add(&probe->note, "The grid has no such block, so this is block ");
        finding_add_index(&probe->note, focus->block, size);
        buffer_add(&probe->note, ". ");
    }
    const int last_warp = (int)probe->grid->warp_count - 1;
    if (focus->warp < 0 || focus->warp > last_warp) {
        focus->warp = focus->warp < 0 ? 0 : last_warp;
        buffer_addf(&probe->note, "The block has no such warp, so this is warp %d. ", focus->warp);
    }
}

Probe *probe_new(const Grid *grid) {
    Probe *probe = mem_alloc(1, sizeof *probe);
    probe->grid = grid;
    probe->closeup.focus = *grid->plan->focus;
    clamp_focus(probe);
    const Shape index = probe->closeup.focus.block;
    const Shape size = grid->plan->grid;
    probe->block = ((uint64_t)index.z * size.y + index.y) * size.x + index.x;
    return probe;
}

bool probe_wants(const Probe *probe, const Block *block) {
    return block->number == probe->block;
}

static void forget_block(Closeup *closeup) {
    LIST_EACH (array, &closeup->arrays) {
        free(array->name);
    }
    LIST_EACH (step, &closeup->steps) {
        probe_touches_free(&step->touches);
    }
    probe_touches_free(&closeup->touches);
    closeup->arrays.count = closeup->steps.count = 0;
    closeup->cut_short = false;
}

void probe_report(Probe *probe, const Tally *total, uint64_t faulty_block) {
    Closeup *closeup = &probe->closeup;
    // Whether another thread got to a block after the faulty one is a matter of chance.
    if (probe->segments_run == 0 || (!probe->grid->ordered && probe->block > faulty_block)) {
        forget_block(closeup);
        buffer_add(&probe->note,
                   "A fault in another block stopped the kernel before this one ran. ");
    }
    probe_list_ptx(probe, total);
    const size_t length = probe->note.length; // it ends with a space
    closeup->note = mem_strndup(buffer_text(&probe->note), length > 0 ? length - 1 : 0);
    probe->grid->plan->on_closeup(closeup);
}

void probe_free(Probe *probe) {
    if (probe == NULL) {
        return;
    }
    Closeup *closeup = &probe->closeup;
    forget_block(closeup);
    LIST_EACH (line, &closeup->ptx) {
        free(line->text);
    }
    LIST_EACH (runs, &probe->first_runs) {
        free(*runs);
    }
    free(closeup->arrays.items);
    free(closeup->ptx.items);
    free(closeup->steps.items);
    free(closeup->note);
    buffer_free(&probe->note);
    free(probe->owners.items);
    free(probe->first_runs.items);
    free(probe->stretches.items);
    free(probe->visited.items);
    free(probe);
}
