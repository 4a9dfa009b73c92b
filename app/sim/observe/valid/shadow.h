// Which bytes of an allocation, or of a block's shared memory, hold a defined value.
//
// A byte has two bits. The threads that run a launch may all use one shadow at the same time.
#pragma once

#include "sim/exec/module.h"

typedef enum {
    BYTE_UNWRITTEN,
    BYTE_DEFINED,
    BYTE_SPOILT, // an atomic has updated it while it was unwritten, which has been reported
    BYTE_COPIED, // an undefined value was stored there
} ByteState;

// Sets of states.
enum {
    BYTES_UNDEFINED = 1 << BYTE_UNWRITTEN | 1 << BYTE_COPIED,
    BYTES_UNSOUND = BYTES_UNDEFINED | 1 << BYTE_SPOILT,
};

// Where an undefined value came from: a read of unwritten memory, or else a shuffle.
typedef struct {
    const Source *source;
    uint32_t site;
    Culprit reader;
    Shape grid, block;        // of the reader's launch
    const Window *window;     // what it read, if that is global memory,
    const SharedArray *array; // or if it is shared
    uint64_t offset;          // in bytes; for a shuffle, the lane that was asked
    uint32_t bytes;           // of an element; for a shuffle, its mask
    bool computed;            // the value has been through arithmetic since
    bool in_struct;           // it lay among values of several sizes, so it may be padding
} Reading;

static inline bool reading_is_shuffle(const Reading *reading) {
    return reading->window == NULL && reading->array == NULL;
}

typedef struct Shadow Shadow;

struct Shadow {
    uint64_t bytes;
    _Atomic uint64_t written_below; // every byte before it has been written; it may lag
    _Atomic bool marked;            // some byte may be spoilt or copied
    bool contended;                 // several threads may change it

    // What helps to explain a finding about an allocation.
    _Atomic unsigned widths; // the sizes of the values that kernels stored, or-ed together
    uint64_t host_bytes;     // of the host's latest copy or fill
    bool inherited;          // a copy on the device has brought it unwritten bytes

    // Where copied bytes came from. Shared memory knows that for each word. An allocation keeps
    // one example, which is the one of the lowest rank.
    Reading *readings;
    Reading example;
    _Atomic uint64_t example_rank;

    _Atomic uint64_t planes[]; // the low bits of all the states, and then the high bits
};

// All its bytes are unwritten. NULL if there is no room for it. An allocation's shadow, which is
// contended, may also be released with free().
Shadow *shadow_new(uint64_t bytes, bool contended);
void shadow_reset(Shadow *shadow);
// Accepts NULL.
void shadow_free(Shadow *shadow);

// True only if all bytes before `end` are defined.
static inline bool shadow_known_sound(const Shadow *shadow, uint64_t end) {
    return atomic_load_explicit(&shadow->written_below, memory_order_relaxed) >= end &&
           !atomic_load_explicit(&shadow->marked, memory_order_relaxed);
}

// Whether kernels have stored values of several sizes, as for structs.
static inline bool shadow_is_mixed(const Shadow *shadow) {
    unsigned widths = atomic_load_explicit(&shadow->widths, memory_order_relaxed);
    return (widths & (widths - 1)) != 0;
}

// Brings `written_below` up to date.
void shadow_advance(Shadow *shadow);

// A bit for each of up to 64 bytes that is in one of the states.
uint64_t shadow_bytes_in(const Shadow *shadow, unsigned states, uint64_t start, unsigned bytes);
// The first byte from `start` on that is in one of the states, or `end`.
uint64_t shadow_find(const Shadow *shadow, unsigned states, uint64_t start, uint64_t end);

void shadow_set(Shadow *shadow, uint64_t start, uint64_t bytes, ByteState state);
// Only while no kernel runs.
void shadow_copy(Shadow *to, uint64_t to_start, const Shadow *from, uint64_t from_start,
                 uint64_t bytes);

// Says where the copied byte at the offset came from, and asks.
void shadow_blame(Shadow *shadow, uint64_t offset, const Reading *reading, uint64_t rank);
Reading shadow_blamed(const Shadow *shadow, uint64_t offset);
