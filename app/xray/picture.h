// Pictures of one warp's access, each with a sentence on what it costs. They keep within the
// canvas's room.
#pragma once

#include "panel/canvas.h"

// The sectors of global memory that it touches, with the bytes that its lanes use.
void sectors_draw(const Canvas *canvas, const Array *array, const Touch *touch);
// The banks of shared memory, with the lanes that each serves in each pass.
void banks_draw(const Canvas *canvas, const Array *array, const Touch *touch);
