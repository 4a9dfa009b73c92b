#include "tui/knobs.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "gpu/model.h"

enum {
    AXIS_CONTROLS = 2 * SHAPE_AXES
};

typedef struct {
    int64_t value, min, max;
} Dial;

size_t knobs_count(const Lesson *lesson) {
    return AXIS_CONTROLS + lesson->knobs.count + (lesson->variants.count > 1 ? 1 : 0) +
           (lesson->presets.count > 0 ? 1 : 0);
}

Control knobs_at(const Lesson *lesson, size_t position) {
    if (position < SHAPE_AXES) {
        return (Control){lesson, CONTROL_BLOCK, position, "block"};
    }
    if (position < AXIS_CONTROLS) {
        return (Control){lesson, CONTROL_GRID, position - SHAPE_AXES, "grid"};
    }
    const size_t index = position - AXIS_CONTROLS;
    if (index < lesson->knobs.count) {
        const Knob *knob = &lesson->knobs.items[index];
        return (Control){lesson, knob->choices.count > 0 ? CONTROL_CHOICE : CONTROL_NUMBER, index,
                         knob->name};
    }
    if (index == lesson->knobs.count && lesson->variants.count > 1) {
        return (Control){lesson, CONTROL_VARIANT, 0, "variant"};
    }
    return (Control){lesson, CONTROL_PRESET, 0, "preset"};
}

bool knobs_find(const Lesson *lesson, ControlKind kind, size_t *position) {
    for (size_t i = 0; i < knobs_count(lesson); i++) {
        if (knobs_at(lesson, i).kind == kind) {
            *position = i;
            return true;
        }
    }
    return false;
}

static bool is_axis(Control control) {
    return control.kind == CONTROL_BLOCK || control.kind == CONTROL_GRID;
}

size_t knobs_option_count(Control control) {
    switch (control.kind) {
    case CONTROL_CHOICE:
        return control.lesson->knobs.items[control.index].choices.count;
    case CONTROL_VARIANT:
        return control.lesson->variants.count;
    case CONTROL_PRESET:
        return control.lesson->presets.count;
    default:
        return 0;
    }
}

Option knobs_option(Control control, size_t option) {
    const Lesson *lesson = control.lesson;
    switch (control.kind) {
    case CONTROL_VARIANT:
        return (Option){lesson->variants.items[option].name, lesson->variants.items[option].help};
    case CONTROL_PRESET:
        return (Option){lesson->presets.items[option].name, lesson->presets.items[option].help};
    default:
        return (Option){lesson->knobs.items[control.index].choices.items[option], ""};
    }
}

size_t knobs_chosen(Control control, const Setup *setup) {
    const Lesson *lesson = control.lesson;
    if (control.kind == CONTROL_PRESET) {
        const Preset *preset = setup_preset(lesson, setup);
        return preset != NULL ? (size_t)(preset - lesson->presets.items) : lesson->presets.count;
    }
    return control.kind == CONTROL_VARIANT ? setup->variant : (size_t)setup->values[control.index];
}

static Dial read_dial(Control control, const Setup *setup) {
    if (is_axis(control)) {
        const Shape shape = control.kind == CONTROL_BLOCK ? setup_block(control.lesson, setup)
                                                          : setup_grid(control.lesson, setup);
        return (Dial){shape.axis[control.index], 1, UINT32_MAX};
    }
    const Knob *knob = &control.lesson->knobs.items[control.index];
    return (Dial){setup->values[control.index], knob->min, knob->max};
}

static Shape or_least(Shape shape) {
    return shape_volume(shape) > 0 ? shape : SHAPE(1, 1, 1);
}

static void set_dial(Control control, int64_t value, Setup *setup) {
    if (control.kind == CONTROL_BLOCK) {
        setup->block = or_least(setup_block(control.lesson, setup));
        setup->block.axis[control.index] = (uint32_t)value;
    } else if (control.kind == CONTROL_GRID) {
        setup->grid = or_least(setup_grid(control.lesson, setup));
        setup->grid_auto = false;
        setup->grid.axis[control.index] = (uint32_t)value;
    } else {
        setup->values[control.index] = value;
    }
}

