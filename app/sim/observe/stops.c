// Explains the faults that are not about an address.

#include <stdlib.h>

#include "sim/observe/finding.h"

typedef struct {
    Warp *warp;
    const Path *path;
} Waiter;

// The lowest thread that waits in this state, anywhere but at `except`.
static Waiter find_waiter(Block *block, PathState state, const Op *except) {
    Waiter found = {0};
    uint32_t warp_count = block->warps[0].worker->grid->warp_count;
    for (Warp *warp = block->warps; warp < block->warps + warp_count && found.path == NULL;
         warp++) {
        for (const Path *path = warp->paths; path < warp->paths + warp->path_count; path++) {
            if (path->state == state &&
                (except == NULL || !barrier_same(warp, path->waiting_at, except)) &&
                (found.path == NULL || first_lane(path->lanes) < first_lane(found.path->lanes))) {
                found = (Waiter){warp, path};
            }
        }
    }
    return found;
}

static void explain_barrier(Buffer *message, Waiter first, Waiter other) {
    if (other.path == NULL) {
        buffer_add(message, "waits at a barrier for threads that never arrive. Check the barrier's "
                            "number and its count of threads.");
        return;
    }
    buffer_add(message, "waits at this `__syncthreads()`, while thread ");
    finding_add_thread(message, other.warp, first_lane(other.path->lanes));
    int line = finding_line(other.warp, other.path->frame, other.path->waiting_at, NULL);
    buffer_add(message, " waits at a different one");
    if (line > 0 &&
        line != finding_line(first.warp, first.path->frame, first.path->waiting_at, NULL)) {
        buffer_addf(message, ", on line %d", line);
    }
    buffer_add(message,
               ". On a GPU this can hang or give wrong results. Every thread of a block must "
               "reach the same barrier: move it out of the `if` or loop that only some enter.");
}

void observe_deadlock(Block *block) {
    Waiter first = find_waiter(block, PATH_AT_COLLECTIVE, NULL);
    first = first.path != NULL ? first : find_waiter(block, PATH_AT_BARRIER, NULL);
    if (first.path == NULL) {
        abort(); // a block with no thread that runs or waits has ended
    }
    Buffer message = finding_about(first.warp, first_lane(first.path->lanes));
    if (first.path->state == PATH_AT_COLLECTIVE) {
        buffer_addf(&message,
                    "waits for every lane of its warp in the mask 0x%08x, but some of them "
                    "never come here. On a GPU this can hang. Let the whole warp make the call, or "
                    "name in the mask only the lanes that do.",
                    first.path->awaited);
    } else {
        explain_barrier(&message, first,
                        find_waiter(block, PATH_AT_BARRIER, first.path->waiting_at));
    }
    warp_use_frame(first.warp, first.path->frame);
    finding_raise(first.warp, first.path->waiting_at, FAULT_BARRIER, "barrier-divergence",
                  &message);
}

void observe_outsider(Warp *warp, const Op *op, unsigned lane, Mask members) {
    Buffer message = finding_about(warp, lane);
    buffer_addf(&message,
                "is lane %u of its warp, and calls a `_sync` function with the mask 0x%08x, "
                "which leaves that lane out. The mask must name every lane that makes the call.",
                lane, members);
    finding_raise(warp, op, FAULT_BARRIER, "barrier-divergence", &message);
}

void observe_assert(Warp *warp, const Op *op, Word condition) {
    Buffer message = finding_about(warp, first_lane(warp->active));
    buffer_addf(&message, "fails the assertion `%.*s`, which stops the kernel.",
                WORD_ARGUMENTS(condition));
    finding_raise(warp, op, FAULT_ASSERT, "assert", &message);
}

void observe_trap(Warp *warp, const Op *op) {
    Buffer message = finding_about(warp, first_lane(warp->active));
    buffer_add(&message,
               "reaches a trap, which stops the kernel. A trap comes from `__trap()`, from a "
               "library's own check, or from code that the compiler proved to be undefined.");
    finding_raise(warp, op, FAULT_TRAP, "trap", &message);
}

void observe_stack_overflow(Warp *warp, const Op *op) {
    Buffer message = finding_about(warp, first_lane(warp->active));
    buffer_addf(&message,
                "runs out of stack, %s calls deep. Check that the recursion ends, or use a loop.",
                number_count(warp->frame->depth).text);
    finding_raise(warp, op, FAULT_ILLEGAL_ADDRESS, "out-of-bounds", &message);
}

void observe_bad_call(Warp *warp, const Op *op) {
    Buffer message = finding_about(warp, first_lane(warp->active));
    buffer_add(&message,
               "calls through a pointer that leads to no device function. Take the function's "
               "address in device code; an object with virtual functions must be made there too.");
    finding_raise(warp, op, FAULT_ILLEGAL_ADDRESS, "out-of-bounds", &message);
}

void observe_bad_free(Warp *warp, const Op *op, unsigned lane) {
    Buffer message = finding_about(warp, lane);
    buffer_add(&message,
               "frees memory that was already freed, or that no kernel's `malloc` returned. "
               "Let one thread free it, once.");
    finding_raise(warp, op, FAULT_ILLEGAL_ADDRESS, "use-after-free", &message);
}

static noreturn void refuse(Warp *warp, const Op *op, Buffer *message) {
    warp->worker->named_lane = first_lane(warp->active);
    buffer_add(message, ", which this line needs. Run the program on a GPU.");
    finding_raise(warp, op, FAULT_UNSUPPORTED, "unsupported", message);
}

void observe_missing_function(Warp *warp, const Op *op, const char *name) {
    Buffer message = {0};
    buffer_addf(&message, "The simulator does not have the device function `%s`", name);
    refuse(warp, op, &message);
}

void observe_missing_instruction(Warp *warp, const Op *op) {
    const Instruction *instruction = op->instruction;
    const Function *function = warp->frame->routine->function;
    Buffer message = {0};
    buffer_addf(&message, "The simulator does not have the PTX instruction `%.*s`",
                WORD_ARGUMENTS(instruction->opcode));
    for (uint32_t i = 0; i < instruction->argument_count; i++) {
        const Argument *argument = &instruction->arguments[i];
        const Operand *operand =
            argument->count > 0 ? &function->operands.items[argument->first] : NULL;
        if (operand != NULL &&
            (operand->kind == OPERAND_NAME || operand->kind == OPERAND_VARIABLE)) {
            buffer_addf(&message, " with `%.*s`", WORD_ARGUMENTS(operand->name));
            break;
        }
    }
    refuse(warp, op, &message);
}
