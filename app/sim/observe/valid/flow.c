// Follows undefined values through a warp's ops, calls and collectives, to where they are used.

#include "sim/observe/valid/compute.h"
#include "sim/observe/valid/report.h"
#include "sim/observe/valid/valid.h"

static bool spelt(const Op *op, const char *start) {
    return strncmp(op->operation->spelling, start, strlen(start)) == 0;
}

static void define_results(Warp *warp, const Op *op, Mask lanes) {
    for (int i = 0; i < op->output_count; i++) {
        doubt_clear(warp, doubt_row(warp, op->out[i]), lanes);
    }
}

static void demand_inputs(Warp *warp, const Op *op, int first, Mask lanes, Use use) {
    for (int i = first; i < op->input_count; i++) {
        valid_demand(warp, op, op->in[i], lanes, use);
    }
}

// An access to a place in the frame that the decoder knows. It is no event.
static void follow_frame_access(Warp *warp, const Op *op, Mask lanes) {
    unsigned bytes = type_facts[op->mode.type].bytes;
    for (unsigned element = 0; element < op->mode.elements; element++) {
        uint32_t offset = warp->frame->local_start + (uint32_t)op->offset + element * bytes;
        EACH_LANE (lane, lanes) {
            if (op->output_count > 0) {
                Doubt doubt = doubt_get_local(warp, lane, offset, bytes);
                doubt.bits = type_extend(op->mode.type, doubt.bits);
                doubt_set(warp, doubt_row(warp, op->out[element]), lane, &doubt);
            } else {
                doubt_set_local(warp, lane, offset, bytes,
                                doubt_get(warp, doubt_row(warp, op->in[element]), lane));
            }
        }
    }
}

static void pass_parcels(Warp *warp, unsigned lane, uint32_t to_frame, const Parcels *to,
                         uint32_t from_frame, const Parcels *from) {
    for (size_t i = 0; i < to->count && i < from->count; i++) {
        for (uint32_t byte = 0; byte < to->items[i].bytes && byte < from->items[i].bytes;
             byte += 4) {
            Doubt doubt = doubt_get_local(warp, lane, from_frame + from->items[i].offset + byte, 4);
            doubt_set_local(warp, lane, to_frame + to->items[i].offset + byte, 4, &doubt);
        }
    }
}

// The simulator's own functions, such as malloc, use their arguments and give defined results.
static void follow_builtin(Warp *warp, const Op *call, unsigned lane) {
    uint32_t frame = warp->frame->local_start;
    LIST_EACH (parcel, &call->call->parameters) {
        Doubt doubt = doubt_get_local(warp, lane, frame + parcel->offset, 4);
        if (doubt.bits != 0) {
            valid_report(warp, call, lane, &doubt.reading, USE_CONTROL);
        }
    }
    LIST_EACH (parcel, &call->call->results) {
        for (uint32_t byte = 0; byte < parcel->bytes; byte += 4) {
            doubt_set_local(warp, lane, frame + parcel->offset + byte, 4, &(Doubt){0});
        }
    }
}

static void follow_call(Warp *warp, const Op *call, Mask lanes) {
    const Module *module = warp->worker->grid->kernel->module;
    const Frame *frame = warp->frame;
    demand_inputs(warp, call, 0, lanes, USE_CONTROL);
    EACH_LANE (lane, lanes) {
        uint64_t index = slot_get(warp, call->in[0], lane) - FIRST_FUNCTION_ADDRESS;
        if (index < module->source.functions.count &&
            module->source.functions.items[index].defined) {
            pass_parcels(warp, lane, frame->local_start + frame->routine->frame_bytes,
                         &module->routines[index].signature.parameters, frame->local_start,
                         &call->call->parameters);
        } else {
            follow_builtin(warp, call, lane);
        }
    }
}

static void follow_return(Warp *warp, Mask lanes) {
    const Frame *frame = warp->frame;
    if (frame->caller == NULL) {
        return;
    }
    EACH_LANE (lane, lanes) {
        pass_parcels(warp, lane, frame->caller->local_start, &frame->call->call->results,
                     frame->local_start, &frame->routine->signature.results);
    }
    doubt_leave_frame(warp, lanes);
}

// A shuffle's members may come at different times, so each leaves what it offers.
static void offer(Warp *warp, const Op *op, Mask lanes) {
    Row row = doubt_row(warp, op->in[0]);
    Mask doubted = doubt_lanes(warp, row) & lanes;
    EACH_LANE (lane, doubted) {
        doubt_set(warp, doubt_offers(), lane, doubt_get(warp, row, lane));
    }
    doubt_clear(warp, doubt_offers(), lanes & ~doubted);
    demand_inputs(warp, op, 1, lanes, USE_CONTROL);
    define_results(warp, op, lanes);
}

