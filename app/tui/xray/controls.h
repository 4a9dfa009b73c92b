// The keys and tabs of the open x-ray, which the tutor and a lecture share. One table gives the
// bindings, the hints, the help, and the table in docs/xray.md.
#pragma once

#include "tui/keys.h"
#include "xray/xray.h"

enum {
    XRAY_MAX_KEYS = 4
};

typedef struct {
    Key keys[XRAY_MAX_KEYS];
    const char *help; // NULL if the row above describes this one too
    XrayMove move;
    int by;
} XrayKey;

extern const XrayKey xray_keys[];
extern const size_t xray_key_count;

// NULL if the key is not one of the x-ray's own.
const XrayKey *controls_find(Key key);
// Appends the keys of a row and of those that it describes too, each between two `quote`s. Gives
// the row after them.
const XrayKey *controls_name(const XrayKey *row, const char *quote, Buffer *names);

typedef struct {
    Key first, second; // the second may be KEYS_NONE
    const char *words;
} KeyHint;

enum {
    CONTROLS_MAX_HINTS = 8
};

// Fills in the hints that suit the open view, the most useful first, and counts them.
size_t controls_hints(const Xray *xray, const Scene *scene, KeyHint hints[CONTROLS_MAX_HINTS]);
// Lays out the views' tabs within `width`. `ends` gets the column after each.
void controls_tabs(const Xray *xray, const Scene *scene, int width, Line *line,
                   int ends[XRAY_VIEW_COUNT]);
