// From an address to the array that it belongs to.
#pragma once

#include "sim/exec/machine.h"

// Something that has bounds of its own: an allocation, a shared array, a local variable or
// the kernel's parameters. An address near one belongs to it, though it lies outside its bounds.
typedef struct {
    Space space;      // never generic; SPACE_GLOBAL also for an address that belongs to nothing
    uint64_t address; // of its first byte, in the same form as the address that was looked up
    uint64_t bytes;   // 0 if the thread may not use it
    unsigned char *storage; // NULL for local memory
    uint32_t position;      // of its first byte in shared or local memory, or in a cache line
    Window *window;
    const SharedArray *array;
    bool is_local_variable; // and not all of the thread's local memory
} Region;

// The variable that the address is marked with, or else all of the thread's local memory.
Region region_find_local(const Warp *warp, uint64_t address);

static inline bool window_open_to(const Window *window, const LaunchPlan *plan) {
    const Allocation *allocation = &window->allocation;
    return allocation->storage != NULL &&
           (allocation->device == plan->device || allocation->kind == MEMORY_MANAGED ||
            allocation->kind == MEMORY_PINNED || (plan->peers >> allocation->device & 1) != 0);
}

static inline Region region_find(const Warp *warp, Space space, uint64_t address) {
    const Grid *grid = warp->worker->grid;
    uint64_t high = address & ~(uint64_t)UINT32_MAX;
    if (space == SPACE_GENERIC) {
        uint64_t tag = address >> SPACE_TAG_SHIFT;
        bool tagged = tag == SPACE_SHARED || tag == SPACE_LOCAL || tag == SPACE_PARAM;
        space = tagged ? (Space)tag : SPACE_GLOBAL;
    }
    if (space == SPACE_SHARED) {
        uint32_t index = (uint32_t)address >> SHARED_WINDOW_SHIFT;
        const SharedArray *array = &grid->kernel->shared[index];
        return (Region){space,
                        high | shared_window_origin(index),
                        index == DYNAMIC_SHARED_WINDOW ? grid->plan->dynamic_shared : array->bytes,
                        warp->block->shared + array->offset,
                        array->offset,
                        .array = array};
    }
    if (space == SPACE_LOCAL) {
        return region_find_local(warp, address);
    }
    if (space == SPACE_PARAM) {
        return (Region){space, high | PRIVATE_ORIGIN,
                        grid->kernel->routine->function->argument_bytes,
                        .storage = grid->arguments};
    }
    Window *window = memory_window(address);
    if (window == NULL) {
        return (Region){.space = SPACE_GLOBAL};
    }
    const Allocation *allocation = &window->allocation;
    return (Region){allocation->kind == MEMORY_CONSTANT ? SPACE_CONST : SPACE_GLOBAL,
                    allocation->address,
                    window_open_to(window, grid->plan) ? allocation->bytes : 0,
                    allocation->storage,
                    (uint32_t)allocation->address % ROW_BYTES,
                    .window = window};
}

static inline bool region_holds(const Region *region, uint64_t address, uint64_t bytes) {
    return region->bytes >= bytes && address - region->address <= region->bytes - bytes;
}
