// Copies, selections, special registers, and changes between the forms of an address.

#include "sim/exec/ops/rows.h"
#include "sim/exec/real.h"
#include "sim/exec/spin.h"

UNARY(move_32, uint32_t, uint32_t, a[lane])
UNARY(move_64, uint64_t, uint64_t, a[lane])

static void move_predicate(Warp *warp, const Op *op, Mask lanes) {
    slot_set_mask(warp, op->out[0], lanes, slot_mask(warp, op->in[0]));
}

static void move_128(Warp *warp, const Op *op, Mask lanes) {
    for (int half = 0; half < op->output_count; half++) {
        const uint64_t *a = slot_row(warp, op->in[half]);
        SET_RESULT(uint64_t, op->out[half], lane, a[lane]);
    }
}

static void select_32(Warp *warp, const Op *op, Mask lanes) {
    const uint32_t *a = slot_row(warp, op->in[0]);
    const uint32_t *b = slot_row(warp, op->in[1]);
    Mask first = slot_mask(warp, op->in[2]);
    SET_RESULT(uint32_t, op->out[0], lane, choose32(first, lane, a[lane], b[lane]));
}

static void select_64(Warp *warp, const Op *op, Mask lanes) {
    const uint64_t *a = slot_row(warp, op->in[0]);
    const uint64_t *b = slot_row(warp, op->in[1]);
    Mask first = slot_mask(warp, op->in[2]);
    SET_RESULT(uint64_t, op->out[0], lane, choose64(first, lane, a[lane], b[lane]));
}

static uint64_t select_by_sign(const Op *op, const uint64_t *in) {
    bool first = op->mode.second_type == TYPE_S32 ? (int32_t)in[2] >= 0
                                                  : real_read(TYPE_F32, in[2], op->mode.flags) >= 0;
    return first ? in[0] : in[1];
}

static uint64_t pack(const Op *op, const uint64_t *in) {
    unsigned bits = type_bits(op->mode.type) / op->mode.elements;
    uint64_t whole = 0;
    for (unsigned i = 0; i < op->mode.elements; i++) {
        whole |= (in[i] & ((1ULL << bits) - 1)) << (i * bits);
    }
    return whole;
}

// NOLINTBEGIN(bugprone-macro-parentheses): Whole is a type
#define PAIRS(bits, Whole)                                                                         \
    BINARY(join_##bits, Whole, uint32_t, uint32_t,                                                 \
           (a[lane] & (Whole)-1 >> (bits) / 2) | (Whole)b[lane] << (bits) / 2)                     \
    static void split_##bits(Warp *warp, const Op *op, Mask lanes) {                               \
        const Whole *a = slot_row(warp, op->in[0]);                                                \
        SET_RESULT(uint32_t, op->out[0], lane, a[lane]);                                           \
        SET_RESULT(uint32_t, op->out[1], lane, a[lane] >> (bits) / 2);                             \
    }
// NOLINTEND(bugprone-macro-parentheses)

PAIRS(32, uint32_t)
PAIRS(64, uint64_t)

static void join(Warp *warp, const Op *op, Mask lanes) {
    bool pair = op->mode.elements == 2 && op->mode.type != TYPE_B16;
    (!pair ? table_run_each : op->mode.type == TYPE_B64 ? join_64 : join_32)(warp, op, lanes);
}

static void unpack(Warp *warp, const Op *op, Mask lanes) {
    if (op->mode.elements == 2 && op->mode.type != TYPE_B16) {
        (op->mode.type == TYPE_B64 ? split_64 : split_32)(warp, op, lanes);
        return;
    }
    unsigned bits = type_bits(op->mode.type) / op->mode.elements;
    EACH_LANE (lane, lanes) {
        uint64_t whole = slot_get(warp, op->in[0], lane);
        for (unsigned i = 0; i < op->mode.elements; i++) {
            slot_set(warp, op->out[i], lane, whole >> (i * bits));
        }
    }
}

static uint64_t uniform_special(const Warp *warp, Special special) {
    const Grid *grid = warp->worker->grid;
    switch (special) {
    case SPECIAL_CTAID_X:
    case SPECIAL_CTAID_Y:
    case SPECIAL_CTAID_Z:
        return warp->block->index.axis[special - SPECIAL_CTAID_X];
    case SPECIAL_NTID_X:
    case SPECIAL_NTID_Y:
    case SPECIAL_NTID_Z:
        return grid->plan->block.axis[special - SPECIAL_NTID_X];
    case SPECIAL_NCTAID_X:
    case SPECIAL_NCTAID_Y:
    case SPECIAL_NCTAID_Z:
        return grid->plan->grid.axis[special - SPECIAL_NCTAID_X];
    case SPECIAL_WARPID:
        return warp->index;
    case SPECIAL_SMID:
        return warp->block->number % (uint64_t)grid->plan->sm_count;
    case SPECIAL_NSMID:
        return (uint64_t)grid->plan->sm_count;
    case SPECIAL_CLOCK:
    case SPECIAL_CLOCK64:
        return warp->clock * CYCLES_PER_INSTRUCTION;
    case SPECIAL_GLOBALTIMER:
        return warp->clock * NANOSECONDS_PER_INSTRUCTION;
    case SPECIAL_ENVREG1:
        return grid->grid_workspace >> 32;
    case SPECIAL_ENVREG2:
        return grid->grid_workspace;
    case SPECIAL_DYNAMIC_SMEM:
        return grid->plan->dynamic_shared;
    default:
        return grid->shared_bytes;
    }
}

