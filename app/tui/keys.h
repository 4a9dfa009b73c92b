// The bytes that a terminal sends, decoded into keys and mouse events.
//
// Terminals disagree with their own terminfo entries about Home, End and the mouse, so every common
// form is accepted. A sequence that means nothing here is dropped whole, and never read as letters.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/number.h"

// A Unicode character, or one of the constants below.
typedef uint32_t Key;

#define KEYS_CONTROL(letter) ((letter)&0x1F)

enum {
    KEYS_NONE = 0,
    KEYS_TAB = '\t',
    KEYS_ENTER = '\r',
    KEYS_ESCAPE = 0x1B,
    KEYS_BACKSPACE = 0x7F,
    KEYS_UP = 0x110000, // past the last character
    KEYS_DOWN,
    KEYS_RIGHT,
    KEYS_LEFT,
    KEYS_HOME,
    KEYS_END,
    KEYS_PAGE_UP,
    KEYS_PAGE_DOWN,
    KEYS_BACK_TAB,
    KEYS_CLICK,
    KEYS_WHEEL_UP,
    KEYS_WHEEL_DOWN,
    KEYS_PASTE_START,
    KEYS_PASTE_END,
    KEYS_STATUS, // the answer to terminal_ask_status
};

typedef struct {
    Key key;
    int x, y; // of the mouse, from 0
} Input;

// Decodes the first event and gives its length, or 0 if more bytes are needed. `last` says that no
// more are coming: a lone escape byte is then the Esc key.
size_t keys_decode(const char *bytes, size_t length, bool last, Input *input);

bool keys_is_text(Key key);
bool keys_is_mouse(Key key);
// q, Space, Ctrl-D, PgUp
Label keys_name(Key key);
// The same for a hint, where an arrow key is an arrow if the terminal has one.
Label keys_brief_name(Key key);
