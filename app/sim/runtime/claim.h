// The bytes of managed and pinned memory that pending work uses.
//
// Between the runtime's calls their pages are closed to the host, so a host that does not wait is
// stopped at its first access, and can be told so.
#pragma once

#include "sim/engine.h"
#include "sim/runtime/order.h"

typedef struct {
    Usage usage;
    Ticket ticket;
    Origin origin;    // of the call that queued the work
    const char *call; // its name, or NULL for a launch
} Claim;

// Only the latest few hundred are kept.
void claims_add(Claim claim);

// Opens the pages until the call ends, so that the simulator can use or free them.
void claims_lift(void);
// At the end of a call: forgets the work that was waited for, and closes the pages of the rest.
void claims_enforce(void);

// The latest pending claim that this access by the host conflicts with, or NULL.
const Claim *claims_find(uint64_t address, uint64_t bytes, bool writes);
// Lets the host have these bytes of the allocation, and what shares their pages. False if it
// cannot.
bool claims_waive(const Allocation *allocation, uint64_t address, uint64_t bytes);
