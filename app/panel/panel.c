#include "panel/panel.h"

#include <string.h>

#include "panel/views.h"

const Panel panels[PANEL_COUNT] = {
    [PANEL_SUMMARY] = {"summary", "Summary", summary_layout},
    [PANEL_OUTPUT] = {"output", "Output", output_layout},
    [PANEL_TIME] = {"time", "Time", timing_layout},
    [PANEL_OCCUPANCY] = {"occupancy", "Occupancy", residency_layout},
    [PANEL_MAP] = {"map", "Map", map_layout},
    [PANEL_SWEEP] = {"sweep", "Sweep", series_layout},
    [PANEL_CHECKS] = {"checks", "Checks", checks_layout},
    [PANEL_STEPS] = {"steps", "Steps", steps_layout},
};

const Launch *panel_launch(const Scene *scene, const Report *report) {
    if (report == NULL) {
        return NULL;
    }
    const Launch *longest = NULL;
    LIST_EACH (launch, &report->launches) {
        if (scene->kernel != NULL && strcmp(launch->kernel, scene->kernel) == 0 &&
            (longest == NULL || launch->time_ms > longest->time_ms)) {
            longest = launch;
        }
    }
    return longest != NULL ? longest : report_main_launch(report);
}

bool panel_applies(PanelId panel, const Lesson *lesson) {
    if (panel == PANEL_STEPS) {
        return lesson != NULL && lesson->steps.count > 0;
    }
    return panel != PANEL_SWEEP || lesson != NULL;
}

size_t panel_window(PanelId panel, const Scene *scene, int width, int height, size_t first,
                    Text *out) {
    if (panel == PANEL_OUTPUT) {
        return output_window(scene, width, height, first, out);
    }
    Text whole = {0};
    panels[panel].layout(scene, width, height, &whole);
    const size_t total = whole.count;
    for (size_t i = first; i < total && (int)(i - first) < height; i++) {
        *text_line(out) = whole.items[i];
        whole.items[i] = (Line){0};
    }
    text_free(&whole);
    return total;
}