static uint32_t lane_special(Special special, unsigned lane) {
    Mask self = 1U << lane;
    const uint32_t values[] = {lane,       self, self - 1, self | (self - 1), ~(self | (self - 1)),
                               ~(self - 1)};
    return values[special - SPECIAL_LANEID];
}

static void read_special(Warp *warp, const Op *op, Mask lanes) {
    Special special = (Special)op->offset;
    if (special == SPECIAL_CLOCK || special == SPECIAL_CLOCK64 || special == SPECIAL_GLOBALTIMER) {
        spin_read_clock(warp);
    }
    if (special > SPECIAL_LANEMASK_GE) {
        result_broadcast(warp, op->out[0], lanes, uniform_special(warp, special));
        return;
    }
    const ThreadIndices *indices = &warp->worker->grid->thread_indices[warp->index];
    if (special <= SPECIAL_TID_Z && op->out[0].bytes == 4) {
        const uint32_t *index = indices->axis[special];
        SET_RESULT(uint32_t, op->out[0], lane, index[lane]);
        return;
    }
    EACH_LANE (lane, lanes) {
        slot_set(warp, op->out[0], lane,
                 special <= SPECIAL_TID_Z ? indices->axis[special][lane]
                                          : lane_special(special, lane));
    }
}

static void read_active_mask(Warp *warp, const Op *op, Mask lanes) {
    result_broadcast(warp, op->out[0], lanes, lanes);
}

static void frame_address(Warp *warp, const Op *op, Mask lanes) {
    result_broadcast(warp, op->out[0], lanes,
                     PRIVATE_ORIGIN + warp->frame->local_start + op->offset);
}

// Global and constant addresses are generic as they are.
static uint64_t space_tag(Space space) {
    return space == SPACE_GLOBAL || space == SPACE_CONST ? 0 : (uint64_t)space << SPACE_TAG_SHIFT;
}

static void generic_frame_address(Warp *warp, const Op *op, Mask lanes) {
    result_broadcast(warp, op->out[0], lanes,
                     space_tag(SPACE_LOCAL) + PRIVATE_ORIGIN + warp->frame->local_start +
                         op->offset);
}

static void to_generic(Warp *warp, const Op *op, Mask lanes) {
    const uint64_t *a = slot_row(warp, op->in[0]);
    uint64_t tag = space_tag(op->mode.space);
    SET_RESULT(uint64_t, op->out[0], lane, a[lane] + tag);
}

static void from_generic(Warp *warp, const Op *op, Mask lanes) {
    const uint64_t *a = slot_row(warp, op->in[0]);
    uint64_t tag = space_tag(op->mode.space);
    SET_RESULT(uint64_t, op->out[0], lane, a[lane] - tag);
}

static uint64_t is_in_space(const Op *op, const uint64_t *in) {
    uint64_t tag = in[0] >> SPACE_TAG_SHIFT << SPACE_TAG_SHIFT;
    const Allocation *allocation = memory_find(in[0]);
    bool constant = allocation != NULL && allocation->kind == MEMORY_CONSTANT;
    return tag == space_tag(op->mode.space) && constant == (op->mode.space == SPACE_CONST);
}

#define SPACES "global shared shared::* local const param"

const Operation FOR_CPU(move_family)[] = {
    {"mov", ANY_32 | B16 | I16 | HALVES, "da", .run = move_32},
    {"mov", ANY_64, "da", .run = move_64},
    {"mov", PRED, "da", .run = move_predicate},
    {"mov", B16 | B32 | B64 | I16 | I32 | I64, "dr", .run = read_special},
    {"mov", B32 | B64 | I32 | I64, "df", frame_address, .traits = TRAIT_STATEFUL},
    {"mov", B16 | B32 | B64, "dW", join, .each = pack},
    {"mov", B16 | B32 | B64, "Va", .run = unpack},
    {"mov", B64, "vw", .run = move_128},
    {"selp", ANY_32 | B16 | I16, "daaq", .run = select_32},
    {"selp", ANY_64, "daaq", .run = select_64},
    {"slct", ANY_DATA, "daas", EACH(select_by_sign), .options = "ftz", .second_types = S32 | F32},
    {"activemask", B32, "d", read_active_mask, .traits = TRAIT_STATEFUL},
    {"cvta", U64, "da", to_generic, .options = SPACES},
    {"cvta", U64, "df", generic_frame_address, "local", .traits = TRAIT_STATEFUL},
    {"cvta.to", U64, "da", from_generic, .options = SPACES},
    {"isspacep", UNTYPED, "pL", EACH(is_in_space), .options = SPACES},
    {0},
};
