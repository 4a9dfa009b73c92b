// The x-ray in a lecture. It takes the slide's place: its tabs are the heading, and the knobs
// stand on the heading's rule.
#include "tui/knob_row.h"
#include "tui/paint.h"
#include "tui/stage/scenery.h"
#include "tui/widgets.h"
#include "tui/xray/controls.h"

enum {
    GAP = 2
};

static void draw_heading(Stage *stage, const Scene *scene, Rect row) {
    Line tabs = {0};
    int ends[XRAY_VIEW_COUNT];
    controls_tabs(&stage->xray, scene, row.width, &tabs, ends);
    paint_line(row.x, row.y, row.width, &tabs);
    line_free(&tabs);

    Line knobs =
        knob_row_single(stage->demo.lesson, &stage->demo.setup, stage->knob, row.width - GAP);
    widget_rule(row.x, row.y + 1, row.width);
    widget_label(row.x, row.y + 1, row.width, &knobs);
    line_free(&knobs);
}

void scenery_xray_draw(Stage *stage, Rect room, int heading_row) {
    const Scene scene = stage_scene(stage);
    draw_heading(stage, &scene, (Rect){room.x, heading_row, room.width, 1});
    scenery_result_draw(stage, room);
}

void scenery_xray_hint(Stage *stage, int width, Line *out) {
    const Scene scene = stage_scene(stage);
    KeyHint hints[1 + CONTROLS_MAX_HINTS] = {{'x', KEYS_NONE, "slides"}};
    size_t count = 2;
    if (stage->hidden) {
        hints[1] = (KeyHint){'u', KEYS_NONE, "reveal"};
    } else {
        count = 1 + controls_hints(&stage->xray, &scene, hints + 1);
    }
    for (const KeyHint *hint = hints; hint < hints + count; hint++) {
        Line piece = {0};
        line_addf(&piece, STYLE_KEY, "%s ", keys_brief_name(hint->first).text);
        if (hint->second != KEYS_NONE) {
            line_addf(&piece, STYLE_KEY, "%s ", keys_brief_name(hint->second).text);
        }
        line_add(&piece, STYLE_PLAIN, hint->words);
        if (out->width + piece.width <= width) {
            line_extend(out, &piece);
            line_pad(out, out->width + GAP);
        }
        line_free(&piece);
    }
}
