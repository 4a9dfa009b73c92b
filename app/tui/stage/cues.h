// Every key of a lecture. One table gives the bindings, the hints and the help.
#pragma once

#include "tui/keys.h"
#include "tui/stage/stage.h"

enum {
    CUE_MAX_KEYS = 5
};

typedef enum {
    REACH_REMOTE, // a presenter's remote may send it, so it works over a list or a prompt too
    REACH_STAGE,
    REACH_LAB, // it needs the lesson, and brings the lab into view
} Reach;

typedef void Deed(Stage *stage, int argument);

typedef struct {
    Key keys[CUE_MAX_KEYS];
    Reach reach;
    const char *help; // NULL if the row above describes this one too
    Deed *deed;
    int argument;
    const char *hint;           // or NULL; the first that fit are shown
    bool (*when)(Stage *stage); // the hint applies
    const char *heading;        // of the group that it starts
} Cue;

extern const Cue cues[];
extern const size_t cue_count;

// Gives the key to the help, a list or a prompt, or does what it stands for.
void cues_press(Stage *stage, Key key);
// Appends the help, with the x-ray's keys first if it is open.
void cues_describe(bool xraying, int width, Text *out);
// Appends as many hints as fit.
void cues_hint(Stage *stage, int width, Line *out);
