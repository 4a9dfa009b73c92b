#include "sim/observe/race/race.h"

#include <stdlib.h>

#include "sim/observe/finding.h"
#include "sim/observe/race/state.h"

enum {
    MAX_LEDGER_SIZE = 1 << 20,
    BASE_ALLOWANCE = 64 << 20, // bytes; each allocation that the launch uses adds to it
};

// Launches

static const Window *argument_window(const Grid *grid, unsigned word) {
    uint64_t address = 0;
    if (word * sizeof address < grid->kernel->routine->function->argument_bytes) {
        memcpy(&address, grid->arguments + word * sizeof address, sizeof address);
    }
    return memory_window(address);
}

static Roots roots_of(const Grid *grid, const Window *window) {
    Roots roots = ROOT_ANY | (window->allocation.name != NULL ? ROOT_VARIABLE : 0);
    for (unsigned word = 0; word < ROOT_ARGUMENT_COUNT; word++) {
        roots |= (Roots)(argument_window(grid, word) == window) << word;
    }
    return roots;
}

static bool works_in_place(const Grid *grid) {
    const Reach *reach = &grid->kernel->reach;
    Roots written = reach->stored | reach->updated;
    Roots aliases = written == 0 ? 0 : (written & ROOT_ANY) != 0 ? ~(Roots)0 : ROOT_ANY;
    for (unsigned word = 0; word < ROOT_ARGUMENT_COUNT; word++) {
        const Window *window = (written >> word & 1) != 0 ? argument_window(grid, word) : NULL;
        aliases |= window != NULL ? roots_of(grid, window) : 0;
    }
    return ((aliases | (written & ROOT_VARIABLE)) & reach->loaded_apart) != 0;
}

void races_start(Grid *grid) {
    uint64_t warps = grid->block_count * grid->warp_count;
    grid->ordered = grid->ordered || works_in_place(grid);
    grid->races = mem_alloc(1, sizeof *grid->races);
    store_init(&grid->races->store, BASE_ALLOWANCE);
    grid->races->timeline = (Timeline){
        .warp_count = grid->warp_count,
        .ledger_size = warps < MAX_LEDGER_SIZE ? warps : MAX_LEDGER_SIZE,
    };
}

void races_finish(Grid *grid) {
    for (size_t i = 0; i < WATCH_BUCKETS; i++) {
        for (Watch *watch = grid->races->buckets[i], *next = NULL; watch != NULL; watch = next) {
            next = watch->next;
            trail_free(&watch->trail);
            free(watch);
        }
    }
    store_free(&grid->races->store);
    free(grid->races->timeline.ledger);
    free(grid->races);
}

// A wrong index mostly shows between neighbours: the first two blocks, or the first two rows.
bool races_allow_helpers(const Grid *grid, uint64_t blocks_done) {
    uint64_t row = grid->plan->grid.x;
    uint64_t trial = row <= grid->block_count / 8 ? row + 1 : 2;
    return blocks_done >= trial && !grid->races->blocks_meet;
}

// A kernel's own `malloc` may give the same window twice in one launch, so those go unwatched.
static Watch *watch_new(const Grid *grid, const Window *window) {
    const Reach *reach = &grid->kernel->reach;
    Roots roots = roots_of(grid, window);
    Watch *watch = mem_alloc(1, sizeof *watch);
    watch->window = window;
    bool mixed = (reach->updated & roots) != 0 && (reach->loaded & roots) != 0;
    if (!window->on_device_heap && ((reach->stored & roots) != 0 || mixed)) {
        trail_init(&watch->trail, window->allocation.bytes + GRANULE_BYTES, &grid->races->store);
    }
    return watch;
}

const Watch *races_watch(const Grid *grid, const Window *window) {
    _Atomic(Watch *) *bucket = races_bucket(grid, window);
    for (;;) {
        Watch *first = *bucket;
        for (const Watch *watch = first; watch != NULL; watch = watch->next) {
            if (watch->window == window) {
                return watch;
            }
        }
        Watch *watch = watch_new(grid, window);
        watch->next = first;
        if (atomic_compare_exchange_strong(bucket, &first, watch)) {
            grid->races->store.allowed += (int64_t)(window->allocation.bytes / 2 * 5);
            return watch;
        }
        trail_free(&watch->trail);
        free(watch);
    }
}

// Blocks

void races_start_block(Block *block, const Grid *grid) {
    if (block->races == NULL) {
        BlockRaces *races = block->races = mem_alloc(1, sizeof *races);
        races->timeline =
            (Timeline){.warp_count = grid->warp_count, .ledger_size = grid->warp_count};
        races->order.timeline = grid->ordered ? &grid->races->timeline : &races->timeline;
    }
    History *history = &block->races->history;
    store_freeze(&grid->races->store, &history->candidates, block->races->order.block);
    *history = (History){.candidates = history->candidates};
    order_start(&block->races->order, (uint32_t)block->number);
}

void races_free_block(Block *block) {
    BlockRaces *races = block->races;
    if (races == NULL) {
        return;
    }
    LIST_EACH (array, &races->arrays) {
        trail_free(&array->trail);
        free(array->put_off.items);
    }
    order_free(&races->order);
    free(races->history.candidates.items);
    free(races->arrays.items);
    free(races->timeline.ledger);
    free(races);
}

void races_fence(Warp *warp) {
    order_fence(&warp->block->races->order, warp->index);
}

void races_meet(Warp *warp, Mask team) {
    order_meet(&warp->block->races->order, warp->index, team, warp->alive);
}

void races_pass_barrier(Block *block, const Op *op) {
    block->races->history.barrier_site = finding_site(block->warps, &block->warps->base, op);
    order_pass_barrier(&block->races->order);
}

void races_arrive(Warp *warp, uint32_t barrier) {
    order_arrive(&warp->block->races->order, warp->index, barrier);
}

void races_release(Block *block, uint32_t barrier, Mask members) {
    order_release(&block->races->order, barrier, members);
}
