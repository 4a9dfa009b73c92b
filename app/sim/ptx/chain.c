// How long a warp waits for itself: the chains of dependent instructions, and the batches of loads.
//
// NVIDIA's assembler starts each instruction of a segment as soon as its inputs allow. So loads go
// out together, unless one needs another's value, or follows a store that may change what it reads.

#include <math.h>
#include <stdlib.h>

#include "sim/ptx/toll.h"

enum {
    MOST_LOADS_IN_FLIGHT = 16,
    SHORT_LOOP = 24, // instructions; the assembler unrolls such a loop further
};

static const float forward_jump = 0.3F; // of the cost of a jump back
static const float unrolling = 4;
static const float load_unrolling = 3; // it has too few registers for all of their loads

// What is known of a register's latest value.
typedef struct {
    uint32_t segment; // plus one
    float ready;      // the cycle in that segment
    uint32_t round;   // the batch of loads that it needs
    bool varies;      // between the threads of a block
    bool scaled;
    bool counts; // it goes up or down by a constant, or compares such a value
} Value;

typedef struct {
    Value *values;
    float longest;     // in the segment so far
    float stored_at;   // when the latest store to memory that is not global can go
    uint32_t arrived;  // the last round that earlier segments waited for
    uint32_t awaited;  // the same, with this segment
    uint32_t opened;   // the last round that any load is in
    uint32_t in_round; // its loads
    uint32_t stored;   // the last round that a store to global memory needs
} Schedule;

static void take_input(Value *result, const Schedule *schedule, Operand operand) {
    if (!is_register(operand)) {
        return;
    }
    const Value *input = &schedule->values[operand.index];
    result->ready =
        input->segment == result->segment ? fmaxf(result->ready, input->ready) : result->ready;
    result->round = input->round > result->round ? input->round : result->round;
    result->varies |= input->varies;
    result->scaled |= input->scaled;
}

static bool may_be_global(const Step *step) {
    return step->op.mode.space == SPACE_GLOBAL || step->op.mode.space == SPACE_GENERIC;
}

static bool awaits_memory(const Step *step) {
    return step_has(step, TRAIT_LOAD) && may_be_global(step) &&
           (!step_has(step, TRAIT_STORE) || (step->op.mode.flags & FLAG_RESULT_USED) != 0);
}

static bool is_read_only(const Step *step) {
    const Word opcode = step->op.instruction->opcode;
    return memmem(opcode.start, opcode.length, ".nc", 3) != NULL;
}

// Gives the round that a load's value arrives in.
static uint32_t join_round(Schedule *schedule, const Step *step, uint32_t after, Effort *effort) {
    after = schedule->stored > after && !is_read_only(step) ? schedule->stored : after;
    if (after >= schedule->opened || schedule->in_round == MOST_LOADS_IN_FLIGHT) {
        schedule->opened++;
        schedule->in_round = 0;
        effort->load_rounds = 1;
    }
    schedule->in_round++;
    return schedule->opened;
}

static bool counts(const Schedule *schedule, const Step *step) {
    if (step_is(step, "add")) {
        return same_register(step->out[0], step->in[0]) && !is_register(step->in[1]);
    }
    return step_is(step, "setp") && is_register(step->in[0]) &&
           schedule->values[step->in[0].index].counts;
}

static bool goes_back(const Step *step, uint32_t index) {
    return step_is(step, "bra") && step->label <= index;
}

