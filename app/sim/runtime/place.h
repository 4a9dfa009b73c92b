// What a program's pointer points to, and whether a copy or a fill may use it.
#pragma once

#include "sim/engine.h"
#include "sim/runtime/call.h"

typedef enum {
    PLACE_PAGEABLE, // ordinary host memory
    PLACE_PINNED,
    PLACE_MANAGED,
    PLACE_DEVICE,
} PlaceKind;

typedef struct {
    PlaceKind kind;
    int device;           // of device memory
    unsigned char *bytes; // where the simulator can read and write it
    uint64_t room;        // from there on; less than was asked for only in ordinary host memory
    const Allocation *allocation; // NULL for that
} Place;

// Checks that `span` bytes from `pointer` on exist. `role` is "source" or "destination", for the
// finding if they do not.
cudaError_t place_check(const void *pointer, uint64_t span, const char *role, Place *place);

// The live allocation that holds the address, or NULL.
const Allocation *place_allocation(const void *pointer);
PlaceKind place_kind(const Allocation *allocation);
// Whether the pointer is one that cudaHostRegister was given.
bool place_is_registered(const void *pointer);

typedef struct {
    char text[192];
} Phrase;

// "`d_a`, an allocation of 1,024 bytes from line 12".
Phrase place_phrase(const Allocation *allocation);
// What follows "freed": " on line 20".
Label place_freed(const Allocation *allocation);
// The call that frees it.
const char *place_freer(const Allocation *allocation);
