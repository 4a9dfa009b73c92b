// A block's shared memory as it stands after one of its steps, made by replaying the stores.
#pragma once

#include "panel/canvas.h"

typedef struct {
    const Closeup *closeup;
    size_t since; // the steps from this one on are new to the learner
    size_t step;  // the last that has run
} Moment;

// Whether the block uses shared memory at all.
bool shelf_exists(const Closeup *closeup);
// Fills the canvas's room with the arrays, or with the part that changed last.
void shelf_draw(const Canvas *canvas, Moment moment);
