// The x-ray: views of what the simulator saw inside one launch, laid out as styled lines.
//
// Some views need more than the run on the screen holds: a close-up of one warp, the steps of the
// -G build, or a simulation of the GPU that ran it. An interface gets those without blocking:
//
//     xray_catch_up(&xray, &scene)
//     if (the lab is idle && xray_lacks(&xray, &scene)) {
//         make the request that gave the scene, xray_order(&xray, &scene, &request), and submit it
//     }
//     when its report comes: xray_accept(&xray, report)
//     when the scene has a new result: xray_outdate(&xray)
#pragma once

#include <stdbool.h>

#include "lab/lab.h"
#include "panel/panel.h"

typedef enum {
    XRAY_SOURCE,
    XRAY_LANES,
    XRAY_PTX,
    XRAY_ROOFLINE,
    XRAY_STEPPER,
    XRAY_FINDINGS,
    XRAY_COMPARE, // a GPU's run beside its simulation
    XRAY_VIEW_COUNT,
} XrayView;

// What the learner has chosen to look at. Numbers count from 1, and 0 leaves the choice to the
// x-ray, which picks what matters most.
typedef struct {
    XrayView view;
    int measure;
    int launch;
    bool aimed;     // the next two are chosen; they count from 0
    uint64_t block; // in the order x, y, z
    int warp;
    char *file; // NULL for whichever has the line
    int line;
    int access;      // among those of the line
    int instruction; // in the PTX
    int step;        // among those of the warp
    int lane;        // the first in the stepper's table
    int finding;     // the last that was gone to
    int scroll;      // rows above a view that is only text
} Lens;

typedef enum {
    PLATE_OPTIMISED,
    PLATE_STEPPED,
    PLATE_COUNT,
} PlateId;

// The result of a run that the x-ray ordered. An outdated one is shown until the next comes.
typedef struct {
    Report *report; // or NULL
    Focus focus;    // that was asked for
    bool current;
} Plate;

typedef enum {
    XRAY_MOVE_VIEW, // to the XrayView in `by`
    XRAY_MOVE_DOWN,
    XRAY_MOVE_ACROSS,
    XRAY_MOVE_WARP,
    XRAY_MOVE_BLOCK,
    XRAY_MOVE_LAUNCH,
    XRAY_MOVE_BARRIER,
    XRAY_MOVE_FINDING,
} XrayMove;

typedef struct {
    XrayMove move;
    int by;
} EarlyMove;

// All zeros is the source view, with nothing chosen.
typedef struct {
    Lens lens;
    Plate plates[PLATE_COUNT];
    Focus ordered;
    bool begun;               // a view has been chosen; until then a GPU's run opens the comparison
    LIST(EarlyMove) early;    // moves that wait for the open view's first plate
    Counters pinned_counters; // of a pinned run on a GPU, which has none of its own
    double pinned_ms;         // tells that run from any other
} Xray;

typedef struct {
    const char *name;          // "source"
    const char *title;         // "Source"
    const char *down, *across; // what the two pairs of arrows move through, or NULL
    bool close;                // it looks at one warp
} XrayViewInfo;

extern const XrayViewInfo xray_views[XRAY_VIEW_COUNT];

void xray_free(Xray *xray);
bool xray_view_applies(XrayView view, const Scene *scene);
// Whether the open view's run has any.
bool xray_has_findings(const Xray *xray, const Scene *scene);
// Reads a view's name and any choices: "lanes", or "lanes:line=20,warp=1".
bool xray_choose(Xray *xray, const char *words, Error *error);

// Takes note of the scene's result, and makes the moves that came before their view did.
void xray_catch_up(Xray *xray, const Scene *scene);
// Whether the open view needs a run that it does not have.
bool xray_lacks(const Xray *xray, const Scene *scene);
// Turns the request that gave the scene's result into the one for that run.
void xray_order(Xray *xray, const Scene *scene, Request *request);
// Takes over the report of the last order.
void xray_accept(Xray *xray, Report *report);
void xray_outdate(Xray *xray);

// Appends the open view in at most `height` lines.
void xray_layout(Xray *xray, const Scene *scene, int width, int height, Text *out);
// Makes any run that the view lacks, from the request that gave the scene, and appends all of it.
void xray_print(Xray *xray, const Scene *scene, Lab *lab, Request *request, int width, Text *out);

// Moves by so many places; below 0 is back. Gives a sentence if it cannot, else NULL.
const char *xray_move(Xray *xray, const Scene *scene, XrayMove move, int by);
