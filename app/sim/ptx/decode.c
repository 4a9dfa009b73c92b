// From a parsed function to a routine: runs the passes, and writes the ops out.

#include <stdlib.h>

#include "sim/ptx/decoder.h"

enum {
    FRAME_ALIGNMENT = 16
};

void *rows_allocate(size_t bytes) {
    size_t rounded = round_up(bytes + 1, ROW_BYTES);
    void *rows = aligned_alloc(ROW_BYTES, rounded);
    if (rows == NULL) {
        abort();
    }
    return memset(rows, 0, rounded);
}

Parcel decoder_parcel(const Decoder *decoder, uint32_t variable) {
    const Variable *found = &decoder->target->source->variables.items[variable];
    uint32_t start = found->space == SPACE_LOCAL ? decoder->routine->locals_offset : 0;
    return (Parcel){start + found->offset, (uint32_t)found->bytes};
}

static void count_usage(Decoder *decoder) {
    decoder->usage = mem_alloc(decoder->function->registers.count, sizeof *decoder->usage);
    for (uint32_t index = 0; index < decoder->step_count; index++) {
        const Step *step = &decoder->steps[index];
        for (int i = 0; i < step->op.input_count; i++) {
            if (is_register(step->in[i])) {
                Usage *usage = &decoder->usage[step->in[i].index];
                usage->reads++;
                usage->last_reader = index;
                usage->enters_segment |= usage->written_in != step->segment + 1;
            }
        }
        for (int i = 0; i < step->op.output_count; i++) {
            if (is_register(step->out[i])) {
                Usage *usage = &decoder->usage[step->out[i].index];
                usage->writes++;
                usage->written_in = step_guarded(step) ? usage->written_in : step->segment + 1;
            }
        }
    }
    EACH_STEP (step, decoder) {
        if (step_has(step, TRAIT_STORE) && is_register(step->out[0]) &&
            decoder->usage[step->out[0].index].reads > 0) {
            step->op.mode.flags |= FLAG_RESULT_USED;
        }
    }
}

static void note_references(const Decoder *decoder) {
    Routine *routine = decoder->routine;
    const Variable *variables = decoder->target->source->variables.items;
    LIST_EACH (operand, &decoder->function->operands) {
        if (operand->kind == OPERAND_FUNCTION) {
            *LIST_PUSH(&routine->callees) = operand->index;
        } else if (operand->kind == OPERAND_VARIABLE &&
                   variables[operand->index].space == SPACE_SHARED) {
            *LIST_PUSH(&routine->shared_variables) = operand->index;
        }
    }
}

static Signature *call_signature(const Decoder *decoder, const Instruction *instruction) {
    Signature *signature = mem_alloc(1, sizeof *signature);
    for (uint32_t i = 0; i < instruction->argument_count; i++) {
        const Argument *argument = &instruction->arguments[i];
        Parcels *parcels = i == 0 ? &signature->results : &signature->parameters;
        for (uint32_t j = 0; argument->form == FORM_LIST && j < argument->count; j++) {
            uint32_t variable = decoder->function->operands.items[argument->first + j].index;
            *LIST_PUSH(parcels) = decoder_parcel(decoder, variable);
        }
    }
    return signature;
}

static void write_ops(const Decoder *decoder, Stage stage) {
    Routine *routine = decoder->routine;
    EACH_STEP (step, decoder) {
        if (step->absorbed || step->stage != stage) {
            continue;
        }
        Segment *segment =
            stage == STAGE_THREAD ? &routine->segments[step->segment] : &routine->preludes[stage];
        Op *op = &routine->ops[routine->op_count++];
        segment->first = segment->first != NULL ? segment->first : op;
        segment->end = op + 1;
        *op = step->op;
        bool is_branch = step_is(step, "bra"); // which reads its guard by itself
        op->run = step_guarded(step) && !is_branch ? decoder->target->guarded : op->operation->run;
        segment->branch = is_branch ? op : segment->end;
        if (is_branch) {
            op->target = &routine->segments[decoder->steps[step->label].segment];
        } else if (step_is(step, "call")) {
            op->call = call_signature(decoder, op->instruction);
            routine->calls_through_pointer |= is_register(step->in[0]);
        }
    }
}

static void decode_body(Decoder *decoder) {
    Routine *routine = decoder->routine;
    decoder->step_count = (uint32_t)decoder->function->instructions.count;
    decoder->steps = mem_alloc(decoder->step_count, sizeof *decoder->steps);
    for (uint32_t i = 0; i < decoder->step_count; i++) {
        match_instruction(decoder, &decoder->function->instructions.items[i], &decoder->steps[i]);
    }
    flow_divide(decoder);
    count_usage(decoder);
    effort_note(decoder);
    order_judge(decoder);
    if (!decoder->target->source->debug) {
        fuse_products(decoder);
        merge_shared_accesses(decoder);
    }
    reach_trace(decoder);
    if (decoder->function->is_kernel) {
        hoist_uniform_steps(decoder);
        index_arrays(decoder);
    }
    mark_local_variables(decoder);
    slots_assign(decoder);
    routine->ops = mem_alloc(decoder->step_count, sizeof *routine->ops);
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        write_ops(decoder, stage);
    }
    note_references(decoder);
    free(decoder->steps);
    free(decoder->usage);
}

void routine_decode(Routine *routine, const Function *function, const Target *target) {
    *routine = (Routine){.function = function, .spread_axes = ~0U};
    routine->locals_offset = (uint32_t)round_up(function->call_bytes, FRAME_ALIGNMENT);
    routine->frame_bytes =
        routine->locals_offset + (uint32_t)round_up(function->local_bytes, FRAME_ALIGNMENT);
    Decoder decoder = {.target = target, .function = function, .routine = routine};
    LIST_EACH (variable, &function->parameters) {
        *LIST_PUSH(&routine->signature.parameters) = decoder_parcel(&decoder, *variable);
    }
    LIST_EACH (variable, &function->results) {
        *LIST_PUSH(&routine->signature.results) = decoder_parcel(&decoder, *variable);
    }
    if (function->defined) {
        decode_body(&decoder);
    }
}

static void signature_free(Signature *signature) {
    free(signature->parameters.items);
    free(signature->results.items);
}

void routine_free(Routine *routine) {
    for (size_t i = 0; i < routine->op_count; i++) {
        if (routine->ops[i].call != NULL) {
            signature_free(routine->ops[i].call);
            free(routine->ops[i].call);
        }
    }
    signature_free(&routine->signature);
    free(routine->ops);
    free(routine->segments);
    free(routine->constants);
    free(routine->efforts);
    free(routine->sites.items);
    free(routine->local_starts.items);
    free(routine->callees.items);
    free(routine->shared_variables.items);
    *routine = (Routine){0};
}
