// The x-ray's screen: its tabs, the view, the try step if that is about it, and the knobs.
#include <string.h>

#include "panel/words.h"
#include "tui/knob_row.h"
#include "tui/paint.h"
#include "tui/views.h"
#include "tui/widgets.h"
#include "tui/xray/controls.h"

enum {
    WIDEST_VIEW = 150,
    USUAL_HEIGHT = 24,
    ROOMY_HEIGHT = 30,
};

static void draw_tabs(Tutor *tutor, const Scene *scene, Rect row) {
    static const char title[] = "X-ray ";
    const int x = row.x + text_width(title);
    Line tabs = {0};
    int ends[XRAY_VIEW_COUNT];
    controls_tabs(&tutor->booth.xray, scene, row.x + row.width - x, &tabs, ends);
    paint_words(row.x, row.y, STYLE_HEADING, title);
    paint_line(x, row.y, row.x + row.width - x, &tabs);
    for (XrayView view = 0; view < XRAY_VIEW_COUNT; view++) {
        const int start = view > 0 ? ends[view - 1] : 0;
        widget_spot(tutor, (Rect){x + start, row.y, ends[view] - start, 1}, SPOT_KEY, '1' + view);
    }
    line_free(&tabs);
}

// They start on a rule, with the state of a run. Gives the rule's row.
static int draw_knobs(Tutor *tutor) {
    const Runner *runner = &tutor->runner;
    const Rect footer = tutor->geometry.footer;
    Text knobs = {0};
    knob_row_layout(runner->lesson, &runner->setup, tutor->knob, footer.width - 2, &knobs);
    if (knobs.count > (tutor->geometry.height >= USUAL_HEIGHT ? 2 : 1)) {
        text_free(&knobs);
        *text_line(&knobs) =
            knob_row_single(runner->lesson, &runner->setup, tutor->knob, footer.width - 2);
    }
    const int rows = (int)knobs.count;
    const int y = footer.y - rows;
    widget_rule(0, y, tutor->geometry.width);
    const int end = view_status_draw(tutor, footer.x + footer.width, y, footer.width);
    widget_label(footer.x, y, end - footer.x, knobs.items);
    paint_text((Rect){footer.x + 1, y + 1, footer.width - 1, rows - 1}, &knobs, 1);
    text_free(&knobs);
    return y;
}

static bool is_about_xray(const Try *step) {
    for (XrayView view = 0; step != NULL && view < XRAY_VIEW_COUNT; view++) {
        if (strstr(step->when, words_label("'%s'", xray_views[view].name).text) != NULL) {
            return true;
        }
    }
    return false;
}

void booth_draw(Tutor *tutor) {
    Geometry *geometry = &tutor->geometry;
    Xray *xray = &tutor->booth.xray;
    const Scene scene = tutor_scene(tutor);
    const int width = smaller(geometry->footer.width, WIDEST_VIEW);
    const int x = geometry->footer.x;
    const int knobs = draw_knobs(tutor);
    const bool guided = is_about_xray(tutor->met) || is_about_xray(tutor_current_try(tutor));
    const int strip = guided ? smaller(view_strip_rows(tutor), knobs / 5) : 0;
    const int top = geometry->height >= ROOMY_HEIGHT ? 3 : 2;
    const Rect body = {x, top, width, knobs - strip - top};

    draw_tabs(tutor, &scene, (Rect){x, 1, width, 1});
    Text text = {0};
    xray_layout(xray, &scene, body.width, body.height, &text);
    paint_text(body, &text, 0);
    text_free(&text);
    if (view_status_dims_result(tutor) ||
        (xray_lacks(xray, &scene) && view_status_is_shown(tutor))) {
        paint_fade(body);
    }
    widget_spot(tutor, body, SPOT_XRAY, 0);
    if (strip > 0) {
        geometry->strip = (Rect){x, knobs - strip, geometry->strip.width, strip};
        view_strip_draw(tutor);
    }
}

void booth_draw_hints(Tutor *tutor, int x, int y, int width) {
    static const KeyHint knobs[] = {{KEYS_TAB, KEYS_NONE, "knob"}, {'+', '-', "change"}};
    static const KeyHint always[] = {{'x', KEYS_NONE, "close"}, {'?', KEYS_NONE, "help"}};
    const Scene scene = tutor_scene(tutor);
    KeyHint hints[CONTROLS_MAX_HINTS + COUNT_OF(knobs)];
    size_t count = controls_hints(&tutor->booth.xray, &scene, hints);
    memcpy(hints + count, knobs, sizeof knobs);
    count += COUNT_OF(knobs);
    int end = x + width + WIDGET_HINT_GAP;
    for (size_t i = 0; i < COUNT_OF(always); i++) {
        end -= widget_hint_width(always[i].first, always[i].second, always[i].words);
    }
    for (const KeyHint *hint = hints; hint < hints + count; hint++) {
        if (x + widget_hint_width(hint->first, hint->second, hint->words) <= end) {
            x = widget_hint(tutor, x, y, hint->first, hint->second, hint->words);
        }
    }
    for (size_t i = 0; i < COUNT_OF(always); i++) {
        x = widget_hint(tutor, x, y, always[i].first, always[i].second, always[i].words);
    }
}
