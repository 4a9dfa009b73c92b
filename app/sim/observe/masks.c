#include "sim/observe/masks.h"

#include "sim/observe/notes.h"
#include "sim/observe/race/state.h"

static Mask *passers_of(const Warp *warp) {
    return &warp->block->races->history.passers[warp->index];
}

// The compiler moves code about, so the store has to come later both in the code and in the source.
static bool lies_beyond(const Warp *warp, const Op *store, const Path *waiting) {
    const Site *here = finding_site_of(warp, finding_site(warp, warp->frame, store));
    const Site *call =
        finding_site_of(warp, finding_site(warp, waiting->frame, waiting->waiting_at));
    return here->path == call->path && here->line > call->line &&
           (waiting->frame != warp->frame || warp->segment->rank >= waiting->next->rank);
}

// The optimiser joins the store in `if (i >= n) { out[i] = 0; return; }` with the kernel's last.
static bool may_be_early_exit(const Warp *warp, const Op *store, Mask lanes) {
    uint64_t value = slot_get(warp, store->in[1], first_lane(lanes));
    EACH_LANE (lane, lanes) {
        if (slot_get(warp, store->in[1], lane) != value) {
            return false;
        }
    }
    return !warp->worker->grid->kernel->module->source.debug;
}

void masks_see_store(Warp *warp, const Op *op, Mask lanes) {
    for (const Path *path = warp->paths; path < warp->paths + warp->path_count; path++) {
        if (path->state == PATH_AT_COLLECTIVE && (path->awaited & lanes) != 0 &&
            lies_beyond(warp, op, path) && !may_be_early_exit(warp, op, lanes)) {
            *passers_of(warp) |= path->awaited & lanes;
        }
    }
}

void masks_release(Warp *warp, const Path *team) {
    Mask absent = *passers_of(warp) & team->awaited & ~warp->alive;
    *passers_of(warp) &= ~team->awaited;
    if (absent == 0) {
        return;
    }
    unsigned lane = first_lane(team->lanes);
    Finding *fresh = notes_add(warp, lane, "barrier-divergence",
                               finding_site(warp, team->frame, team->waiting_at), 0, 1);
    if (fresh != NULL) {
        Buffer message = finding_about(warp, lane);
        buffer_addf(&message,
                    "calls a `_sync` function with the mask 0x%08x, but lane %u, which the mask "
                    "names, goes past without calling it. Let the whole warp make the call, or "
                    "take the mask from `__ballot_sync` before the `if`.",
                    team->awaited, first_lane(absent));
        fresh->message = buffer_take(&message);
        fresh->on_gpu = "The result is undefined. A GPU mostly gets by, because the other lanes "
                        "exit in the end. It can hang once they meet a barrier.";
    }
}

void masks_compare(Warp *warp, const Op *op, Mask lanes, const Mask *members) {
    for (Mask left = lanes; left != 0;) {
        unsigned lane = first_lane(left);
        Mask team = members[lane] & lanes;
        Mask dissenters = team & LANES_WHERE(other, (members[other] & lanes) != team);
        left &= ~team;
        if (dissenters == 0) {
            continue;
        }
        Finding *fresh =
            notes_add(warp, lane, "barrier-divergence", finding_site(warp, warp->frame, op), 0, 1);
        if (fresh != NULL) {
            Buffer message = finding_about(warp, lane);
            buffer_addf(&message,
                        "calls a `_sync` function with the mask 0x%08x, but lane %u, which that "
                        "names, gives 0x%08x. All the lanes in a mask must give that same mask.",
                        members[lane], first_lane(dissenters), members[first_lane(dissenters)]);
            fresh->message = buffer_take(&message);
        }
        return;
    }
}
