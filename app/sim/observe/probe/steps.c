// The steps of the block in a close-up.
//
// A segment has no way out before its end, so all its steps are written down when it starts. Only
// a fault takes some back.

#include "sim/observe/probe/state.h"
#include "sim/ptx/effort.h"

enum {
    MAX_STEP_TOUCHES = 2 * CLOSEUP_MAX_STEPS // a call to a library is one step, however long
};

static bool has_visited(const Probe *probe, uint32_t instruction) {
    LIST_EACH (visited, &probe->visited) {
        if (*visited == instruction) {
            return true;
        }
    }
    return false;
}

// A step goes on through library code. In the program's own, a new one starts where the lanes
// change, and where a loop comes round.
static bool continues(const Probe *probe, const Warp *warp, const Site *site, bool is_library,
                      uint32_t instruction) {
    if (probe->closeup.steps.count == 0) {
        return false;
    }
    const WarpStep *last = &probe->closeup.steps.items[probe->closeup.steps.count - 1];
    if (last->warp != (int)warp->index || last->file != site->path || last->line != site->line ||
        last->barrier) {
        return false;
    }
    return is_library ? (warp->active & ~last->lanes) == 0
                      : warp->active == last->lanes && !has_visited(probe, instruction);
}

static void enter_line(Probe *probe, const Warp *warp, uint32_t line, uint32_t instruction) {
    Closeup *closeup = &probe->closeup;
    const Sheet *sheet = warp->frame->sheet;
    const Site *site = probe_site(probe, sheet, line);
    const bool is_library = sheet->routine->sites.items[line] == 0;
    if (!continues(probe, warp, site, is_library, instruction)) {
        probe->visited.count = 0;
        *LIST_PUSH(&closeup->steps) = (WarpStep){.warp = (int)warp->index,
                                                 .file = (char *)site->path,
                                                 .line = site->line,
                                                 .lanes = warp->active,
                                                 .alive = warp->alive,
                                                 .finding = ""};
    }
    if (!is_library) {
        *LIST_PUSH(&probe->visited) = instruction;
    }
    *LIST_PUSH(&probe->stretches) = (Stretch){instruction, closeup->steps.count - 1};
}

void probe_segment(const Warp *warp, const Segment *segment) {
    Probe *probe = warp->probe;
    Closeup *closeup = &probe->closeup;
    probe_settle(probe);
    probe->segments_run++;
    probe->stretches.count = probe->stretch = 0;
    if (!closeup->focus.steps || closeup->cut_short) {
        return;
    }
    const Effort *efforts = warp->frame->routine->efforts;
    const uint32_t first = segment->first_instruction;
    for (uint32_t i = first; i < first + segment->instructions; i++) {
        if (i > first && efforts[i].line == efforts[i - 1].line) {
            continue;
        }
        if (closeup->steps.count == CLOSEUP_MAX_STEPS || probe->step_touches >= MAX_STEP_TOUCHES) {
            closeup->cut_short = true;
            *LIST_PUSH(&probe->stretches) = (Stretch){i, closeup->steps.count};
            return;
        }
        enter_line(probe, warp, efforts[i].line, i);
    }
}

// NULL if it is not recorded.
static WarpStep *step_of(Probe *probe, const Warp *warp, const Op *op) {
    if (probe->stretches.count == 0) {
        return NULL;
    }
    const uint32_t instruction = probe_instruction(warp, op);
    probe->stretch = probe->stretches.count - 1;
    while (probe->stretch > 0 &&
           probe->stretches.items[probe->stretch].first_instruction > instruction) {
        probe->stretch--;
    }
    const size_t step = probe->stretches.items[probe->stretch].step;
    return step < probe->closeup.steps.count ? &probe->closeup.steps.items[step] : NULL;
}

Touch *probe_step_touch(Probe *probe, const Warp *warp, const Op *op) {
    WarpStep *step = step_of(probe, warp, op);
    probe->step_touches += step != NULL;
    return step != NULL ? LIST_PUSH(&step->touches) : NULL;
}

void probe_barrier(const Warp *warp, const Op *op) {
    WarpStep *step = step_of(warp->probe, warp, op);
    if (step != NULL && (op->operation->traits & TRAIT_JUMP) != 0) { // it waits there
        step->barrier = true;
    }
}

// The warp's step on this line: in what is left of the running segment, or else its latest.
static WarpStep *step_on_line(const Probe *probe, const Warp *warp, int line) {
    WarpStep *steps = probe->closeup.steps.items;
    const size_t count = probe->closeup.steps.count;
    const size_t now =
        probe->stretches.count > 0 ? probe->stretches.items[probe->stretch].step : count;
    for (size_t i = now; i < count; i++) {
        if (steps[i].warp == (int)warp->index && steps[i].line == line) {
            return &steps[i];
        }
    }
    for (size_t i = now; i > 0 && !probe->closeup.cut_short; i--) {
        if (steps[i - 1].warp == (int)warp->index && steps[i - 1].line == line) {
            return &steps[i - 1];
        }
    }
    return NULL;
}

void probe_finding(const Warp *warp, const char *kind, int line, bool stops) {
    Probe *probe = warp->probe;
    if (stops) {
        probe_settle(probe);
    }
    WarpStep *step = step_on_line(probe, warp, line);
    if (step == NULL) {
        return;
    }
    if (stops || step->finding[0] == '\0') {
        step->finding = (char *)kind;
    }
    const size_t index = (size_t)(step - probe->closeup.steps.items);
    if (stops && probe->stretches.count > 0 &&
        index >= probe->stretches.items[probe->stretch].step) {
        probe->closeup.steps.count = index + 1; // those after it have no touches yet
    }
}
