// A lesson's knobs in as few columns as can be, for screens that need their rows.
#pragma once

#include "course/setup.h"
#include "text/text.h"

// One row of at most `width`, slid along to keep the selected control in view. The caller frees it.
Line knob_row_single(const Lesson *lesson, const Setup *setup, size_t selected, int width);
// Appends rows of at most `width`, with brackets around the control at position `selected`.
void knob_row_layout(const Lesson *lesson, const Setup *setup, size_t selected, int width,
                     Text *out);
