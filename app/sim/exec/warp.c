// The interpreter's loop, and the choice of which lanes of a warp run next.

#include <stdlib.h>

#include "sim/exec/collective.h"
#include "sim/observe/events.h"

enum {
    TURN_SEGMENTS = 1 << 14,
    // More than a whole warp needs to get through a compare-and-swap loop together.
    POLLS_BEFORE_YIELD = 48,
};

void warp_init(Warp *warp, Worker *worker, Block *block, uint32_t index) {
    warp->worker = worker;
    warp->block = block;
    warp->index = index;
    warp->watched = worker->grid->plan->checks;
    warp->banks[BANK_SCRATCH] = worker->scratch;
    warp->banks[BANK_UNIFORM] = block->uniforms;
    warp->banks[BANK_THREAD_INDEX] = (unsigned char *)&worker->grid->thread_indices[index];
    warp->base.routine = worker->grid->kernel->routine;
    warp->base.sheet = tally_sheet(&worker->tally, warp->base.routine, 0);
}

void warp_use_frame(Warp *warp, Frame *frame) {
    warp->frame = frame;
    warp->whole = frame->lanes;
    warp->passages = frame->sheet->passages;
    warp->lines = frame->sheet->lines;
    uint64_t top =
        frame->local_start + frame->routine->locals_offset + frame->routine->function->local_bytes;
    warp->access_scope = (uint64_t)warp->block->serial << 40 | top << 16;
    sample_set(warp, warp->sample);
    warp->banks[BANK_FRAME] = frame->registers;
    warp->banks[BANK_CONSTANT] = frame->routine->constants;
}

void warp_start(Warp *warp) {
    uint32_t threads = warp->worker->grid->thread_count - warp->index * WARP_LANES;
    warp->active_count = threads < WARP_LANES ? threads : WARP_LANES;
    warp->active = ALL_LANES >> (WARP_LANES - warp->active_count);
    warp->alive = warp->base.lanes = warp->active;
    warp->carry = 0;
    warp->polls = 0;
    warp->clock = 0;
    warp->next = warp->base.routine->segments;
    frame_prepare(warp, &warp->base);
    warp->whole = warp->active;
    if (warp->frame != &warp->base) {
        warp_use_frame(warp, &warp->base);
    }
    observe_warp(warp);
}

void warp_run_prelude(Warp *warp, Stage stage) {
    const Routine *routine = warp->base.routine;
    warp->banks[BANK_CONSTANT] = routine->constants;
    for (const Op *op = routine->preludes[stage].first; op != routine->preludes[stage].end; op++) {
        op->run(warp, op, ALL_LANES);
    }
}

void warp_free(Warp *warp) {
    frame_free_all(warp);
    free(warp->local);
}

static bool goes_back(const Warp *warp, const Segment *next) {
    return warp->segment != NULL && next->rank <= warp->segment->rank;
}

static uint64_t rank_at(const Warp *warp, const Segment *next) {
    return goes_back(warp, next) ? next->repeat_rank : next->rank;
}

Path *warp_park(Warp *warp, Mask lanes, const Segment *next) {
    Path *path = &warp->paths[warp->path_count++];
    path->lanes = lanes;
    path->state = PATH_READY;
    path->frame = warp->frame;
    path->next = next;
    path->rank = rank_at(warp, next);
    warp->active &= ~lanes;
    warp->active_count = lane_count(warp->active);
    if (warp->active == 0) {
        warp->next = NULL;
    }
    return path;
}

// Lanes that leave a loop one after another wait behind it as one path.
static void split_off(Warp *warp, Mask lanes, const Segment *next) {
    const Path *fresh = warp_park(warp, lanes, next);
    for (Path *path = warp->paths; path < fresh; path++) {
        if (path->state == PATH_READY && path->next == next && path->frame == fresh->frame &&
            path->rank == fresh->rank) {
            path->lanes |= lanes;
            warp->path_count--;
            return;
        }
    }
}

ALWAYS_INLINE void branch(Warp *warp, const Op *op, Mask lanes) {
    Mask taken = lanes & slot_mask(warp, op->guard);
    if (taken == lanes) {
        warp->next = op->target;
    } else if (taken != 0) {
        observe_divergence(warp, op);
        split_off(warp, taken, op->target);
    }
}

