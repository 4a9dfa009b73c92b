// Painting a lecture's screen.
#pragma once

#include "tui/stage/stage.h"

// Makes the frame. Nothing is sent to the terminal until paint_end.
void scenery_draw(Stage *stage);
// When something next moves by itself, on clock_ms; 0 if never.
double scenery_due_ms(const Stage *stage);

// paint_text with grey words restyled as plain ones, since a projector loses grey.
void scenery_text(Rect rect, Text *text, int first);

// scenery_lab.c: the rows that the lab needs to be of use, with the rule above its knobs.
int scenery_lab_rows(const Stage *stage, int width);
void scenery_lab_draw(Stage *stage, Rect rect);
// The result alone, or why there is none.
void scenery_result_draw(Stage *stage, Rect result);
// Appends what the lab is doing, or else where the result comes from.
void scenery_add_status(const Stage *stage, Line *line);

// scenery_xray.c
void scenery_xray_draw(Stage *stage, Rect room, int heading_row);
// Appends as many hints as fit.
void scenery_xray_hint(Stage *stage, int width, Line *out);
