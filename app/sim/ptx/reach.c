// Which allocations a function may read and write, told by where their addresses come from.
//
// The race detector passes over an allocation that a launch cannot write. It also needs to know
// which loads are half of an update, and which wait for a flag.

#include <stdlib.h>

#include "sim/ptx/decoder.h"

enum {
    LONGEST_WAIT = 24 // steps in a loop that only waits
};

#define LOWEST_VARIABLE_ADDRESS (1ULL << 32)

static Roots argument_roots(const Op *op, unsigned element) {
    uint64_t word = (op->offset + (uint64_t)element * type_facts[op->mode.type].bytes) / 8;
    return word < ROOT_ARGUMENT_COUNT ? 1ULL << word : ROOT_ANY;
}

static Roots input_roots(const Step *step, int input, const Roots *roots) {
    Operand operand = step->in[input];
    if (is_register(operand)) {
        return roots[operand.index];
    }
    return (int64_t)operand.bits >= (int64_t)LOWEST_VARIABLE_ADDRESS ? ROOT_VARIABLE : 0;
}

static Roots result_roots(const Step *step, unsigned output, const Roots *roots) {
    const Op *op = &step->op;
    if (step_has(step, TRAIT_LOAD)) {
        return type_in(op->mode.type, I64 | B64) ? ROOT_ANY : 0;
    }
    if (step_is(step, "ld")) {
        return argument_roots(op, output);
    }
    Roots found = 0;
    for (int i = 0; i < op->input_count; i++) {
        found |= input_roots(step, i, roots);
    }
    return found;
}

static Roots *trace_roots(const Decoder *decoder) {
    Roots *roots = mem_alloc(decoder->function->registers.count, sizeof *roots);
    for (bool changed = true; changed;) {
        changed = false;
        EACH_STEP (step, decoder) {
            for (unsigned i = 0; i < step->op.output_count; i++) {
                if (is_register(step->out[i])) {
                    Roots found = result_roots(step, i, roots);
                    changed |= (found & ~roots[step->out[i].index]) != 0;
                    roots[step->out[i].index] |= found;
                }
            }
        }
    }
    return roots;
}

// TRAIT_LOAD, TRAIT_STORE, both for an atomic, or neither if no other thread can see the access.
static unsigned shared_effect(const Step *step) {
    Space space = step->op.mode.space;
    bool visible = space == SPACE_GLOBAL || space == SPACE_GENERIC || space == SPACE_SHARED;
    return visible ? step->op.operation->traits & (TRAIT_LOAD | TRAIT_STORE) : 0;
}

static bool same_address(const Step *a, const Step *b) {
    return a->op.offset == b->op.offset &&
           (same_register(a->in[0], b->in[0]) ||
            (!is_register(a->in[0]) && !is_register(b->in[0]) && a->in[0].bits == b->in[0].bits));
}

static uint32_t site_of(const Decoder *decoder, const Step *step) {
    return decoder->target->source->locations.items[step->op.instruction->location].site;
}

typedef LIST(Step *) Steps;

// As in `x += 1`: one line loads and then stores, and no barrier or atomic comes between.
static bool is_update(const Decoder *decoder, const Step *load, const Step *store) {
    if (store < load || site_of(decoder, load) != site_of(decoder, store)) {
        return false;
    }
    for (const Step *step = load; step < store; step++) {
        if (step_has(step, TRAIT_ALIGNED) || shared_effect(step) == (TRAIT_LOAD | TRAIT_STORE)) {
            return false;
        }
    }
    return true;
}

// Whether one of the stores is to the load's address. Marks the pairs that are updates.
static bool pair_with_store(const Decoder *decoder, Step *load, const Steps *stores) {
    bool found = false;
    LIST_EACH (store, stores) {
        if (!same_address(load, *store)) {
            continue;
        }
        found = true;
        if (is_update(decoder, load, *store)) {
            load->op.mode.flags |= FLAG_UPDATES;
            (*store)->op.mode.flags |= FLAG_UPDATES;
        }
    }
    return found;
}

// A volatile load in a short loop that stores nothing is a flag's, so it counts as a relaxed one.
// The compiler may have put a copy of the load just before the loop.
static void mark_waits(const Decoder *decoder, Step *end) {
    Step *start = &decoder->steps[end->label];
    for (const Step *step = start; step < end; step++) {
        if (step_has(step, TRAIT_STORE | TRAIT_ALIGNED)) {
            return;
        }
    }
    Step *earliest = end->label > LONGEST_WAIT ? start - LONGEST_WAIT : decoder->steps;
    for (const Step *load = start; load < end; load++) {
        for (Step *step = earliest; step <= load && shared_effect(load) == TRAIT_LOAD; step++) {
            if (shared_effect(step) == TRAIT_LOAD && same_address(step, load)) {
                step->op.mode.flags &= ~(uint32_t)FLAG_VOLATILE;
            }
        }
    }
}

static bool reads_any(const Step *step, const Operand *values, size_t count) {
    for (int input = 0; input < step->op.input_count; input++) {
        for (size_t i = 0; i < count; i++) {
            if (same_register(step->in[input], values[i])) {
                return true;
            }
        }
    }
    return false;
}

// Whether the steps that follow store what the load gives, or something made of it, and test none
// of that.
static bool is_only_passed_on(const Decoder *decoder, const Step *load) {
    Operand values[LONGEST_WAIT + 1] = {load->out[0]};
    size_t count = 1;
    bool stored = false;
    EACH_STEP (step, decoder) {
        if (step <= load || step - load > LONGEST_WAIT || !reads_any(step, values, count)) {
            continue;
        }
        if (step_is(step, "setp")) {
            return false;
        }
        stored |= shared_effect(step) == TRAIT_STORE;
        if (step->op.output_count > 0) {
            values[count++] = step->out[0];
        }
    }
    return stored;
}

void reach_trace(Decoder *decoder) {
    Reach *reach = &decoder->routine->reach;
    Roots *roots = trace_roots(decoder);
    Steps stores = {0};
    EACH_STEP (step, decoder) {
        if (shared_effect(step) == TRAIT_STORE) {
            *LIST_PUSH(&stores) = step;
        }
        if (step_is(step, "bra") && (size_t)(step - decoder->steps) - step->label <= LONGEST_WAIT) {
            mark_waits(decoder, step);
        }
    }
    EACH_STEP (step, decoder) {
        unsigned effect = shared_effect(step);
        bool global = effect != 0 && step->op.mode.space != SPACE_SHARED;
        Roots found = global ? input_roots(step, 0, roots) : 0;
        if (effect == TRAIT_LOAD) {
            if ((step->op.mode.flags & FLAG_VOLATILE) != 0 && is_only_passed_on(decoder, step)) {
                step->op.mode.flags |= FLAG_AS_DATA;
            }
            reach->loaded |= found;
            reach->loaded_apart |= pair_with_store(decoder, step, &stores) ? 0 : found;
        } else {
            *(effect == TRAIT_STORE ? &reach->stored : &reach->updated) |= found;
        }
    }
    free(stores.items);
    free(roots);
}
