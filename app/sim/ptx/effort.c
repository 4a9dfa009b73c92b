#include "sim/ptx/effort.h"

#include "sim/ptx/toll.h"

static uint32_t number_line(Routine *routine, uint32_t site) {
    for (size_t line = routine->sites.count; line > 0; line--) {
        if (routine->sites.items[line - 1] == site) {
            return (uint32_t)line - 1;
        }
    }
    *LIST_PUSH(&routine->sites) = site;
    return (uint32_t)routine->sites.count - 1;
}

// The instructions before a function's first location belong to that one.
static uint32_t first_location(const Function *function) {
    LIST_EACH (instruction, &function->instructions) {
        if (instruction->location != 0) {
            return instruction->location;
        }
    }
    return 0;
}

static bool may_diverge(const Step *step) {
    return (step_is(step, "bra") && step_guarded(step)) || step_is(step, "brx.idx") ||
           (step_is(step, "call") && is_register(step->in[0]));
}

static Effort effort_of(const Step *step) {
    const uint8_t flops = step_has(step, TRAIT_TWO_FLOPS) ? 2 : step_has(step, TRAIT_FLOP);
    return (Effort){
        .segment = step->segment,
        .line = step->op.line,
        .float_operations = step->op.mode.type == TYPE_F32 ? flops : 0,
        .double_operations = step->op.mode.type == TYPE_F64 ? flops : 0,
        .slow = step_has(step, TRAIT_SLOW) && (step->op.mode.flags & FLAG_APPROXIMATE) == 0,
        .branches = may_diverge(step),
    };
}

void effort_note(Decoder *decoder) {
    Routine *routine = decoder->routine;
    const Location *locations = decoder->target->source->locations.items;
    const uint32_t opening = first_location(decoder->function);
    routine->segment_count = decoder->segment_count;
    routine->efforts = mem_alloc(decoder->step_count, sizeof *routine->efforts);
    for (uint32_t i = 0; i < decoder->step_count; i++) {
        Step *step = &decoder->steps[i];
        const uint32_t location = step->op.instruction->location;
        step->op.line = number_line(routine, locations[location != 0 ? location : opening].site);
        routine->efforts[i] = effort_of(step);
        routine->has_atomics |= step_has(step, TRAIT_LOAD) && step_has(step, TRAIT_STORE) &&
                                step->op.mode.space != SPACE_SHARED;

        Segment *segment = &routine->segments[step->segment];
        if (segment->instructions++ == 0) {
            segment->first_instruction = i;
            segment->number = step->segment;
        }
    }
    chain_judge(decoder);
}
