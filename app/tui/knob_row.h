// A lesson's knobs in as few columns as can be, for screens that need their rows.
#pragma once

#include "course/setup.h"
#include "text/text.h"

// Appends rows of at most `width`, with brackets around the control at position `selected`. Gives
// the row that has it.
size_t knob_row_layout(const Lesson *lesson, const Setup *setup, size_t selected, int width,
                       Text *out);
