// What became of a run, and why, in words.
#pragma once

#include <stdbool.h>

#include "panel/canvas.h"

// Whether there is a report, and something ran or at least reached the compiler.
bool verdict_exists(const Report *report);
// Whether nothing went wrong, so that it makes sense to talk about speed.
bool verdict_is_sound(const Report *report);

// The verdict and its gist: "CORRECT: all 1,000 elements match the CPU". The caller frees it.
Line verdict_headline(const Scene *scene);
// What the GPU gave, or "never written".
const char *verdict_value(const Mismatch *mismatch);
// "c[7]", or "C[row 2, column 5]" in a matrix.
Label verdict_element(const Comparison *comparison, uint64_t index);

// Draws the headline beside its label.
void verdict_result(const Canvas *canvas);
// Draws the headline, and then the causes.
void verdict_failure(const Canvas *canvas);
// Draws the reasons for a failure, the most telling first; nothing if there are none. A finding
// keeps to about `rows`.
void verdict_causes(const Canvas *canvas, int rows);
// Says that the run was kept off the GPU, if it was.
void verdict_held_back(const Canvas *canvas);

// For a panel that has nothing to show without a run, or without a launch: gives the report's
// state or the main launch, after drawing the reason if there is none.
bool verdict_has_run(const Canvas *canvas);
const Launch *verdict_launch(const Canvas *canvas);
