// Where a build's host code now stands in its sources.
//
// A build that reuses an earlier one's shared object (see reuse.h) has that one's line numbers in
// its debugging information. If lines have moved since, a file beside it says how.
#pragma once

#include <stddef.h>

#include "base/mem.h"

#define BUILD_SHIFTS "shifts.txt" // a row of three numbers for each Shift

// From this line of a source on, until the next shift, lines have moved by `distance`.
typedef struct {
    size_t source; // its place in the request
    int line;
    int distance;
} Shift;

typedef LIST(Shift) Shifts;

// Those of the shared object at this path; none for most.
Shifts shifts_read(const char *library_path);
// Today's number for a line that the shared object names.
int shifts_line(const Shifts *shifts, size_t source, int line);
void shifts_free(Shifts *shifts);
