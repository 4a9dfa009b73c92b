// The 64 bits of an mbarrier. `atom.$arrive` takes an amount for each count, in the same form.
#pragma once

enum {
    MBARRIER_COUNT_BITS = 20,
    MBARRIER_PENDING_SHIFT = 0,   // arrivals that this phase still waits for
    MBARRIER_EXPECTED_SHIFT = 20, // arrivals in each later phase
    MBARRIER_BYTES_SHIFT = 40,    // of copies that this phase still waits for; it wraps below zero
    MBARRIER_PHASE_SHIFT = 63,
};
