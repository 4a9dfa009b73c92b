// What --show adds to a run's report: views of the x-ray, and panels.
#pragma once

#include "cli/options.h"
#include "panel/panel.h"

// Appends the names that each --show gives, with their choices: `source,lanes:line=9,warp=1` is
// two. They are checked now, so that a slip costs no run.
bool extras_choose(const Arguments *arguments, const Lesson *lesson, Strings *extras, Error *error);

// A view may run the request again on the simulator, and change it to do so.
void extras_print(const Strings *extras, const Scene *scene, Lab *lab, Request *request, int width,
                  Text *text);

// NULL if a run of this lesson, or of a file for NULL, has no such panel. `names` gets those it
// has.
const Panel *extras_find_panel(const char *name, const Lesson *lesson, Buffer *names);
void extras_print_panel(const Panel *panel, Scene scene, int width, Text *text);
