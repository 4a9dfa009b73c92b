// What a view is about: the learner's choices, settled against the reports that there are.
#pragma once

#include "panel/canvas.h"
#include "xray/measure.h"
#include "xray/xray.h"

// A line of the source that the cursor can rest on.
typedef struct {
    const char *file;
    int line;
    const Counters *counters; // NULL if the launch did not run it
    const Finding *finding;   // the gravest that names it, or NULL
} Stop;

// It borrows all but its list of stops.
typedef struct {
    const Xray *xray;
    const Lens *lens;
    const Report *origin; // the run on the screen, which may be a GPU's
    Scene scene;          // with `report` as its result
    const Report *report; // the simulator's; NULL until it has come
    Focus focus;
    const Launch *launch; // in `report`; NULL if none ran
    const LineMeasure *measure;
    LIST(Stop) stops; // by file, then by line
    const Stop *stop; // the chosen one; NULL if there are none
} Subject;

// The launch, block and warp that the lens means in the run on the screen.
Focus subject_focus(const Lens *lens, const Scene *scene);
// The plate that the open view needs, or PLATE_COUNT if the run on the screen is enough.
PlateId subject_plate(const Lens *lens, const Scene *scene);
// The report that it is drawn from, or NULL if that has not come.
const Report *subject_report(const Xray *xray, const Scene *scene);

void subject_open(Subject *subject, const Xray *xray, const Scene *scene);
void subject_close(Subject *subject);

// NULL if the line is no stop.
const Stop *subject_stop_at(const Subject *subject, const char *file, int line);
bool subject_is_chosen(const Subject *subject, const char *file, int line);
int subject_warp_count(const Launch *launch);
int subject_warp_of(const Launch *launch, Shape thread);
uint64_t subject_block_number(Shape grid, Shape block);
// The coordinates of the item with this number in a grid or a block.
Shape subject_coordinates(Shape extent, uint64_t number);

// Draws the row that names the launch, and the block and warp if the view looks at one.
void subject_draw_caption(const Subject *subject, const Canvas *canvas);
// Puts the cursor on a line, and forgets the choices within the last.
void lens_go_to(Lens *lens, const char *file, int line);
