// How far a run has come, worked out from what its child says (see outcome.h).
#pragma once

#include <jansson.h>
#include <stdint.h>

// Start with all zeros.
typedef struct {
    char kernel[64];
    uint64_t launches;
    double fraction;                 // of the current kernel
    double left_ms;                  // for the rest of it; not above 0 if unknown
    double first_fraction, first_ms; // when that kernel was first heard of; the time is 0 if never
    double told_ms;
    int waiting_line; // where all its running threads spin, or 0
} Pace;

// When there is news for the tutor: [fraction, ms left, launches begun, kernel, waiting line], as a
// new reference, with -1 for a figure that is unknown. Otherwise NULL.
json_t *pace_take_message(Pace *pace, const json_t *message);
