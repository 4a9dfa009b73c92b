// One warp's access to memory, read lane by lane, and the table that shows such things.
#pragma once

#include "panel/canvas.h"

bool touch_has_lane(const Touch *touch, int lane);
const Array *touch_array(const Closeup *closeup, const Touch *touch);
// The array's name, or its kind of memory if it has none.
const char *touch_array_name(const Array *array);
// "load", "store" or "atomic".
const char *touch_verb(const Touch *touch);
// How many elements each lane moves.
int touch_elements(const Touch *touch);
// The elements of a lane that takes part.
const uint64_t *touch_values(const Touch *touch, int lane);
Label touch_value_label(uint64_t bits, int bytes, ValueForm form);

// A row of the table: something about each lane of a warp. A cell may be "".
typedef struct {
    Label name;
    Label cells[WARP_SIZE];
    Style style;
} LaneRow;

typedef LIST(LaneRow) LaneRows;

// Appends the rows of an access: each lane's index, and what it loaded or stored.
void touch_add_rows(const Closeup *closeup, const Touch *touch, LaneRows *rows);
// Draws a heading and the rows, for as many lanes from `first` on as fit. Gives the lane after.
int touch_draw_table(const Canvas *canvas, const LaneRows *rows, uint32_t active, int first);
