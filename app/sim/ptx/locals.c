// Gives each local variable's address a mark, from which an access finds that variable's bounds.
//
// nvcc keeps a function's locals in one depot, and does not list them. But it makes the address of
// each by an add.u64 to the depot's, while all other arithmetic on addresses is signed.

#include <stdlib.h>

#include "sim/ptx/decoder.h"

static bool gives_depot(const Decoder *decoder, const Step *step, const bool *depots) {
    const Op *op = &step->op;
    if (!is_register(step->out[0]) || decoder->usage[step->out[0].index].writes != 1) {
        return false;
    }
    if (strcmp(op->operation->operands, "df") != 0) {
        return step_is(step, "cvta") && is_register(step->in[0]) && depots[step->in[0].index];
    }
    Operand named = decoder->function->operands.items[op->instruction->arguments[1].first];
    const Variable *variable = &decoder->target->source->variables.items[named.index];
    return strstr(variable->name, "__local_depot") == variable->name && variable->offset == 0 &&
           named.bits == 0;
}

static size_t number_of(Indexes *starts, uint32_t start) {
    for (size_t i = 0; i < starts->count; i++) {
        if (starts->items[i] == start) {
            return i;
        }
    }
    *LIST_PUSH(starts) = start;
    return starts->count - 1;
}

void mark_local_variables(Decoder *decoder) {
    const Function *function = decoder->function;
    uint64_t function_number = (uint64_t)(function - decoder->target->source->functions.items);
    if (function->local_bytes == 0 || function_number >= LOCAL_MARK_FUNCTIONS) {
        return;
    }
    bool *depots = mem_alloc(function->registers.count, sizeof *depots);
    EACH_STEP (step, decoder) {
        if (gives_depot(decoder, step, depots)) {
            depots[step->out[0].index] = true;
        } else if (step_is(step, "add") && step->op.mode.type == TYPE_U64 &&
                   is_register(step->in[0]) && depots[step->in[0].index] &&
                   !is_register(step->in[1]) && step->in[1].bits < function->local_bytes) {
            uint64_t number =
                1 + number_of(&decoder->routine->local_starts, (uint32_t)step->in[1].bits);
            if (number < LOCAL_MARK_VARIABLES) {
                step->in[1].bits += (function_number * LOCAL_MARK_VARIABLES + number) << 32;
            }
        }
    }
    free(depots);
}
