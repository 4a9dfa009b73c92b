// Calls and returns. Parameters travel through each thread's local memory.

#include <stdlib.h>

#include "sim/exec/machine.h"
#include "sim/observe/events.h"

enum {
    MAX_CALL_DEPTH = 4096,
    MAX_STACK_BYTES = 512 << 10, // a GPU's most for one thread
};

static void fill_local(Warp *warp, Mask lanes, uint32_t start, uint32_t bytes) {
    uint32_t *rows = warp->local + (size_t)start / 4 * WARP_LANES;
    size_t words = (size_t)bytes / 4 * WARP_LANES;
    if (lanes == warp->alive) {
        memset(rows, UNWRITTEN_BYTE, words * sizeof *rows);
        return;
    }
    EACH_LANE (lane, lanes) {
        for (size_t word = lane; word < words; word += WARP_LANES) {
            rows[word] = UNWRITTEN_WORD;
        }
    }
}

// What a thread reads before writing must not depend on who had the memory before.
void frame_prepare(Warp *warp, Frame *frame) {
    const Routine *routine = frame->routine;
    if (frame->registers == NULL || frame->capacity < routine->register_bytes) {
        free(frame->registers);
        frame->registers = rows_allocate(routine->register_bytes);
        frame->capacity = routine->register_bytes;
    }
    memset(frame->registers, 0, routine->register_bytes);

    uint32_t top = frame->local_start + routine->frame_bytes;
    if (top > warp->local_capacity) {
        warp->local_capacity = frame->caller != NULL ? top * 2 : top;
        warp->local = mem_resize(warp->local, warp->local_capacity, WARP_LANES);
    }
    if (routine->frame_bytes > 0) {
        fill_local(warp, frame->lanes, frame->local_start, routine->frame_bytes);
    }
}

static void copy_parcels(Warp *warp, const Frame *to, const Parcels *to_parcels, const Frame *from,
                         const Parcels *from_parcels) {
    for (size_t i = 0; i < to_parcels->count && i < from_parcels->count; i++) {
        Parcel target = to_parcels->items[i];
        Parcel source = from_parcels->items[i];
        for (uint32_t byte = 0; byte < target.bytes && byte < source.bytes; byte += 4) {
            uint32_t *target_row =
                warp->local + (size_t)(to->local_start + target.offset + byte) / 4 * WARP_LANES;
            const uint32_t *source_row =
                warp->local + (size_t)(from->local_start + source.offset + byte) / 4 * WARP_LANES;
            if (warp->active == warp->alive) {
                memcpy(target_row, source_row, ROW_BYTES);
                continue;
            }
            EACH_LANE (lane, warp->active) {
                target_row[lane] = source_row[lane];
            }
        }
    }
}

void frame_enter(Warp *warp, const Op *call, const Routine *callee) {
    Frame *caller = warp->frame;
    uint32_t start = caller->local_start + caller->routine->frame_bytes;
    if (caller->depth == MAX_CALL_DEPTH || start + callee->frame_bytes > MAX_STACK_BYTES) {
        observe_stack_overflow(warp, call);
    }
    Frame *frame = warp->spare_frames != NULL ? warp->spare_frames : mem_alloc(1, sizeof *frame);
    warp->spare_frames = frame->caller;
    const Sheet *sheet =
        tally_sheet(&warp->worker->tally, callee, sheet_site(caller->sheet, call->line));
    *frame = (Frame){callee,          frame->registers,
                     frame->capacity, warp->active,
                     start,           caller->depth + 1,
                     caller,          call,
                     warp->next,      sheet};
    frame_prepare(warp, frame);
    copy_parcels(warp, frame, &callee->signature.parameters, caller, &call->call->parameters);
    warp_use_frame(warp, frame);
    warp->segment = NULL;
    warp->next = callee->segments;
}

// Takes the lanes out of the frame, and gives its caller.
static Frame *leave(Warp *warp, Frame *frame, Mask lanes) {
    Frame *caller = frame->caller;
    frame->lanes &= ~lanes;
    if (frame->lanes == 0 && caller != NULL) {
        frame->caller = warp->spare_frames;
        warp->spare_frames = frame;
    }
    return caller;
}

static void leave_all(Warp *warp, Frame *frame, Mask lanes) {
    while (frame != NULL) {
        frame = leave(warp, frame, lanes);
    }
}

void frame_exit(Warp *warp) {
    leave_all(warp, warp->frame, warp->active);
    warp->alive &= ~warp->active;
    warp->active = 0;
    warp->next = NULL;
}

void frame_return(Warp *warp) {
    Frame *frame = warp->frame;
    if (frame->caller == NULL) {
        frame_exit(warp);
        return;
    }
    copy_parcels(warp, frame->caller, &frame->call->call->results, frame,
                 &frame->routine->signature.results);
    warp->next = frame->after_call;
    warp->segment = warp->next - 1;
    warp_use_frame(warp, leave(warp, frame, warp->active));
}

void frame_free_all(Warp *warp) {
    if (warp->active != 0) {
        leave_all(warp, warp->frame, warp->active);
    }
    for (int i = 0; i < warp->path_count; i++) {
        leave_all(warp, warp->paths[i].frame, warp->paths[i].lanes);
    }
    while (warp->spare_frames != NULL) {
        Frame *frame = warp->spare_frames;
        warp->spare_frames = frame->caller;
        free(frame->registers);
        free(frame);
    }
    free(warp->base.registers);
}
