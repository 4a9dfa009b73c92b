// What PTX instructions do, in plain words.
#pragma once

#include "text/text.h"

// Appends an explanation of one line of PTX: its guard, its operation, and its type.
void glossary_explain(const char *instruction, Line *line);
// Appends the line itself, with its parts in their styles.
void glossary_paint(const char *instruction, Line *line);
