// The source of the launch's kernel, with the cursor and the findings marked on it.
#pragma once

#include "xray/subject.h"

// What stands to the left of a line of code.
typedef struct {
    int width;
    void (*add)(const Subject *subject, const Stop *stop, Line *line);
} Margin;

// Draws at most `rows` rows around the chosen line. The margin may be all zeros.
void sheet_draw(const Subject *subject, const Canvas *canvas, Margin margin, int rows);
// Moves the cursor by so many stops, among those that `rests` accepts; NULL accepts all.
void sheet_move(const Subject *subject, Lens *lens, int by,
                bool (*rests)(const Subject *subject, const Stop *stop));
// Appends "Line 7", or the file too where that needs naming.
void sheet_add_place(const Subject *subject, Line *line);

// Starts a row of a rule with words on it; sheet_end_rule draws the rest.
Line *sheet_rule(const Canvas *canvas);
void sheet_end_rule(const Canvas *canvas);
// Moves `rows` lines of `text` from `first` on to the canvas, and frees the rest.
void sheet_take(const Canvas *canvas, Text *text, int first, int rows);
// The first of `rows` lines out of `total` that have line `wanted` in their middle.
int sheet_window(int wanted, int rows, int total);
