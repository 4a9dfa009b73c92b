// What the simulator sees inside a launch: its counters line by line, and a close-up of one block.
//
// A line is always in the program's own code. What an inlined library header does counts at the
// line that called it. Code that no such line leads to, as in a library's own kernel, has "" and 0.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/mem.h"
#include "base/shape.h"
#include "gpu/counters.h"
#include "gpu/model.h"

typedef struct {
    char *file;
    int line;
    Counters counters;
} LineCounters;

// The lines that ran, by file and line. They add up to the launch's counters: the kernel's first
// line holds those that belong to no line, which are the warps and the footprint.
typedef LIST(LineCounters) LineProfile;

// What a request wants a close-up of.
typedef struct {
    int launch;  // from 1, in the order that they ran; 0 for no close-up
    Shape block; // an index in the grid
    int warp;    // in that block
    bool steps;  // record all that the block does; meant for the -G build
} Focus;

typedef enum {
    TOUCH_LOAD,
    TOUCH_STORE,
    TOUCH_ATOMIC,
    TOUCH_KIND_COUNT,
} TouchKind;

typedef enum {
    AREA_GLOBAL,
    AREA_SHARED,
    AREA_CONSTANT,
    AREA_LOCAL,
    AREA_COUNT,
} Area;

// How the bits of a value are best read.
typedef enum {
    FORM_SIGNED,
    FORM_UNSIGNED,
    FORM_REAL,
    FORM_COUNT,
} ValueForm;

// An allocation, variable or shared array that the block uses.
typedef struct {
    char *name; // as in the source, or "" if it has none
    Area area;
    uint64_t bytes;
    uint32_t position; // of its first byte: in shared memory, or else in a 128-byte cache line
} Array;

// One warp's access to one array, by one instruction.
typedef struct {
    char *file;
    int line;
    TouchKind kind;
    int array;         // in the close-up's list
    uint32_t lanes;    // a bit for each lane that takes part
    int bytes;         // for each lane
    int element_bytes; // less than `bytes` for a vector
    ValueForm form;
    uint64_t offsets[WARP_SIZE]; // in bytes from the start of the array
    // What was loaded, or what a store or atomic left in memory. Each lane's elements, lane by
    // lane, for the lanes that take part.
    LIST(uint64_t) values;
    int sectors;   // in global memory
    int conflicts; // in shared memory
} Touch;

typedef LIST(Touch) Touches;

// One warp's run through one line of the source.
typedef struct {
    int warp;
    char *file;
    int line;
    uint32_t lanes; // those that run it
    uint32_t alive; // those that have not exited
    bool barrier;   // it ends at a barrier of the block
    char *finding;  // the kind of a finding that arises here, or ""
    Touches touches;
} WarpStep;

typedef struct {
    char *text;
    char *file; // "" and 0 for a label, and for code that belongs to no line
    int line;
    uint64_t runs; // how many times a warp ran it, in the whole launch
} PtxLine;

typedef struct {
    Focus focus; // as it was taken; its launch is 0 if there is no close-up
    char *note;  // why it is not what was asked for, in whole sentences; or ""
    LIST(Array) arrays;
    Touches touches;      // the focused warp's first run of each memory instruction, in that order
    LIST(PtxLine) ptx;    // the kernel, then the functions that it called
    LIST(WarpStep) steps; // all the block's warps, in the order that they ran
    bool cut_short;       // there were more steps than CLOSEUP_MAX_STEPS
} Closeup;

enum {
    CLOSEUP_MAX_STEPS = 6000,
    CLOSEUP_MAX_PTX = 20000, // no further function is listed after this many lines
};
