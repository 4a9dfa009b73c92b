// What a worker tells of a run while it lasts.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "report/wire.h"

typedef struct {
    Phase phase;
    double fraction;   // of the current kernel, on the simulator; below 0 if unknown
    double left_ms;    // until that kernel ends, at its pace so far; below 0 if unknown
    uint64_t launches; // that have begun, or 0 if unknown
    char kernel[64];   // the latest of them, or ""; it may hold any bytes
    int waiting_line;  // where all its running threads spin, or 0
    double heard_ms;   // clock_ms() at the latest news of a kernel
    double since_ms;   // clock_ms() when the request was submitted
} Activity;

// The streams of a run that is attached.
typedef struct {
    Attachment attached;   // set it before lab_submit; it holds for that one run
    Buffer output, errors; // what has come; the caller takes it out
    bool hungry;           // the program has room for more input
} Relay;

// An activity of which only the phase and the start are known.
Activity activity_in(Phase phase, double since_ms);
// Whether it has news of a kernel that is recent enough to show.
bool activity_is_in_kernel(const Activity *activity);
// Appends "add (launch 12) 75%, about 3 s left", as far as that is known.
void activity_describe(const Activity *activity, Buffer *words);

// Each passes over a message that is not about it. `is_newest` is false for a superseded run.
void activity_take_message(Activity *activity, const json_t *message, bool is_newest);
void relay_take_message(Relay *relay, const json_t *message);
