// What the keys do. The table in cues.c binds each of these to its keys and its argument.
#pragma once

#include "tui/stage/cues.h"

Deed deed_turn_slide;  // by 1 or -1
Deed deed_jump;        // to the last slide for 1, or the first for -1
Deed deed_turn_lesson; // by 1 or -1
Deed deed_switch_view;
Deed deed_enter_mode; // a Mode
Deed deed_predict;
Deed deed_reveal;
Deed deed_set_as_asked;

Deed deed_select_knob; // by so many places
Deed deed_turn_knob;   // a Turn
Deed deed_enter_value;
Deed deed_next_variant;
Deed deed_pick_preset;
Deed deed_auto_grid;
Deed deed_reset_knobs;

Deed deed_run;
Deed deed_stop;
Deed deed_pin;
Deed deed_compare;
Deed deed_sweep;
Deed deed_play_waves;
Deed deed_next_wave;
Deed deed_show_panel;   // a PanelId
Deed deed_scroll_panel; // by so many lines
Deed deed_walk;         // by so many steps
Deed deed_xray;

Deed deed_connect;
Deed deed_repaint;
Deed deed_quit;