void valid_shuffle(Warp *warp, const Op *op, Mask lanes, const int32_t *sources, Mask present) {
    Row row = doubt_row(warp, op->out[0]);
    Mask offered = doubt_lanes(warp, doubt_offers());
    EACH_LANE (lane, warp->allowance > 0 ? lanes : 0) {
        Mask members = (Mask)slot_get(warp, op->in[op->input_count - 1], lane);
        if (((members & present) >> sources[lane] & 1) == 0) {
            Doubt doubt = {UINT32_MAX, valid_reading(warp, op, lane)};
            doubt.reading.offset = (unsigned)sources[lane];
            doubt.reading.bytes = members;
            doubt_set(warp, row, lane, &doubt);
        } else if ((offered >> sources[lane] & 1) != 0) {
            doubt_set(warp, row, lane, doubt_get(warp, doubt_offers(), (unsigned)sources[lane]));
        }
    }
}

// A vote, a match or a reduction. Only lanes that come together are seen to affect one another.
static void follow_poll(Warp *warp, const Op *op, Mask lanes) {
    Row row = doubt_row(warp, op->in[0]);
    Mask doubted = doubt_lanes(warp, row) & lanes;
    Doubt doubt = *doubt_get(warp, row, first_lane(doubted != 0 ? doubted : lanes));
    bool by_lane = spelt(op, "vote.sync.ballot") || spelt(op, "match.any");
    demand_inputs(warp, op, 1, lanes, USE_CONTROL);
    define_results(warp, op, lanes);
    doubt.reading.computed = true;
    EACH_LANE (lane, doubted != 0 ? lanes : 0) {
        Mask members = doubted & (Mask)slot_get(warp, op->in[op->input_count - 1], lane);
        doubt.bits = by_lane || members == 0 ? members : op->out[0].bytes > 0 ? UINT32_MAX : 1;
        doubt_set(warp, doubt_row(warp, op->out[0]), lane, &doubt);
    }
}

// An op that does more than work out its results from its inputs.
static void follow_effect(Warp *warp, const Op *op, Mask lanes) {
    unsigned traits = op->operation->traits;
    if (op->call != NULL) {
        follow_call(warp, op, lanes);
    } else if (spelt(op, "ret")) {
        follow_return(warp, lanes);
    } else if (spelt(op, "shfl")) {
        offer(warp, op, lanes);
    } else if (spelt(op, "vote") || spelt(op, "match") || spelt(op, "redux")) {
        follow_poll(warp, op, lanes);
    } else {
        if (strchr(op->operation->operands, 'm') != NULL) {
            valid_demand(warp, op, op->in[0], lanes, USE_ADDRESS);
        }
        if ((traits & TRAIT_LOAD) != 0 && (traits & TRAIT_STORE) != 0) {
            demand_inputs(warp, op, 1, lanes, USE_ATOMIC);
        } else if (spelt(op, "cp.async")) {
            doubt_clear(warp, doubt_offers(), lanes);
        } else if (spelt(op, "bar")) {
            demand_inputs(warp, op, 0, lanes, USE_CONTROL);
        }
        define_results(warp, op, lanes); // the access, if there is one, will say otherwise
    }
}

void valid_follow(Warp *warp, const Op *op, Mask lanes) {
    const unsigned effects = TRAIT_JUMP | TRAIT_ALONE | TRAIT_LOAD | TRAIT_STORE;
    valid_demand(warp, op, op->guard, lanes, USE_BRANCH);
    lanes &= slot_mask(warp, op->guard);
    if (lanes == 0) {
        return;
    }
    if (strchr(op->operation->operands, 'n') != NULL) {
        follow_frame_access(warp, op, lanes);
        return;
    }
    if ((op->operation->traits & effects) != 0 || op->output_count == 0) {
        follow_effect(warp, op, lanes);
        return;
    }
    Mask doubted = 0;
    for (int i = 0; i < op->input_count; i++) {
        doubted |= doubt_lanes(warp, doubt_row(warp, op->in[i])) & lanes;
    }
    if (doubted != 0 && doubt_spend(warp, doubted)) {
        valid_compute(warp, op, lanes, doubted);
    } else {
        define_results(warp, op, lanes);
    }
}
