// A place for every operand.
//
// Most of PTX's many registers are written and read within one segment. Those take turns with a few
// scratch rows. Only the rest need room in each warp's frame.

#include <stdlib.h>

#include "sim/ptx/decoder.h"

enum {
    SINK_BYTES = 2 * ROW_BYTES, // the start of the scratch bank takes results that nobody wants
    MEMO_SPREAD = 37,           // keeps the memos of different functions mostly apart
    WIDTH_COUNT = 3,            // a predicate, 32 bits, 64 bits
};

typedef struct {
    bool seen, placed;
    Bank bank;
    uint8_t memo; // plus one, if it is the address of an access
    uint32_t segment;
    const Step *last;
    const Step *last_write;
    uint32_t offset;
} Life;

typedef struct {
    uint64_t bits;
    uint32_t offset;
    uint8_t bytes;
} Constant;

// Hands out rows, and predicates from rows of their own.
typedef struct {
    uint32_t top;
    uint32_t next_predicate;
    Indexes spare[WIDTH_COUNT];
} Arena;

typedef struct {
    Life *lives;
    Arena arenas[BANK_COUNT];
    LIST(Constant) constants;
    unsigned next_memo;
    const Step *memo_users[MEMO_COUNT]; // the latest of each
} Layout;

static uint32_t arena_take(Arena *arena, uint8_t bytes) {
    Indexes *spare = &arena->spare[bytes / 4];
    if (spare->count > 0) {
        return spare->items[--spare->count];
    }
    uint32_t offset = arena->top;
    if (bytes > 0) {
        arena->top += (uint32_t)bytes * WARP_LANES;
        return offset;
    }
    if (arena->next_predicate % ROW_BYTES == 0) {
        arena->next_predicate = offset;
        arena->top += ROW_BYTES;
    }
    arena->next_predicate += sizeof(Mask);
    return arena->next_predicate - (uint32_t)sizeof(Mask);
}

static void note_use(Layout *layout, const Step *step, Operand operand, bool is_write) {
    if (!is_register(operand)) {
        return;
    }
    Life *life = &layout->lives[operand.index];
    bool lasting = (life->seen ? life->segment != step->segment : !is_write) ||
                   step_has(step, TRAIT_ALONE) || (is_write && step_guarded(step));
    if (is_write && step->stage != STAGE_THREAD) {
        life->bank = BANK_UNIFORM;
    } else if (life->bank == BANK_SCRATCH || (!life->seen && !life->placed)) {
        life->bank = lasting ? BANK_FRAME : BANK_SCRATCH;
    }
    life->seen = true;
    life->segment = step->segment;
    life->last = step;
}

static uint32_t constant_offset(Layout *layout, uint64_t bits, uint8_t bytes) {
    LIST_EACH (constant, &layout->constants) {
        if (constant->bits == bits && constant->bytes == bytes) {
            return constant->offset;
        }
    }
    uint32_t offset = arena_take(&layout->arenas[BANK_CONSTANT], bytes);
    *LIST_PUSH(&layout->constants) = (Constant){bits, offset, bytes};
    return offset;
}

static void place(Layout *layout, Operand operand, Slot *slot) {
    if (operand.kind == OPERAND_NONE) {
        slot->bank = BANK_SCRATCH;
    } else if (!is_register(operand)) {
        slot->bank = BANK_CONSTANT;
        slot->offset = constant_offset(layout, operand.bits, slot->bytes);
    } else {
        Life *life = &layout->lives[operand.index];
        slot->bank = (uint8_t)life->bank;
        if (!life->placed) {
            life->offset = arena_take(&layout->arenas[slot->bank], slot->bytes);
            life->placed = true;
        }
        slot->offset = life->offset;
    }
}

static void retire(Layout *layout, const Step *step, Operand operand, Slot slot) {
    if (is_register(operand) && slot.bank == BANK_SCRATCH &&
        layout->lives[operand.index].last == step) {
        layout->lives[operand.index].last = NULL;
        *LIST_PUSH(&layout->arenas[BANK_SCRATCH].spare[slot.bytes / 4]) = slot.offset;
    }
}

// A register that only ever holds threadIdx needs no copy of it.
static void read_index_in_place(Layout *layout, const Decoder *decoder, Step *step) {
    Operand result = step->out[0];
    if (step_reads_special(step) && step->op.offset <= SPECIAL_TID_Z && !step_guarded(step) &&
        is_register(result) && step->op.out[0].bytes == 4 &&
        decoder->usage[result.index].writes == 1) {
        layout->lives[result.index] = (Life){.placed = true,
                                             .bank = BANK_THREAD_INDEX,
                                             .offset = (uint32_t)step->op.offset * ROW_BYTES};
        step->absorbed = true;
    }
}

