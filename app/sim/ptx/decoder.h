// What the passes of the decoder share. routine_decode runs them in the order given here.
#pragma once

#include "sim/ptx/code.h"

// An instruction with its meaning found, and its registers not yet placed. An input is a register
// or an OPERAND_INTEGER that holds the final bits; an output is a register or OPERAND_NONE.
typedef struct {
    Op op;
    Operand out[MAX_OUTPUTS];
    Operand in[MAX_INPUTS];
    Operand guard;
    Operand array;    // of an indexed access
    uint32_t label;   // the step that a branch leads to
    uint32_t segment; // the one that holds it
    bool absorbed;    // another step does its work
    Stage stage;
} Step;

typedef struct {
    uint32_t writes, reads;
    uint32_t last_reader; // a step
    uint32_t written_in;  // the segment of its latest write, plus one
    bool enters_segment;  // some segment reads it without having written it
} Usage;

typedef struct {
    const Target *target;
    const Function *function;
    Routine *routine;
    Step *steps; // one for each instruction
    uint32_t step_count, segment_count;
    Usage *usage; // of each register
} Decoder;

// Finds the row of the table that the instruction fits, or else the refusal.
void match_instruction(Decoder *decoder, const Instruction *instruction, Step *step);
// Divides the steps into segments and ranks those.
void flow_divide(Decoder *decoder);
// Notes what each instruction counts for, and on which line.
void effort_note(Decoder *decoder);
// Judges whether blocks may run at the same time.
void order_judge(Decoder *decoder);
// These two join the instructions that NVIDIA's assembler joins.
void fuse_products(Decoder *decoder);
void merge_shared_accesses(Decoder *decoder);
// Finds which allocations the function may read and write.
void reach_trace(Decoder *decoder);
// Gives a kernel's steps their stages.
void hoist_uniform_steps(Decoder *decoder);
// Folds the arithmetic of `array[i]` into the access.
void index_arrays(Decoder *decoder);
// Finds where the local variables start, and marks their addresses.
void mark_local_variables(Decoder *decoder);
// Gives every operand its slot.
void slots_assign(Decoder *decoder);

// Binds the instruction's arguments to the step as its operation asks. False if they do not fit.
bool bind_arguments(const Decoder *decoder, Step *step);
// The first row with this spelling, type and operands. The table must have one.
const Operation *match_row(const Decoder *decoder, const char *spelling, Type type,
                           const char *operands);
Parcel decoder_parcel(const Decoder *decoder, uint32_t variable);

#define EACH_STEP(step, decoder)                                                                   \
    for (Step * (step) = (decoder)->steps; (step) < (decoder)->steps + (decoder)->step_count;      \
         (step)++)

static inline bool step_is(const Step *step, const char *spelling) {
    return strcmp(step->op.operation->spelling, spelling) == 0;
}

static inline bool step_has(const Step *step, unsigned traits) {
    return (step->op.operation->traits & traits) != 0;
}

static inline bool step_guarded(const Step *step) {
    return step->guard.kind != OPERAND_NONE;
}

// Whether the operand is an index into the function's registers.
static inline bool is_register(Operand operand) {
    return operand.kind == OPERAND_REGISTER;
}

static inline bool same_register(Operand a, Operand b) {
    return is_register(a) && is_register(b) && a.index == b.index;
}

static inline bool step_writes(const Step *step, Operand operand) {
    for (int i = 0; i < step->op.output_count; i++) {
        if (same_register(step->out[i], operand)) {
            return true;
        }
    }
    return false;
}

static inline bool step_reads_special(const Step *step) {
    return strcmp(step->op.operation->operands, "dr") == 0;
}

// Whether a later step is in the same segment as the first, and no more than `reach` after it.
static inline bool step_within(const Decoder *decoder, const Step *first, const Step *later,
                               int reach) {
    return later < decoder->steps + decoder->step_count && later - first <= reach &&
           later->segment == first->segment;
}
