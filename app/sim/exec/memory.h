// The device's address space.
//
// Windows are numbers only: nothing is mapped there, so they cost no address space of the host's,
// and a host that touches one is stopped. They lie where Linux puts nothing of its own accord.
#pragma once

#include <stdatomic.h>

#include "sim/engine.h"

#define LARGE_ARENA 0x200000000000ULL
#define SMALL_ARENA 0x400000000000ULL

enum {
    LARGE_WINDOW_SHIFT = 36,
    LARGE_WINDOW_COUNT = 512,
    SMALL_WINDOW_SHIFT = 26,
    SMALL_WINDOW_COUNT = 1 << 18,
};

typedef enum {
    BACKING_HEAP,
    BACKING_MAPPING,
    BACKING_BORROWED,
} Backing;

typedef struct Tracks Tracks;

typedef struct {
    Allocation allocation;
    Backing backing;
    bool on_device_heap;      // a kernel allocated it
    _Atomic uint64_t touched; // the number of the last launch that used it
    struct Shadow *shadow;    // which bytes are defined; NULL if all count as that
    _Atomic(Tracks *) tracks; // of the running launch, if the host can use this memory too
} Window;

extern Window memory_windows[LARGE_WINDOW_COUNT + SMALL_WINDOW_COUNT];

// Host memory that is open to the device but lies in no arena.
Window *memory_outside_window(uint64_t address);

// NULL for a host address. The window may never have been used: then its address is 0.
static inline Window *memory_window(uint64_t address) {
    uint64_t large = (address - LARGE_ARENA) >> LARGE_WINDOW_SHIFT;
    if (large < LARGE_WINDOW_COUNT) {
        return &memory_windows[large];
    }
    uint64_t small = (address - SMALL_ARENA) >> SMALL_WINDOW_SHIFT;
    return small < SMALL_WINDOW_COUNT ? &memory_windows[LARGE_WINDOW_COUNT + small]
                                      : memory_outside_window(address);
}

// A module's variable, zeroed. The name must last as long as the process.
const Allocation *memory_allocate_variable(MemoryKind kind, uint64_t bytes, int device,
                                           const char *name);

// For malloc in a kernel. NULL once the device's heap is full.
const Allocation *memory_allocate_on_heap(uint64_t bytes, int device);

// Shared, local and parameter addresses have 32 bits. Their generic form has the space above those,
// where no host address has anything.
enum {
    SPACE_TAG_SHIFT = 56,
    PRIVATE_ORIGIN = 1 << 23, // the address of the first local byte, and of the first parameter
    // Each shared array has a window too, and starts in the middle of it. Window 0 holds null.
    SHARED_WINDOW_SHIFT = 22,
    SHARED_WINDOW_COUNT = 1 << (32 - SHARED_WINDOW_SHIFT),
    DYNAMIC_SHARED_WINDOW = 1,
};

#define FIRST_FUNCTION_ADDRESS 0x7F00000000000000ULL

static inline uint32_t shared_window_origin(uint32_t window) {
    return window << SHARED_WINDOW_SHIFT | 1U << (SHARED_WINDOW_SHIFT - 1);
}
