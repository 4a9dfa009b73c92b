// The views, one file each. All but the last two are only drawn for a subject that has a launch.
#pragma once

#include "xray/subject.h"

// It may move the subject's cursor to a line that it has something to say about.
typedef void Draw(Subject *subject, const Canvas *canvas);
typedef void Shift(Subject *subject, Lens *lens, int by);

Draw heat_draw;
Shift heat_move_line, heat_move_measure;

Draw lanes_draw;
Shift lanes_move_line, lanes_move_access;
// Chooses the access on show if it has bank conflicts, so that it stays once a knob has cured them.
void lanes_hold(Subject *subject, Lens *lens);

Draw assembly_draw;
Shift assembly_move_line, assembly_move_instruction;

Draw roofline_draw;

Draw stepper_draw;
Shift stepper_move_step, stepper_move_lane;
// False if the warp comes to no more barriers in that direction.
bool stepper_move_barrier(Subject *subject, Lens *lens, int by);

// These two may be longer than the room, and scroll.
Draw compare_draw_findings, compare_draw;
