// Code as a lesson shows it: highlighted, numbered, marked where it differs, with live values.
#pragma once

#include "page/diff.h"
#include "page/locate.h"
#include "page/page.h"

// All that excerpts of one file are drawn from.
typedef struct {
    Listing now;
    Listing original; // the first variant's, if `is_compared`
    bool is_compared;
    Diff diff;
    LaunchSites launches; // in `now`; none if there are no live values
    Shape grid, block;
    bool is_numbered;
} Code;

// The page's own code: the learner's copy, or the variant's.
void excerpt_open_lesson(Code *code, const Page *page);
// Any other code. The text is borrowed.
void excerpt_open_text(Code *code, const char *language, const char *text, bool is_numbered);
void excerpt_close(Code *code);

// Appends some rows of the diff, less their common indentation. Each line's origin is its line in
// the code, or 0.
void excerpt_add(const Code *code, Range rows, int width, Text *out);
// Appends the line that stands for rows that are left out between two excerpts.
void excerpt_add_gap(const Code *code, Range rows, int width, Text *out);
// What starts a row: its number, unless that is 0, and a mark.
Line excerpt_gutter(const Code *code, size_t number, Style style, const char *mark);
// Whether any of the rows is a change of this kind.
bool excerpt_has(const Code *code, Range rows, Change change);
