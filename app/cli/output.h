// What the commands print: text, in colour on a terminal, and JSON.
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "base/buffer.h"
#include "cli/options.h"
#include "text/text.h"

enum {
    OUTPUT_USUAL_WIDTH = 80
};

// Checks --width, and that at most one form of output was asked for.
bool output_check_options(const Arguments *arguments, Error *error);
// --width, else the terminal's width, else 80.
int output_width(const Arguments *arguments, FILE *stream);
// Whether the stream is a terminal that takes escape sequences.
bool output_is_capable(FILE *stream);
// Whether text gets its colours there.
bool output_is_styled(FILE *stream);
// Whether the full-screen tutor has a terminal to run in.
bool output_is_interactive(void);
// The locale that the environment asks for, which may not be installed.
const char *output_locale(void);

// Appends `lead`, and `words` wrapped from `column` on; under the lead if there is no room beside
// it. Frees both lines.
void output_entry(Text *text, Line *lead, int column, Line *words, int width);

// Prints the text and frees it.
void output_text(Text *text, FILE *stream);
// Prints the value and releases it.
void output_json(json_t *value);
// Prints what a program wrote: made safe on a terminal, and byte for byte elsewhere.
void output_stream(const Buffer *written, FILE *stream);
// Prints `cudatutor: message` on stderr, unless the message is empty.
void output_error(const Error *error);
// Flushes stdout. Fails if anything could not be written.
bool output_finish(Error *error);
