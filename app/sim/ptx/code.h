// Decoded code, and the table of operations that both the decoder and the interpreter follow.
#pragma once

#include "sim/ptx/source.h"

enum {
    WARP_LANES = 32,
    ROW_BYTES = WARP_LANES * 4, // a 32-bit register of a whole warp; a 64-bit one is two rows
    MAX_OUTPUTS = 4,
    MAX_INPUTS = 5,
    MEMO_COUNT = 128, // accesses that the interpreter remembers
};

// A local address may have a mark above its 32 bits: its function's number, and then its variable's
// among the function's `local_starts`, from 1.
enum {
    LOCAL_MARK_FUNCTIONS = 1 << 14,
    LOCAL_MARK_VARIABLES = 1 << 10,
};

// A set of lanes.
typedef uint32_t Mask;

typedef struct Effort Effort;
typedef struct Meeting Meeting;
typedef struct Op Op;
typedef struct Routine Routine;
typedef struct Warp Warp;

// Does an op for some lanes of a warp.
typedef void Handler(Warp *warp, const Op *op, Mask lanes);
// What an op gives in one lane. Inputs narrower than 64 bits may have any bits above their type's.
typedef uint64_t LaneFunction(const Op *op, const uint64_t *in);

// Gives some lanes their results, once all the members of a collective have met.
typedef void MeetFunction(Warp *warp, const Op *op, Mask lanes, const Meeting *meeting);

typedef enum {
    TRAIT_JUMP = 1 << 0,      // other code may run next
    TRAIT_ALONE = 1 << 1,     // it may wait or be repeated, so it is a segment by itself
    TRAIT_NO_RETURN = 1 << 2, // what follows is reached only by the lanes that its guard excludes
    TRAIT_FLOP = 1 << 3,
    TRAIT_TWO_FLOPS = 1 << 4,
    TRAIT_LOAD = 1 << 5,
    TRAIT_STORE = 1 << 6,
    TRAIT_ORDERED = 1 << 7,   // the order of blocks can change its effect
    TRAIT_WRAPS = 1 << 8,     // it maps many indices to few
    TRAIT_ALIGNED = 1 << 9,   // all threads must meet at this very barrier
    TRAIT_STATEFUL = 1 << 10, // its result depends on more than its operands
    TRAIT_SLOW = 1 << 11,     // unless approximate, a GPU needs a run of instructions for it
    TRAIT_COUNTS = 1 << 20,   // an atomic that adds
} Trait;

// One way to run an instruction. The first row of the table that fits is taken, so fast rows for
// common cases stand before general ones.
//
// `operands` has a letter for each argument:
//   d  result, of the type             a  input, of the type
//   D  result, twice as wide           A  input, twice as wide
//   e  result, 32 bits                 u  input, 32 bits
//   p  result, a predicate             q  input, a predicate
//   P  p or p|p                        s  input, of the second type
//   E  e or e|p                        r  a special register
//   x  d, or a wider register          y  s, or a wider register
//   v  x or {x, ...}, as .v2 or .v4    w  inputs, likewise
//   V  {parts} of a result             W  {parts} of an input
//   m  [address]                       k  [kernel parameter]
//   l  label                           f  a variable in the frame
//   n  [variable in the frame]         M  a second [address], as two inputs: base and offset
//   c  all the arguments of a call     L  input, 64 bits
typedef struct {
    const char *spelling; // the name, and modifiers that must be there in any order
    unsigned types;
    const char *operands;
    Handler *run;
    const char *options; // modifiers that may be there, with spaces between; * ends a prefix
    unsigned traits;
    LaneFunction *each;
    MeetFunction *meet;
    unsigned second_types;
} Operation;

// A family of operations ends with a row of zeros, and the table with NULL.
typedef const Operation *const *OperationTable;

