// The result as `cudatutor run` prints it.
#include <stdlib.h>
#include <string.h>

#include "panel/fit.h"
#include "panel/limit.h"
#include "panel/pace.h"
#include "panel/remark.h"
#include "panel/verdict.h"
#include "panel/why.h"
#include "panel/words.h"

enum {
    MOST_LAUNCHES = 8
};

static bool is_repeat(const Launch *a, const Launch *b) {
    return strcmp(a->kernel, b->kernel) == 0 && shape_equal(a->grid, b->grid) &&
           shape_equal(a->block, b->block) && a->device == b->device;
}

static bool spans_devices(const Report *report) {
    LIST_EACH (launch, &report->launches) {
        if (launch->device != 0) {
            return true;
        }
    }
    return false;
}

// Draws a launch and the repeats that follow it as one. Gives the index after them.
static size_t draw_launch(const Canvas *canvas, size_t first) {
    const Report *report = canvas->report;
    const Launch *launch = &report->launches.items[first];
    size_t end = first;
    double ms = 0;
    for (; end < report->launches.count && is_repeat(launch, &report->launches.items[end]); end++) {
        const double one = report->launches.items[end].time_ms;
        ms = ms >= 0 && one >= 0 ? ms + one : -1;
    }
    Line line = {0};
    line_addf(&line, STYLE_CODE, "%s<<<%s, %s>>>", launch->kernel, shape_source(launch->grid).text,
              shape_source(launch->block).text);
    if (spans_devices(report)) {
        line_addf(&line, STYLE_PLAIN, " on device %d", launch->device);
    }
    if (end - first > 1) {
        line_addf(&line, STYLE_PLAIN, " %s times", number_count(end - first).text);
    }
    line_addf(&line, STYLE_STRONG, ": %s", words_time(ms, launch->timer == TIMER_MODEL).text);
    line_addf(&line, STYLE_PLAIN, " %s", ms >= 0 ? timer_source(launch->timer) : "time");
    const Fit fit = fit_of_launch(report, launch);
    line_addf(&line, STYLE_PLAIN, ", occupancy %s",
              fit.known ? words_percent(launch->occupancy.percent / 100).text : "unknown");
    if (fit_is_starved(&fit)) {
        line_addf(&line, STYLE_PLAIN, " (this grid fills %s)", words_percent(fit.filled).text);
    }
    canvas_wrap(canvas, first == 0 ? "Kernel" : "", &line);
    return end;
}

static void draw_launches(const Canvas *canvas) {
    const Report *report = canvas->report;
    size_t next = 0;
    for (int shown = 0; shown < MOST_LAUNCHES && next < report->launches.count; shown++) {
        next = draw_launch(canvas, next);
    }
    if (report->launch_count > next) {
        canvas_say(canvas, "", STYLE_DIM, "and %s more",
                   number_count(report->launch_count - next).text);
    }
}

void panel_digest(const Scene *scene, int width, Text *out) {
    const Canvas canvas = canvas_open(scene, width, 1, out);
    const Report *report = canvas.report;
    if (!verdict_has_run(&canvas)) {
        return;
    }
    if (report->verdict == VERDICT_COMPILE_ERROR) {
        text_verbatim(out, STYLE_PLAIN, report->compiler_output, canvas.width);
    }
    remark_draw_all(&canvas, REMARK_DIGEST);
    verdict_result(&canvas);
    Strings sentences = {0};
    panel_explanations(scene, &sentences);
    canvas_say_all(&canvas, "Cause", &sentences);
    strings_free(&sentences);
    if (report->verdict != VERDICT_COMPILE_ERROR) {
        canvas_say(&canvas, "Device", STYLE_PLAIN, "%s%s", report->device.model.name,
                   report->device.simulated ? ", simulated" : "");
    }
    if (limit_caveat(report) != NULL) {
        canvas_say(&canvas, "", STYLE_DIM, "%s", limit_caveat(report));
    }
    draw_launches(&canvas);
    Buffer why = {0};
    why_diagnose(scene, &why);
    if (why.length > 0) {
        canvas_tell(&canvas, "Why", buffer_text(&why));
    }
    buffer_free(&why);
    verdict_held_back(&canvas);
    canvas_say_all(&canvas, "Note", &report->notes);
}
