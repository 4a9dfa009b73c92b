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

static uint32_t site_of(Waiter waiter) {
    return waiter.path != NULL
               ? finding_site(waiter.warp, waiter.path->frame, waiter.path->waiting_at)
               : 0;
}

static int line_of(Waiter waiter) {
    return finding_site_of(waiter.warp, site_of(waiter))->line;
}

static noreturn void stop_waiting(Waiter first, Waiter other, Buffer *message) {
    Finding finding = finding_start(first.warp, first_lane(first.path->lanes), "barrier-divergence",
                                    site_of(first), site_of(other));
    finding.message = buffer_take(message);
    warp_use_frame(first.warp, first.path->frame);
    finding_stop(first.warp, FAULT_BARRIER, finding);
}

// Of two barriers, the earlier in the source is mostly the one within the `if` or the loop.
static noreturn void explain_barrier(Block *block, Waiter first) {
    Waiter other = find_waiter(block, PATH_AT_BARRIER, first.path->waiting_at);
    if (other.path != NULL && line_of(other) > 0 && line_of(other) < line_of(first)) {
        Waiter later = first;
        first = other;
        other = later;
    }
    Buffer message = finding_about(first.warp, first_lane(first.path->lanes));
    if (other.path == NULL) {
        buffer_add(&message, "waits at a barrier for threads that never arrive. Check the "
                             "barrier's number and its count of threads.");
        stop_waiting(first, other, &message);
    }
    buffer_add(&message, "waits at this `__syncthreads()`, while thread ");
    finding_add_thread(&message, other.warp, first_lane(other.path->lanes));
    buffer_add(&message, " waits at a different one");
    if (line_of(other) > 0 && line_of(other) != line_of(first)) {
        buffer_addf(&message, ", on line %d", line_of(other));
    } else if (line_of(other) > 0) {
        buffer_add(&message,
                   ", which is on this line too or comes from another call of this function");
    }
    buffer_add(&message, ". Every thread of a block must reach the same barrier: move it out of "
                         "the `if` or loop that only some enter.");
    stop_waiting(first, other, &message);
}

static noreturn void explain_collective(Waiter first) {
    Warp *warp = first.warp;
    Waiter other = {warp, NULL};
    for (const Path *path = warp->paths; path < warp->paths + warp->path_count; path++) {
        bool elsewhere =
            path->waiting_at != first.path->waiting_at || path->awaited != first.path->awaited;
        if (elsewhere && (path->lanes & first.path->awaited) != 0 && other.path == NULL) {
            other.path = path;
        }
    }
    Buffer message = finding_about(warp, first_lane(first.path->lanes));
    buffer_addf(&message,
                "waits for every lane of its warp in the mask 0x%08x, but some of them never come.",
                first.path->awaited);
    if (other.path != NULL) {
        buffer_addf(&message, " Lane %u waits on line %d",
                    first_lane(other.path->lanes & first.path->awaited), line_of(other));
        if (other.path->state == PATH_AT_COLLECTIVE) {
            buffer_addf(&message, ", with the mask 0x%08x", other.path->awaited);
        }
        buffer_add(&message, ".");
    }
    buffer_add(&message,
               " Let the whole warp make the call, or name in the mask only the lanes that do.");
    stop_waiting(first, other, &message);
}

void observe_deadlock(Block *block) {
    Waiter first = find_waiter(block, PATH_AT_COLLECTIVE, NULL);
    if (first.path != NULL) {
        explain_collective(first);
    }
    first = find_waiter(block, PATH_AT_BARRIER, NULL);
    if (first.path == NULL) {
        abort(); // a block with no thread that runs or waits has ended
    }
    explain_barrier(block, first);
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

// What a learner would call the instructions and functions that start so.
static const struct {
    const char *prefix, *feature;
} features[] = {
    {"tex.", "textures"},
    {"tld4.", "textures"},
    {"txq.", "textures"},
    {"suld.", "surfaces"},
    {"sust.", "surfaces"},
    {"__cudaCDP", "launches from a kernel"},
    {"cudaGetParameterBuffer", "launches from a kernel"},
    {"cudaLaunchDevice", "launches from a kernel"},
    {"barrier.cluster", "clusters of blocks"},
    {"mapa.", "clusters of blocks"},
};

static Buffer start_refusal(const char *name) {
    Buffer message = {0};
    buffer_add(&message, "The simulator does not have ");
    for (size_t i = 0; i < COUNT_OF(features); i++) {
        if (strncmp(name, features[i].prefix, strlen(features[i].prefix)) == 0) {
            buffer_addf(&message, "%s, so it lacks ", features[i].feature);
        }
    }
    return message;
}

static noreturn void refuse(Warp *warp, const Op *op, Buffer *message) {
    warp->worker->named_lane = first_lane(warp->active);
    buffer_add(message, ", which this line needs. Run the program on a GPU.");
    finding_raise(warp, op, FAULT_UNSUPPORTED, "unsupported", message);
}

void observe_missing_function(Warp *warp, const Op *op, const char *name) {
    Buffer message = start_refusal(name);
    buffer_addf(&message, "the device function `%s`", name);
    refuse(warp, op, &message);
}

void observe_missing_instruction(Warp *warp, const Op *op) {
    const Instruction *instruction = op->instruction;
    const Function *function = warp->frame->routine->function;
    Buffer message = start_refusal(instruction->opcode.start);
    buffer_addf(&message, "the PTX instruction `%.*s`", WORD_ARGUMENTS(instruction->opcode));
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
