// The measures that the source can be heated by. Each makes a bar and two figures of a line's
// counters, and explains them.
#pragma once

#include <stdbool.h>

#include "base/buffer.h"
#include "base/number.h"
#include "gpu/counters.h"

typedef enum {
    MEASURE_INSTRUCTIONS,
    MEASURE_SECTORS,
    MEASURE_CONFLICTS,
    MEASURE_DIVERGENCE,
    MEASURE_ATOMICS,
    MEASURE_FLOPS,
    MEASURE_BYTES,
    MEASURE_COUNT,
} MeasureId;

typedef struct {
    Label amount, quality; // "" if the line has nothing to measure
    bool wasteful;
} Figures;

typedef struct {
    const char *name;
    const char *amount, *quality; // the figures' headings
    const char *meaning;
    uint64_t (*weight)(const Counters *counters);
    Figures (*figures)(const Counters *counters);
    void (*describe)(const Counters *counters, Buffer *words);
} LineMeasure;

extern const LineMeasure line_measures[MEASURE_COUNT];

// The one that shows what a launch wastes, or else where its work is.
MeasureId measure_most_telling(const Counters *counters);
// 512, 33k, 1.2M: at most four columns.
Label measure_brief(uint64_t count);
