// The terminal's modes: taking it over, lending it out, and giving it back as it was.
#pragma once

#include <stdbool.h>

#include "base/buffer.h"
#include "base/error.h"

// Starts curses on standard input and output. Open the signals first, or curses takes them.
bool terminal_open(Error *error);
void terminal_close(void);

// Gives the terminal back for a while, to the shell or an editor.
void terminal_leave(void);
// Takes it over again. The next frame is painted afresh, at the terminal's present size.
void terminal_enter(void);
bool terminal_is_in_background(void);
// Follows a change of size. The next frame is painted afresh.
void terminal_refit(void);
// Gives the terminal back without curses. It is async-signal-safe.
void terminal_rescue(void);

// The terminal answers when all that was sent before has arrived.
void terminal_ask_status(void);
// Appends what has been typed, without waiting. False if the terminal is gone.
bool terminal_read(Buffer *typed);
