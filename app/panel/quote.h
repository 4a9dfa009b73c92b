// The code behind a result: finding its text in a scene, and quoting a line of it.
#pragma once

#include <stdbool.h>

#include "panel/canvas.h"

// The text of a file that a report names, or NULL if the scene does not hold it.
const char *quote_source(const Scene *scene, const char *file);
// Whether the file needs no naming: it is the lesson's code, or the program's only file.
bool quote_is_only_file(const Scene *scene, const char *file);
// Appends "line 7", or "file.cu:7" where the file needs naming.
void quote_add_place(const Scene *scene, const char *file, int line, Buffer *words);

// Quotes a line of code, `indent` columns in. Nothing if the scene does not hold `file`.
void quote_draw(const Canvas *canvas, const char *file, int line, int indent);