static bool repeats_address(const Layout *layout, const Step *step) {
    const Step *earlier = layout->memo_users[step->op.memo];
    if (earlier == NULL || earlier->segment != step->segment || step_guarded(earlier) ||
        !(step_is(earlier, "ld") || step_is(earlier, "st")) ||
        !same_register(earlier->in[0], step->in[0])) {
        return false;
    }
    const Step *write = layout->lives[step->in[0].index].last_write;
    return write == NULL || write < earlier;
}

static void choose_memo(Layout *layout, Step *step) {
    Op *op = &step->op;
    uint8_t own = 0;
    // One index may serve several arrays, and one array several shapes.
    bool shares = is_register(step->in[0]) && op->scale == 0;
    uint8_t *memo = shares ? &layout->lives[step->in[0].index].memo : &own;
    if (*memo == 0) {
        *memo = (uint8_t)(layout->next_memo++ % MEMO_COUNT + 1);
    }
    unsigned kind = step_has(step, TRAIT_STORE) * (1U + step_has(step, TRAIT_LOAD));
    op->memo = (uint8_t)((*memo + (kind > 0) * MEMO_COUNT / 2) % MEMO_COUNT);
    unsigned bytes = type_facts[op->mode.type].bytes * op->mode.elements;
    op->access_key =
        (uint64_t)op->scale << 56 | bytes << 8 | op->mode.space << 4 | op->in[0].bytes | kind;
    op->mode.flags |= repeats_address(layout, step) ? FLAG_SAME_ADDRESS : 0;
    layout->memo_users[op->memo] = step;
}

// Results are placed before inputs are retired, so two registers of one op never overlap.
static void place_step(Layout *layout, Step *step) {
    Op *op = &step->op;
    place(layout, step_guarded(step) ? step->guard : (Operand){OPERAND_INTEGER, .bits = 1},
          &op->guard);
    for (int i = 0; i < op->input_count; i++) {
        place(layout, step->in[i], &op->in[i]);
    }
    for (int i = 0; i < op->output_count; i++) {
        place(layout, step->out[i], &op->out[i]);
    }
    place(layout, step->array, &op->array);
    if (step_has(step, TRAIT_LOAD | TRAIT_STORE)) {
        choose_memo(layout, step);
    }
    retire(layout, step, step->guard, op->guard);
    for (int i = 0; i < op->input_count; i++) {
        retire(layout, step, step->in[i], op->in[i]);
    }
    for (int i = 0; i < op->output_count; i++) {
        retire(layout, step, step->out[i], op->out[i]);
        if (is_register(step->out[i])) {
            layout->lives[step->out[i].index].last_write = step;
        }
    }
}

static unsigned char *spread_constants(const Layout *layout) {
    unsigned char *bank = rows_allocate(layout->arenas[BANK_CONSTANT].top);
    LIST_EACH (constant, &layout->constants) {
        if (constant->bytes == 0) {
            memset(bank + constant->offset, constant->bits != 0 ? 0xFF : 0, sizeof(Mask));
        }
        for (size_t lane = 0; lane < WARP_LANES; lane++) {
            memcpy(bank + constant->offset + lane * constant->bytes, &constant->bits,
                   constant->bytes);
        }
    }
    return bank;
}

void slots_assign(Decoder *decoder) {
    Layout layout = {.lives = mem_alloc(decoder->function->registers.count, sizeof(Life))};
    layout.arenas[BANK_SCRATCH].top = SINK_BYTES;
    layout.next_memo =
        (uint8_t)(decoder->function - decoder->target->source->functions.items) * MEMO_SPREAD;
    EACH_STEP (step, decoder) {
        read_index_in_place(&layout, decoder, step);
    }
    EACH_STEP (step, decoder) {
        if (step->absorbed) {
            continue;
        }
        note_use(&layout, step, step->guard, false);
        for (int i = 0; i < step->op.input_count; i++) {
            note_use(&layout, step, step->in[i], false);
        }
        for (int i = 0; i < step->op.output_count; i++) {
            note_use(&layout, step, step->out[i], true);
        }
    }
    EACH_STEP (step, decoder) {
        if (!step->absorbed) {
            place_step(&layout, step);
        }
    }
    Routine *routine = decoder->routine;
    routine->register_bytes = layout.arenas[BANK_FRAME].top;
    routine->scratch_bytes = layout.arenas[BANK_SCRATCH].top;
    routine->uniform_bytes = layout.arenas[BANK_UNIFORM].top;
    routine->constants = spread_constants(&layout);

    for (int i = 0; i < WIDTH_COUNT; i++) {
        free(layout.arenas[BANK_SCRATCH].spare[i].items);
    }
    free(layout.constants.items);
    free(layout.lives);
}