static void schedule_step(Schedule *schedule, const Decoder *decoder, const Step *step,
                          Effort *effort) {
    Value result = {.segment = step->segment + 1, .round = schedule->arrived};
    take_input(&result, schedule, step->in[0]);
    effort->one_address = !result.varies;
    for (int i = 1; i < step->op.input_count; i++) {
        take_input(&result, schedule, step->in[i]);
    }
    take_input(&result, schedule, step->guard);
    effort->toll = toll_of(step, result.scaled);
    // The assembler turns many short jumps forward into predicates.
    const bool far = step_is(step, "call") || goes_back(step, (uint32_t)(step - decoder->steps));
    effort->jumps = far ? 1 : step_is(step, "bra") ? forward_jump : 0;
    schedule->awaited = result.round > schedule->awaited ? result.round : schedule->awaited;

    if (step_has(step, TRAIT_LOAD) && !may_be_global(step)) {
        result.ready = fmaxf(result.ready, schedule->stored_at);
    } else if (step_has(step, TRAIT_STORE) && !may_be_global(step)) {
        schedule->stored_at = fmaxf(result.ready, schedule->stored_at);
    }
    if (awaits_memory(step)) {
        result.round = join_round(schedule, step, result.round, effort);
    }
    if (step_has(step, TRAIT_STORE) && may_be_global(step) && result.round > schedule->stored) {
        schedule->stored = result.round;
    }
    result.ready += effort->toll.latency;
    effort->chain_cycles = fmaxf(0, result.ready - schedule->longest);
    schedule->longest += effort->chain_cycles;

    result.scaled = toll_scales(step);
    result.counts = counts(schedule, step);
    result.varies |= step_has(step, TRAIT_LOAD) || step->op.operation->meet != NULL ||
                     (step_reads_special(step) && step->op.offset < SPECIAL_CTAID_X);
    for (int i = 0; i < step->op.output_count; i++) {
        if (is_register(step->out[i])) {
            schedule->values[step->out[i].index] = result;
            schedule->values[step->out[i].index].varies |=
                decoder->usage[step->out[i].index].writes > 1;
        }
    }
}

// A loop of one segment that ends on a count, which nvcc has unrolled and left open to more.
static void unroll_further(const Decoder *decoder, const Schedule *schedule, uint32_t last) {
    const Step *branch = &decoder->steps[last];
    Effort *efforts = decoder->routine->efforts;
    float instructions = 0;
    float rounds = 0;
    bool stores = false;
    for (uint32_t i = branch->label; i <= last; i++) {
        instructions += efforts[i].toll.issues;
        rounds += efforts[i].load_rounds;
        stores |= step_has(&decoder->steps[i], TRAIT_STORE);
    }
    const bool counted = is_register(branch->guard) && schedule->values[branch->guard.index].counts;
    if (decoder->steps[branch->label].op.instruction->rolled || instructions > SHORT_LOOP ||
        instructions < 2 * unrolling - 2 || !counted) {
        return;
    }
    efforts[last].jumps /= unrolling;
    efforts[last].toll.issues = 1 / unrolling - 1; // the count and its test go too
    for (uint32_t i = branch->label; i <= last && rounds == 1 && !stores; i++) {
        efforts[i].chain_cycles /= efforts[i].load_rounds > 0 ? load_unrolling : 1;
        efforts[i].load_rounds /= load_unrolling;
    }
}

void chain_judge(const Decoder *decoder) {
    Schedule schedule = {mem_alloc(decoder->function->registers.count, sizeof(Value)),
                         .longest = 0};
    bool *at_loop_edge = mem_alloc(decoder->step_count + 1, sizeof *at_loop_edge);
    for (uint32_t i = 0; i < decoder->step_count; i++) {
        if (goes_back(&decoder->steps[i], i)) {
            at_loop_edge[decoder->steps[i].label] = at_loop_edge[i + 1] = true;
        }
    }
    for (uint32_t i = 0; i < decoder->step_count; i++) {
        const Step *step = &decoder->steps[i];
        if (i > 0 && step->segment != step[-1].segment) {
            schedule.arrived = schedule.awaited =
                at_loop_edge[i] ? schedule.opened : schedule.awaited;
            schedule.longest = schedule.stored_at = 0;
        }
        schedule_step(&schedule, decoder, step, &decoder->routine->efforts[i]);
        if (goes_back(step, i) && decoder->steps[step->label].segment == step->segment &&
            !decoder->target->source->debug) {
            unroll_further(decoder, &schedule, i);
        }
    }
    free(at_loop_edge);
    free(schedule.values);
}
