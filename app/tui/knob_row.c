#include "tui/knob_row.h"

#include <limits.h>

#include "text/glyphs.h"
#include "tui/knobs.h"

enum {
    KNOB_GAP = 2
};

static bool is_shape(Control control) {
    return control.kind == CONTROL_BLOCK || control.kind == CONTROL_GRID;
}

// An axis of 1 at the end of a shape shows only while it is selected, as does an unset preset.
static size_t add_group(const Lesson *lesson, const Setup *setup, size_t selected, size_t first,
                        Line *group) {
    const Control control = knobs_at(lesson, first);
    const size_t count = is_shape(control) ? SHAPE_AXES : 1;
    const Shape shape =
        control.kind == CONTROL_GRID ? setup_grid(lesson, setup) : setup_block(lesson, setup);
    size_t shown = count;
    while (shown > 1 && shape.axis[shown - 1] <= 1 && selected != first + shown - 1) {
        shown--;
    }
    if (control.kind == CONTROL_PRESET && selected != first &&
        knobs_chosen(control, setup) == knobs_option_count(control)) {
        return count;
    }
    line_addf(group, STYLE_PLAIN, "%s %s", control.name,
              control.kind == CONTROL_GRID && setup->grid_auto ? "auto " : "");
    for (size_t position = first; position < first + shown; position++) {
        const Label value = knobs_value(knobs_at(lesson, position), setup);
        line_add(group, STYLE_PLAIN, position > first ? glyphs()->times : "");
        if (position == selected) {
            line_addf(group, STYLE_SELECTED, "[%s]", value.text);
        } else {
            line_add(group, STYLE_LIVE, value.text);
        }
    }
    return count;
}

void knob_row_layout(const Lesson *lesson, const Setup *setup, size_t selected, int width,
                     Text *out) {
    Line *row = text_line(out);
    for (size_t position = 0; position < knobs_count(lesson);) {
        Line group = {0};
        position += add_group(lesson, setup, selected, position, &group);
        if (group.width > 0 && row->width > 0 && row->width + KNOB_GAP + group.width > width) {
            row = text_line(out);
        } else if (group.width > 0 && row->width > 0) {
            line_pad(row, row->width + KNOB_GAP);
        }
        line_extend(row, &group);
        line_free(&group);
    }
}

Line knob_row_single(const Lesson *lesson, const Setup *setup, size_t selected, int width) {
    Text all = {0};
    knob_row_layout(lesson, setup, selected, INT_MAX, &all);
    const Line *whole = all.items;
    int end = 0; // of the selected control
    for (size_t i = 0;
         i < whole->spans.count && (i == 0 || whole->spans.items[i - 1].style != STYLE_SELECTED);
         i++) {
        end += whole->spans.items[i].width;
    }
    Line row = {0};
    const int needed = end + (end < whole->width);
    if (needed > width) {
        line_add(&row, STYLE_DIM, glyphs()->ellipsis);
    }
    line_slice(&row, whole, needed > width ? needed - width + 1 : 0, whole->width);
    line_clip(&row, width);
    text_free(&all);
    return row;
}