typedef enum {
    FLAG_FTZ = 1 << 0,
    FLAG_SAT = 1 << 1,
    FLAG_INTEGRAL = 1 << 2, // .rni and its kin
    FLAG_POLLS = 1 << 3,    // .volatile, .acquire and their kin
    FLAG_AND = 1 << 4,
    FLAG_OR = 1 << 5,
    FLAG_XOR = 1 << 6,
    FLAG_NAN = 1 << 7,
    FLAG_RELU = 1 << 8,
    FLAG_CLAMP = 1 << 9,
    FLAG_SHIFT_AMOUNT = 1 << 10,
    FLAG_CARRY_OUT = 1 << 11,
    FLAG_ALIGNED = 1 << 12,
    FLAG_ROUNDED = 1 << 13, // it names a rounding, which forbids fusing it
    FLAG_APPROXIMATE = 1 << 14,
    FLAG_VOLATILE = 1 << 28,
    FLAG_RELEASE = 1 << 29,

    // The decoder's own.
    FLAG_NEGATE_PRODUCT = 1 << 15,
    FLAG_NEGATE_ADDEND = 1 << 16,
    FLAG_RESULT_USED = 1 << 17,
    FLAG_SAME_ADDRESS = 1 << 18, // its address register is as it was when its memo was last used
    FLAG_SIGNED_INDEX = 1 << 19,
    FLAG_AS_DATA = 1 << 20, // a volatile load whose value is stored, and not tested as a flag's is
    FLAG_UPDATES = 1 << 30, // its line loads from this address and then stores to it
} Flag;

typedef enum {
    ROUND_NEAREST,
    ROUND_ZERO,
    ROUND_DOWN,
    ROUND_UP,
} Rounding;

// A comparison is the set of these for which it holds.
typedef enum {
    RELATION_LESS = 1,
    RELATION_EQUAL = 2,
    RELATION_GREATER = 4,
    RELATION_UNORDERED = 8,
} Relation;

// Those that differ between lanes come first.
// clang-format off
#define SPECIAL_REGISTERS(X)                                                                       \
    X(TID_X, "%tid.x") X(TID_Y, "%tid.y") X(TID_Z, "%tid.z")                                       \
    X(LANEID, "%laneid") X(LANEMASK_EQ, "%lanemask_eq") X(LANEMASK_LT, "%lanemask_lt")             \
    X(LANEMASK_LE, "%lanemask_le") X(LANEMASK_GT, "%lanemask_gt") X(LANEMASK_GE, "%lanemask_ge")   \
    X(CTAID_X, "%ctaid.x") X(CTAID_Y, "%ctaid.y") X(CTAID_Z, "%ctaid.z")                           \
    X(NTID_X, "%ntid.x") X(NTID_Y, "%ntid.y") X(NTID_Z, "%ntid.z")                                 \
    X(NCTAID_X, "%nctaid.x") X(NCTAID_Y, "%nctaid.y") X(NCTAID_Z, "%nctaid.z")                     \
    X(WARPID, "%warpid") X(SMID, "%smid") X(NSMID, "%nsmid")                                       \
    X(CLOCK, "%clock") X(CLOCK64, "%clock64") X(GLOBALTIMER, "%globaltimer")                       \
    X(ENVREG1, "%envreg1") X(ENVREG2, "%envreg2") X(DYNAMIC_SMEM, "%dynamic_smem_size")            \
    X(TOTAL_SMEM, "%total_smem_size")
// clang-format on

typedef enum {
#define SPECIAL_CONSTANT(name, spelling) SPECIAL_##name,
    SPECIAL_REGISTERS(SPECIAL_CONSTANT)
#undef SPECIAL_CONSTANT
    SPECIAL_COUNT,
} Special;

typedef enum {
    BANK_FRAME,    // registers that outlive a segment: each call in each warp has its own
    BANK_SCRATCH,  // those that do not: all warps take turns with one set, which stays in cache
    BANK_CONSTANT, // numbers, spread over all lanes like any register
    BANK_UNIFORM,  // those that are the same in all the threads of a block
    BANK_THREAD_INDEX,
    BANK_COUNT,
} Bank;

// Where an operand is.
typedef struct {
    uint32_t offset;
    uint8_t bank;
    uint8_t bytes; // in each lane: 4 or 8, or 0 for a predicate, which is one Mask
    bool negated;
} Slot;

