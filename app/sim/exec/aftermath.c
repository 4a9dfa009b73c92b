#include "sim/exec/aftermath.h"

#include <stdlib.h>

#include "sim/exec/tour.h"
#include "sim/observe/notes.h"

// Runs the warp, or with none the whole block. False if that meets a fault.
static bool survives(Worker *worker, Block *block, Warp *warp) {
    if (setjmp(worker->escape) != 0) {
        free(worker->finding.message);
        return false;
    }
    if (warp != NULL) {
        warp_run(warp);
    } else {
        block_run(block, worker->grid);
    }
    return true;
}

// Gives a turn to the warps that come after the one with the latest fault.
static void finish_round(Worker *worker, Block *block) {
    const Grid *grid = worker->grid;
    Shape size = grid->plan->block;
    Shape thread = worker->finding.culprit.thread;
    uint32_t faulty = (thread.x + size.x * (thread.y + size.y * thread.z)) / WARP_LANES;
    Tour tour = tour_plan(grid->warp_count, grid->plan->seed, block->number + 1);
    bool after = false;
    for (uint32_t i = 0; i < grid->warp_count; i++) {
        Warp *warp = &block->warps[tour_next(&tour)];
        if (after && warp->alive != 0) {
            warp->probe = NULL;
            survives(worker, block, warp);
        }
        after |= warp->index == faulty;
    }
}

void aftermath_run(Worker *worker, uint64_t end) {
    const Finding finding = worker->finding;
    Block *faulty = worker->faulty_block;
    finish_round(worker, faulty);
    end = end < faulty->number + AFTERMATH_BLOCKS ? end : faulty->number + AFTERMATH_BLOCKS;
    for (uint64_t number = faulty->number + 1; number < end; number++) {
        Block *block = block_new(worker);
        *LIST_PUSH(&worker->blocks) = block;
        block_start(block, worker->grid, number);
        if (!survives(worker, block, NULL) && worker->fault == FAULT_ASSERT) {
            finish_round(worker, block);
        }
    }
    notes_free(&worker->notes);
    worker->finding = finding;
    worker->fault = FAULT_ASSERT;
    worker->faulty_block = faulty;
}
