#include "sim/exec/collective.h"

#include "sim/observe/events.h"
#include "sim/observe/masks.h"

static void bring(Meeting *meeting, const Warp *warp, const Op *op, Mask lanes) {
    meeting->lanes |= lanes;
    if (lanes == ALL_LANES && op->in[0].bytes == 4) {
        const uint32_t *values = slot_row(warp, op->in[0]);
        ALL (lane) {
            meeting->values[lane] = values[lane];
        }
        return;
    }
    EACH_LANE (lane, lanes) {
        meeting->values[lane] = slot_get(warp, op->in[0], lane);
    }
}

// All that the lanes' masks name. Each lane has to name itself.
static Mask find_awaited(Warp *warp, const Op *op, Mask lanes) {
    Slot slot = op->in[op->input_count - 1];
    const Mask *members = slot_row(warp, slot);
    if (slot_is_uniform(slot) && (lanes & ~members[0]) == 0) {
        return members[0];
    }
    Mask awaited = 0;
    EACH_LANE (lane, lanes) {
        if ((members[lane] >> lane & 1) == 0) {
            observe_outsider(warp, op, lane, members[lane]);
        }
        awaited |= members[lane];
    }
    return awaited;
}

static void watch_teams(Warp *warp, const Op *op, Mask lanes) {
    Slot slot = op->in[op->input_count - 1];
    const Mask *members = slot_row(warp, slot);
    if (!slot_is_uniform(slot)) {
        masks_compare(warp, op, lanes, members);
    }
    for (Mask left = lanes; left != 0;) {
        Mask team = members[first_lane(left)] & lanes;
        races_meet(warp, team);
        left &= ~team;
    }
}

void collective_arrive(Warp *warp, const Op *op, Mask lanes) {
    const Mask *members = slot_row(warp, op->in[op->input_count - 1]);
    Mask awaited = find_awaited(warp, op, lanes);
    if ((awaited & warp->alive & ~lanes) == 0) {
        Meeting meeting;
        meeting.lanes = 0;
        bring(&meeting, warp, op, lanes);
        if (warp->watched) {
            watch_teams(warp, op, lanes);
        }
        op->operation->meet(warp, op, lanes, &meeting);
        return;
    }
    // Each team waits by itself, since one may be complete long before another.
    for (Mask left = lanes; left != 0;) {
        Mask wanted = members[first_lane(left)];
        Path *path = warp_park(warp, left & wanted, warp->next);
        path->state = PATH_AT_COLLECTIVE;
        path->waiting_at = op;
        path->awaited = wanted;
        left &= ~wanted;
    }
}

static bool same_team(const Path *a, const Path *b) {
    return b->state == PATH_AT_COLLECTIVE && a->awaited == b->awaited &&
           a->waiting_at->operation == b->waiting_at->operation;
}

static bool release_team(Warp *warp, Path team) {
    Path *end = warp->paths + warp->path_count;
    Meeting meeting = {0};
    for (const Path *path = warp->paths; path < end; path++) {
        if (same_team(&team, path)) {
            warp_use_frame(warp, path->frame);
            bring(&meeting, warp, path->waiting_at, path->lanes);
        }
    }
    if ((team.awaited & warp->alive & ~meeting.lanes) != 0) {
        return false;
    }
    if (warp->watched) {
        masks_release(warp, &team);
        races_meet(warp, meeting.lanes);
    }
    for (Path *path = warp->paths; path < end; path++) {
        if (same_team(&team, path)) {
            warp_use_frame(warp, path->frame);
            path->waiting_at->operation->meet(warp, path->waiting_at, path->lanes, &meeting);
            path->state = PATH_READY;
        }
    }
    return true;
}

bool collective_release(Warp *warp) {
    bool released = false;
    for (const Path *path = warp->paths; path < warp->paths + warp->path_count; path++) {
        released |= path->state == PATH_AT_COLLECTIVE && release_team(warp, *path);
    }
    return released;
}
