// A PTX file, parsed: its variables and functions, with every name looked up.
//
// The parser knows the grammar, and rewrites a few large instructions as small ones. The decoder
// gives instructions their meaning.
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "sim/ptx/types.h"

typedef enum {
    OPERAND_NONE,
    OPERAND_REGISTER,
    OPERAND_INTEGER,
    OPERAND_SINGLE,
    OPERAND_DOUBLE,
    OPERAND_VARIABLE,
    OPERAND_FUNCTION,
    OPERAND_LABEL,
    OPERAND_NAME, // declared nowhere: a special register such as %tid.x, or the sink _
} OperandKind;

typedef struct {
    OperandKind kind;
    bool negated;   // !%p
    uint32_t index; // of the register, variable or function; of the instruction after a label
    uint64_t bits;  // a number's, or the offset added to anything else
    Word name;
} Operand;

typedef enum {
    FORM_PLAIN,   // a
    FORM_PAIR,    // a|b
    FORM_VECTOR,  // {a, b}
    FORM_ADDRESS, // [a+4]
    FORM_LIST,    // (a, b)
} Form;

// What stands between two commas of an instruction.
typedef struct {
    Form form;
    uint32_t first, count; // in the function's operands
} Argument;

enum {
    MAX_ARGUMENTS = 6
};

typedef struct {
    // Up to the next semicolon. Of those that stand for one in the text, all but the first have
    // NULL.
    const char *text;
    Word opcode; // with its modifiers and types
    Operand guard;
    Argument arguments[MAX_ARGUMENTS];
    uint32_t argument_count;
    bool rolled;       // it starts a loop that is not to be unrolled
    bool unreadable;   // its operands have a form that no simulated instruction has
    uint32_t location; // in the source's locations
} Instruction;

// Location 0 stands for none.
typedef struct {
    uint32_t file, line, column;
    uint32_t inlined_at;
    uint32_t site; // the line of the program's own code that it leads to
} Location;

// A line of the program's own code. Each has one number; 0 stands for none, and has "" and 0.
typedef struct {
    const char *path;
    int line;
} Site;

// A part of a variable's first value that is the address of something.
typedef struct {
    uint64_t offset;
    unsigned bytes;
    unsigned shift; // bits to drop, where the address is spelt out byte by byte
    Operand target;
} Relocation;

typedef struct {
    char *name;
    Space space;
    Type type;
    uint64_t bytes;
    uint32_t alignment;
    bool external, managed;
    bool linked;     // other files know it by its name
    bool in_frame;   // a .local, or a .param of a call: each thread has its own
    uint32_t offset; // among its function's locals, call parameters or kernel parameters
    Buffer initial;  // may be shorter than the variable
    LIST(Relocation) relocations;
} Variable;

typedef LIST(uint32_t) Indexes;

typedef struct {
    char *name;
    bool is_kernel, defined;
    bool clustered;              // a kernel whose blocks come in clusters
    Indexes parameters, results; // variables
    uint32_t max_threads;
    uint32_t argument_bytes; // a kernel's parameters
    uint32_t call_bytes;     // its own parameters if it is no kernel, and those of its calls
    uint32_t local_bytes;
    LIST(Type) registers;
    LIST(Instruction) instructions;
    LIST(Operand) operands;
} Function;

typedef struct {
    uint32_t number;
    char *path;
} SourcePath;

typedef struct Product Product;

typedef struct {
    char *text;         // every Word points into it,
    Strings expansions; // or into one of these
    int target;
    bool debug;
    LIST(Variable) variables;
    LIST(Function) functions;
    LIST(Location) locations;
    LIST(SourcePath) paths;
    LIST(Site) sites;
    LIST(Product) products; // of the tensor-core instructions
} Source;

// Fills `source`, which is released with source_free whether this succeeds or not. Files that
// follow one another in the text, each with its own .version, are linked.
bool source_parse(Source *source, const char *text, Error *error);
void source_free(Source *source);
void function_free(Function *function);

// The parser's last step: gives each location its site.
void source_number_sites(Source *source);

// Follows a location out of the toolkit's headers to the program's own code. False if it leads to
// none.
bool source_place(const Source *source, uint32_t location, const char **path, int *line);

// Whether two locations are one place in the source, reached through the same inlined calls.
bool source_same_place(const Source *source, uint32_t a, uint32_t b);

// The bits of a number, as a value of this type.
uint64_t operand_number(Operand number, Type type);
