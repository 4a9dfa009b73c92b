// The x-ray in the tutor. While it is open it has the whole screen and the first say on every key.
// The keys that it does not use, such as the knobs', work as ever.
#pragma once

#include "tui/keys.h"
#include "xray/xray.h"

typedef struct Tutor Tutor;

// All zeros is closed.
typedef struct {
    bool open;
    Xray xray;
} Booth;

void booth_free(Booth *booth);
// Opens or closes it, as an Act.
void booth_toggle(Tutor *tutor, int argument);
// False if the key is for the tutor's own table of actions.
bool booth_press(Tutor *tutor, Key key);
// Takes a set of the runner's News, and asks it for any run that the open view lacks. Says whether
// it did.
bool booth_advance(Tutor *tutor, unsigned news);
// The name of the view, if it is open and has all that it needs; otherwise NULL.
const char *booth_shown_view(const Tutor *tutor);

// booth_screen.c: paints all that lies between the header and the footer.
void booth_draw(Tutor *tutor);
void booth_draw_hints(Tutor *tutor, int x, int y, int width);
