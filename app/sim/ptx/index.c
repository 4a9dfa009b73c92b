// `array[i]` comes as three instructions: a widening product, a 64-bit sum and the access. Where
// the array is the same in all threads, the access takes the 32-bit index itself, and the rest can
// go.

#include <stdlib.h>

#include "sim/ptx/decoder.h"

enum {
    INDEX_REACH = 256 // steps
};

// The operand's only writer, if that is unguarded and has been passed. Else NULL.
static Step *writer_of(const Decoder *decoder, Step *const *writers, Operand operand) {
    Step *writer = is_register(operand) ? writers[operand.index] : NULL;
    return writer != NULL && decoder->usage[operand.index].writes == 1 && !step_guarded(writer)
               ? writer
               : NULL;
}

static bool leads_to(const Decoder *decoder, const Step *step, const char *spelling,
                     const Step *later) {
    return step != NULL && step_is(step, spelling) && step->stage == STAGE_THREAD && step < later &&
           step_within(decoder, step, later, INDEX_REACH);
}

static bool is_plain_access(const Step *step) {
    const char *letters = step->op.operation->operands;
    return !step->absorbed && step_has(step, TRAIT_LOAD | TRAIT_STORE) &&
           strchr(letters, 'm') != NULL && strchr(letters, 'M') == NULL &&
           step->op.mode.space == SPACE_GLOBAL && step->op.in[0].bytes == 8;
}

static bool scales_index(const Step *product, const Step *access) {
    for (const Step *step = product; step < access; step++) {
        if (step_writes(step, product->in[0])) {
            return false;
        }
    }
    Operand scale = product->in[1];
    return type_in(product->op.mode.type, I32) && is_register(product->in[0]) &&
           !is_register(scale) && scale.bits > 1 && scale.bits <= UINT8_MAX;
}

// The step's result has one reader less. True if that was the last.
static bool lose_reader(const Decoder *decoder, Step *step) {
    step->absorbed = --decoder->usage[step->out[0].index].reads == 0;
    return step->absorbed;
}

static void fold(const Decoder *decoder, Step *const *writers, Step *access) {
    Step *sum = writer_of(decoder, writers, access->in[0]);
    if (!leads_to(decoder, sum, "add", access) || !type_in(sum->op.mode.type, I64)) {
        return;
    }
    for (int side = 0; side < 2; side++) {
        const Step *array = writer_of(decoder, writers, sum->in[side]);
        Step *product = writer_of(decoder, writers, sum->in[1 - side]);
        if (array != NULL && array->stage != STAGE_THREAD &&
            leads_to(decoder, product, "mul.wide", sum) && scales_index(product, access)) {
            access->array = sum->in[side];
            access->op.array = sum->op.in[side];
            access->in[0] = product->in[0];
            access->op.in[0] = product->op.in[0];
            access->op.scale = (uint8_t)product->in[1].bits;
            access->op.mode.flags |= product->op.mode.type == TYPE_S32 ? FLAG_SIGNED_INDEX : 0;
            if (lose_reader(decoder, sum)) {
                lose_reader(decoder, product);
            }
            return;
        }
    }
}

void index_arrays(Decoder *decoder) {
    Step **writers = mem_alloc(decoder->function->registers.count, sizeof(Step *));
    EACH_STEP (step, decoder) {
        if (is_plain_access(step)) {
            fold(decoder, writers, step);
        }
        for (int i = 0; i < step->op.output_count; i++) {
            if (is_register(step->out[i])) {
                writers[step->out[i].index] = step;
            }
        }
    }
    free(writers);
}