Label knobs_title(Control control) {
    static const char *const suffixes[SHAPE_AXES] = {".x", ".y", ".z"};
    Label label;
    snprintf(label.text, sizeof label.text, "%s%s", control.name,
             is_axis(control) ? suffixes[control.index] : "");
    return label;
}

Label knobs_value(Control control, const Setup *setup) {
    Label label;
    const size_t options = knobs_option_count(control);
    if (is_axis(control) && read_dial(control, setup).value == 0) {
        label = (Label){"?"};
    } else if (options == 0) {
        snprintf(label.text, sizeof label.text, "%" PRId64, read_dial(control, setup).value);
    } else {
        const size_t chosen = knobs_chosen(control, setup);
        snprintf(label.text, sizeof label.text, "%s",
                 chosen < options ? knobs_option(control, chosen).name : "none");
    }
    return label;
}

const char *knobs_help(Control control, const Setup *setup) {
    const Lesson *lesson = control.lesson;
    if (is_axis(control)) {
        return control.index > 0               ? lesson->axes
               : control.kind == CONTROL_BLOCK ? "threads in a block, along x"
               : setup->grid_auto ? "blocks in the grid, along x; auto until you set it"
                                  : "blocks in the grid, along x";
    }
    if (control.kind == CONTROL_NUMBER || control.kind == CONTROL_CHOICE) {
        return lesson->knobs.items[control.index].help;
    }
    const size_t chosen = knobs_chosen(control, setup);
    return chosen < knobs_option_count(control) ? knobs_option(control, chosen).help
                                                : "a named set of knob values";
}

// Where the turn leads, before the knob's range is applied.
static int64_t turned(int64_t value, Turn turn, bool by_warps) {
    switch (turn) {
    case TURN_UP:
        if (by_warps && value >= WARP_SIZE) {
            return (value / WARP_SIZE + 1) * WARP_SIZE;
        }
        return value < INT64_MAX ? value + 1 : value;
    case TURN_DOWN:
        if (by_warps && value > WARP_SIZE) {
            return (value - 1) / WARP_SIZE * WARP_SIZE;
        }
        return value > INT64_MIN ? value - 1 : value;
    case TURN_DOUBLE:
        if (value > INT64_MAX / 2 || value < INT64_MIN / 2) {
            return value > 0 ? INT64_MAX : INT64_MIN;
        }
        return value == 0 ? 1 : value * 2;
    default:
        return value / 2;
    }
}

static bool turn_option(Control control, Turn turn, Setup *setup, Error *error) {
    const size_t count = knobs_option_count(control);
    const size_t chosen = knobs_chosen(control, setup);
    const size_t next = chosen + 1 < count ? chosen + 1 : 0;
    const size_t previous = (chosen > 0 ? chosen : count) - 1;
    const Option option =
        knobs_option(control, turn == TURN_UP || turn == TURN_DOUBLE ? next : previous);
    return setup_set(control.lesson, setup, control.name, option.name, error);
}

bool knobs_turn(Control control, Turn turn, Setup *setup, Error *error) {
    if (knobs_option_count(control) > 0) {
        return turn_option(control, turn, setup, error);
    }
    const Dial dial = read_dial(control, setup);
    int64_t value = turned(dial.value, turn, control.kind == CONTROL_BLOCK && control.index == 0);
    value = value < dial.min ? dial.min : value > dial.max ? dial.max : value;
    if (value == dial.value) {
        return FAIL(error, STATUS_BAD_INPUT, "%s is at its %s, %" PRId64 ".",
                    knobs_title(control).text, value == dial.min ? "smallest" : "largest", value);
    }
    set_dial(control, value, setup);
    return true;
}

bool knobs_type(Control control, const char *text, Setup *setup, Error *error) {
    // Without a separator, a shape is one number. The last byte is of the multiplication sign.
    Shape side;
    if (is_axis(control) && strpbrk(text, "xX,\x97") == NULL && shape_parse(text, &side, error)) {
        set_dial(control, side.x, setup);
        return true;
    }
    return setup_set(control.lesson, setup, control.name, text, error);
}