// Ops that run one after another, with no way in or out between them.
typedef struct {
    const Op *first, *end;
    const Op *branch;      // the last op if that is a branch, else the end
    uint32_t instructions; // as the PTX has them
    uint32_t first_instruction;
    uint32_t number; // in its routine
    // Of a warp's lanes, those at the lowest rank run first. That makes them meet again.
    uint64_t rank;
    uint64_t repeat_rank; // for lanes that come back to it: after all the rest of its loop
} Segment;

// A call's parameter or result, in a frame.
typedef struct {
    uint32_t offset, bytes;
} Parcel;

typedef LIST(Parcel) Parcels;

typedef struct {
    Parcels parameters, results;
} Signature;

// What an instruction's modifiers say.
typedef struct {
    uint32_t flags;
    Type type, second_type;
    Space space;
    Rounding rounding;
    uint8_t relations;
    uint8_t elements; // of a vector, else 1
} Mode;

struct Op {
    Handler *run;
    Slot out[MAX_OUTPUTS];
    Slot in[MAX_INPUTS];
    Slot guard;
    Slot array;          // uniform; the address is this plus the first input times `scale`
    uint64_t offset;     // added to an address; or which special register
    uint64_t access_key; // what two ops must agree in, for one to use what the other remembered
    Mode mode;
    uint8_t output_count, input_count;
    uint8_t memo;  // where its access is remembered; ops with one address register share it
    uint8_t scale; // 0 where the first input is the address itself
    uint32_t line; // among its routine's `sites`
    const Segment *target;
    Signature *call;
    const Operation *operation;
    const Instruction *instruction;
    const Instruction *parts[MAX_OUTPUTS]; // for each element of an access merged from several
};

// When an op runs: in each thread, or once before all those of a block or a launch.
typedef enum {
    STAGE_THREAD,
    STAGE_BLOCK,
    STAGE_LAUNCH,
    STAGE_COUNT,
} Stage;

// Where a pointer may have come from: a bit for each 8 bytes of a kernel's arguments, and two more.
typedef uint64_t Roots;
#define ROOT_ARGUMENT_COUNT 62
#define ROOT_VARIABLE (UINT64_C(1) << ROOT_ARGUMENT_COUNT)
#define ROOT_ANY (ROOT_VARIABLE << 1)

// The roots of the addresses that some code uses in global memory.
typedef struct {
    Roots loaded, stored, updated;
    Roots loaded_apart; // at an address that it does not also store to
} Reach;

// A function, decoded.
struct Routine {
    const Function *function;
    Signature signature;
    Op *ops;
    size_t op_count;
    Segment *segments;             // it starts at the first
    Segment preludes[STAGE_COUNT]; // of a kernel, for the stages before its threads
    unsigned char *constants;
    uint32_t register_bytes, scratch_bytes, uniform_bytes;
    uint32_t locals_offset, frame_bytes; // of each thread's memory for one call

    uint32_t segment_count;
    Effort *efforts; // of each instruction
    Indexes sites;   // its lines, each once; site 0 stands for library code

    Indexes callees, shared_variables;
    Indexes local_starts; // of its local variables, in no order
    bool calls_through_pointer;
    Reach reach;
    bool has_atomics;     // that may reach global memory
    bool ordered;         // the order of blocks can change what it computes
    unsigned spread_axes; // a bit for each axis along which blocks store to addresses of their own
};

// What the decoder needs to know of the machine that will run the code.
typedef struct {
    const Source *source;
    const uint64_t *addresses; // of each variable, in its own space
    uint64_t first_function;   // the address of function 0; the others follow one apart
    OperationTable table;
    const Operation *refusal; // stands in for an instruction that fits no row
    Handler *guarded;         // runs an op's operation in the lanes that its guard allows
} Target;

// Any function that parsed can be decoded.
void routine_decode(Routine *routine, const Function *function, const Target *target);
void routine_free(Routine *routine);

// Zeroed memory that starts on a row, to be released with free().
NEVER_NULL void *rows_allocate(size_t bytes);
