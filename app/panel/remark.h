// Findings, written as a compiler would write them: the place, the message and its kind, the
// quoted code, and then how often it happened, what a GPU would do and where to learn more.
#pragma once

#include "panel/canvas.h"

typedef enum {
    REMARK_PANEL,  // wrapped, with files named without their folders
    REMARK_DIGEST, // a line that starts with a place is never wrapped: editors and scripts read it
} RemarkForm;

void remark_draw(const Canvas *canvas, const Finding *finding, RemarkForm form);
// All of the report's, the errors first.
void remark_draw_all(const Canvas *canvas, RemarkForm form);
// For the summary: the message and its lines in labelled rows. A long message is cut, so that the
// lines still show within `rows`.
void remark_draw_brief(const Canvas *canvas, const char *label, const Finding *finding, int rows);
// What that leaves out.
void remark_draw_rest(const Canvas *canvas, const Finding *finding);
// A message and the line that it is about, in labelled rows.
void remark_draw_fault(const Canvas *canvas, const char *label, const char *file, int line,
                       const char *message);

// The first error, or else the first warning; NULL if there is neither.
const Finding *remark_gravest(const Report *report);
// Whether its other line shares the blame, as in a race, and is not just where memory came from.
bool remark_is_of_two_lines(const Finding *finding);
Style remark_style(const Finding *finding);
