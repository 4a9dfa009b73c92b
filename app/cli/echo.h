// What a running program writes, passed on to our own streams, with a line of progress among it.
//
// A file or a pipe gets it byte for byte. On a terminal, control characters are shown as text.
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "base/buffer.h"
#include "text/text.h"

// Start with all zeros.
typedef struct {
    int column;        // of the terminal's cursor
    bool shows_status; // to the right of the cursor
    bool on_terminal;  // something was written there
    char last_error;   // the last byte that went where stderr goes, or NUL
} Echo;

// Whether stdout and stderr are the same terminal, pipe or file.
bool echo_has_one_stream(void);

// Writes the bytes and takes them out of the buffer, but for the start of a character that more may
// complete. False if they could not be written.
bool echo_bytes(Echo *echo, Buffer *bytes, FILE *stream, bool is_last);

// Shows the words until anything else is written, if stderr is a terminal. "" takes them away.
void echo_status(Echo *echo, const char *words);

// Appends the empty lines that part a report on stderr from what the program wrote.
void echo_part(const Echo *echo, Text *text);