void warp_branch(Warp *warp, const Op *op, Mask lanes) {
    branch(warp, op, lanes);
}

static bool runs_before(const Path *a, const Path *b) {
    return a->frame->depth != b->frame->depth ? a->frame->depth > b->frame->depth
                                              : a->rank < b->rank;
}

// Takes up the first ready path, together with all others that are at the same place.
static bool resume_path(Warp *warp) {
    const Path *first = NULL;
    for (const Path *path = warp->paths; path < warp->paths + warp->path_count; path++) {
        if (path->state == PATH_READY && (first == NULL || runs_before(path, first))) {
            first = path;
        }
    }
    if (first == NULL) {
        return false;
    }
    warp->next = first->next;
    warp_use_frame(warp, first->frame);
    for (int i = warp->path_count - 1; i >= 0; i--) {
        Path *path = &warp->paths[i];
        if (path->state == PATH_READY && path->next == warp->next && path->frame == warp->frame) {
            warp->active |= path->lanes;
            if (i != --warp->path_count) {
                *path = warp->paths[warp->path_count];
            }
        }
    }
    warp->active_count = lane_count(warp->active);
    return true;
}

// Nothing in the warp can run now.
static Turn end_turn(Warp *warp) {
    Turn turn = TURN_WAITING;
    for (Path *path = warp->paths; path < warp->paths + warp->path_count; path++) {
        if (path->state == PATH_YIELDED) {
            path->state = PATH_READY;
            turn = TURN_SPINNING;
        }
    }
    warp->polls = 0;
    return turn;
}

// Whether no ready path should run before the running one, or together with it.
static bool stays_ahead(const Warp *warp) {
    const Path running = {.frame = warp->frame, .rank = rank_at(warp, warp->next)};
    for (const Path *path = warp->paths; path < warp->paths + warp->path_count; path++) {
        if (path->state == PATH_READY &&
            (path->next == warp->next || !runs_before(&running, path))) {
            return false;
        }
    }
    return true;
}

// Lanes that keep polling in a loop step aside, or those that they wait for might never run.
static void give_way(Warp *warp) {
    if (warp->polls > POLLS_BEFORE_YIELD && goes_back(warp, warp->next)) {
        warp_park(warp, warp->active, warp->next)->state = PATH_YIELDED;
        warp->polls = 0;
    } else if (!stays_ahead(warp)) {
        warp_park(warp, warp->active, warp->next);
    }
}

ALWAYS_INLINE void run_watched(Warp *warp, const Segment *segment) {
    Mask lanes = warp->active;
    for (const Op *op = segment->first, *end = segment->end; op != end; op++) {
        if (warp->doubts != NULL) {
            valid_follow(warp, op, lanes);
        }
        op->run(warp, op, lanes);
    }
}

ALWAYS_INLINE void run_unwatched(Warp *warp, const Segment *segment) {
    Mask lanes = warp->active;
    const Op *op = segment->first;
    for (; op != segment->branch; op++) {
        op->run(warp, op, lanes);
    }
    if (op != segment->end) {
        branch(warp, op, lanes);
    }
}

// There are two copies of this loop, so that checks cost nothing while they are off.
ALWAYS_INLINE Turn take_turn(Warp *warp, bool watched) {
    for (int fuel = TURN_SEGMENTS; fuel > 0; fuel--) {
        if (warp->next == NULL && warp->path_count == 0) {
            warp->polls = 0;
            return warp->alive == 0 ? TURN_DONE : TURN_WAITING;
        }
        while (warp->next == NULL && !resume_path(warp)) {
            if (!collective_release(warp)) {
                return end_turn(warp);
            }
        }
        const Segment *segment = warp->segment = warp->next++;
        observe_segment(warp, segment);
        warp->clock += segment->instructions;
        if (watched) {
            run_watched(warp, segment);
        } else {
            run_unwatched(warp, segment);
        }
        if ((warp->path_count > 0 || warp->polls > POLLS_BEFORE_YIELD) && warp->next != NULL) {
            give_way(warp);
        }
    }
    return TURN_PAUSED;
}

Turn warp_run(Warp *warp) {
    if (warp->after_hold != NULL) {
        warp->next = warp->after_hold;
        warp->after_hold = NULL;
    }
    return warp->watched ? take_turn(warp, true) : take_turn(warp, false);
}
