#include "sim/exec/region.h"

// The call of the function that the address was made in, or NULL if it has returned.
static const Frame *find_owner(const Warp *warp, const Routine *routine, uint32_t offset) {
    const Frame *owner = NULL;
    for (const Frame *frame = warp->frame; frame != NULL; frame = frame->caller) {
        if (frame->routine == routine && (owner == NULL || offset < owner->local_start)) {
            owner = frame;
        }
    }
    return owner;
}

// A variable reaches to the start of the next one.
static uint32_t variable_end(const Routine *routine, uint32_t start) {
    uint32_t end = routine->function->local_bytes;
    LIST_EACH (other, &routine->local_starts) {
        end = *other > start && *other < end ? *other : end;
    }
    return end;
}

Region region_find_local(const Warp *warp, uint64_t address) {
    const Module *module = warp->worker->grid->kernel->module;
    uint64_t high = address & ~(uint64_t)UINT32_MAX;
    uint32_t function = (address >> 32) / LOCAL_MARK_VARIABLES % LOCAL_MARK_FUNCTIONS;
    uint32_t number = (address >> 32) % LOCAL_MARK_VARIABLES;
    const Frame *owner =
        number > 0 && function < module->source.functions.count
            ? find_owner(warp, &module->routines[function], (uint32_t)address - PRIVATE_ORIGIN)
            : NULL;

    const Frame *frame = warp->frame;
    uint32_t first = warp->base.routine->locals_offset;
    uint32_t end =
        frame->local_start + frame->routine->locals_offset + frame->routine->function->local_bytes;
    bool is_variable = owner != NULL && number <= owner->routine->local_starts.count;
    if (is_variable) {
        uint32_t depot = owner->local_start + owner->routine->locals_offset;
        uint32_t start = owner->routine->local_starts.items[number - 1];
        first = depot + start;
        end = depot + variable_end(owner->routine, start);
    }
    return (Region){SPACE_LOCAL, high | (PRIVATE_ORIGIN + first), end - first, .position = first,
                    .is_local_variable = is_variable};
}
