#include "course/setup.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "course/names.h"
#include "course/own.h"
#include "course/plain.h"

Setup setup_default(const Lesson *lesson) {
    Setup setup = {.block = lesson->block, .grid = lesson->grid, .grid_auto = lesson->grid_auto};
    for (size_t i = 0; i < lesson->knobs.count; i++) {
        setup.values[i] = lesson->knobs.items[i].initial;
    }
    return setup;
}

bool setup_equal(const Lesson *lesson, const Setup *a, const Setup *b) {
    return shape_equal(a->block, b->block) && a->grid_auto == b->grid_auto &&
           (a->grid_auto || shape_equal(a->grid, b->grid)) && a->variant == b->variant &&
           memcmp(a->values, b->values, lesson->knobs.count * sizeof a->values[0]) == 0;
}

static bool choose(const Strings *choices, const char *what, const char *typed, size_t *index,
                   Error *error) {
    return names_match(names_of(choices), typed, index) ||
           FAIL(error, STATUS_BAD_INPUT, "this lesson has no %s '%.60s'; %s", what, typed,
                names_advise(names_of(choices), typed).text);
}

static bool set_block(const Lesson *lesson, Setup *setup, const char *value, Error *error) {
    (void)lesson;
    return shape_parse(value, &setup->block, error);
}

static bool set_grid(const Lesson *lesson, Setup *setup, const char *value, Error *error) {
    static const char *const automatic[] = {"auto"};
    size_t index = 0;
    if (names_match(NAMES(automatic), value, &index)) {
        setup->grid = lesson->grid;
        setup->grid_auto = lesson->cover.count > 0 || lesson->own != NULL;
        return true;
    }
    setup->grid_auto = false;
    return shape_parse(value, &setup->grid, error);
}

static bool set_variant(const Lesson *lesson, Setup *setup, const char *value, Error *error) {
    Strings names = {0};
    NAMES_COLLECT(&names, &lesson->variants)
    const bool ok = choose(&names, "variant", value, &setup->variant, error);
    strings_free(&names);
    return ok;
}

static bool set_preset(const Lesson *lesson, Setup *setup, const char *value, Error *error) {
    Strings names = {0};
    NAMES_COLLECT(&names, &lesson->presets)
    size_t index = 0;
    const bool ok = choose(&names, "preset", value, &index, error);
    strings_free(&names);
    *setup = setup_default(lesson);
    return ok && setup_assign(lesson, setup, &lesson->presets.items[index].set, error);
}

static Label signed_count(int64_t value) {
    Label label;
    const uint64_t size = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    snprintf(label.text, sizeof label.text, "%s%.40s", value < 0 ? "-" : "",
             number_count(size).text);
    return label;
}

static bool set_knob(const Knob *knob, int64_t *slot, const char *value, Error *error) {
    if (knob->choices.count > 0) {
        size_t index = 0;
        const Names choices = names_of(&knob->choices);
        const bool found = names_match(choices, value, &index);
        *slot = (int64_t)index;
        return found || FAIL(error, STATUS_BAD_INPUT, "%s cannot be '%.60s'; %s", knob->name, value,
                             names_advise(choices, value).text);
    }
    return number_parse(value, slot, error) &&
           ((*slot >= knob->min && *slot <= knob->max) ||
            FAIL(error, STATUS_BAD_INPUT, "%s must be from %s to %s, not %s", knob->name,
                 signed_count(knob->min).text, signed_count(knob->max).text,
                 signed_count(*slot).text));
}

// The knobs that every lesson has.
static const struct {
    const char *name;
    bool (*set)(const Lesson *lesson, Setup *setup, const char *value, Error *error);
} common_knobs[] = {
    {"block", set_block},
    {"grid", set_grid},
    {"variant", set_variant},
    {"preset", set_preset},
};

bool setup_set(const Lesson *lesson, Setup *setup, const char *name, const char *value,
               Error *error) {
    Strings names = {0};
    NAMES_COLLECT(&names, &lesson->knobs)
    for (size_t i = 0; i < COUNT_OF(common_knobs); i++) {
        strings_add(&names, common_knobs[i].name);
    }
    Setup changed = *setup;
    size_t index = 0;
    const size_t own = lesson->knobs.count;
    const bool ok =
        choose(&names, "knob", name, &index, error) &&
        (index < own ? set_knob(&lesson->knobs.items[index], &changed.values[index], value, error)
                     : common_knobs[index - own].set(lesson, &changed, value, error));
    strings_free(&names);
    if (ok) {
        *setup = changed;
    }
    return ok;
}

bool setup_assign(const Lesson *lesson, Setup *setup, const Assignments *assignments,
                  Error *error) {
    Setup changed = *setup;
    for (int pass = 0; pass < 2; pass++) {
        LIST_EACH (each, assignments) {
            const bool is_preset = strcmp(each->name, "preset") == 0;
            if (is_preset == (pass == 0) &&
                !setup_set(lesson, &changed, each->name, each->value, error)) {
                return false;
            }
        }
    }
    *setup = changed;
    return true;
}

static void add_value(Assignments *values, const char *name, const char *value) {
    *LIST_PUSH(values) = (Assignment){mem_strdup(name), mem_strdup(value)};
}

Assignments setup_values(const Lesson *lesson, const Setup *setup) {
    Assignments values = {0};
    const Label grid = setup->grid_auto ? (Label){"auto"} : shape_label(setup->grid);
    add_value(&values, "block", shape_label(setup->block).text);
    add_value(&values, "grid", grid.text);
    add_value(&values, "variant", lesson->variants.items[setup->variant].name);
    for (size_t i = 0; i < lesson->knobs.count; i++) {
        const Knob *knob = &lesson->knobs.items[i];
        Label number;
        snprintf(number.text, sizeof number.text, "%" PRId64, setup->values[i]);
        add_value(&values, knob->name,
                  knob->choices.count > 0 ? knob->choices.items[setup->values[i]] : number.text);
    }
    return values;
}

const Preset *setup_preset(const Lesson *lesson, const Setup *setup) {
    LIST_EACH (preset, &lesson->presets) {
        Setup given = setup_default(lesson);
        Error error;
        if (setup_assign(lesson, &given, &preset->set, &error) &&
            setup_equal(lesson, &given, setup)) {
            return preset;
        }
    }
    return NULL;
}

static Trust trust_in(const Lesson *lesson, const Setup *setup, bool edited) {
    const Variant *variant = &lesson->variants.items[setup->variant];
    const bool faulty = variant->expect == VERDICT_WRONG || variant->expect == VERDICT_CRASHED ||
                        variant->expect == VERDICT_TIMEOUT;
    if (faulty && !variant->safe && !edited) {
        return TRUST_SIMULATE_ONLY;
    }
    Strings objections = {0};
    setup_objections(lesson, setup, &objections);
    const bool doubtful = edited || !lesson->built_in || objections.count > 0;
    strings_free(&objections);
    return doubtful ? TRUST_SIMULATE_FIRST : TRUST_FULL;
}

void setup_request(const Lesson *lesson, const Setup *setup, const char *edited_code,
                   Request *request) {
    if (lesson->own != NULL) {
        own_request(lesson, setup, request);
        return;
    }
    const Variant *variant = &lesson->variants.items[setup->variant];
    const bool edited = edited_code != NULL;
    request_init(request);
    request_add_source(request, lesson->is_plain ? variant->file : file_name(variant->file),
                       edited ? edited_code : variant->code, true);
    if (lesson->is_plain) {
        plain_request(lesson, setup, request);
    } else {
        request_add_source(request, file_name(lesson->driver_file), lesson->driver_code, true);
        request_add_source(request, "lesson.h", lesson->driver_header, false);
    }
    LIST_EACH (flag, &variant->flags) {
        strings_add(&request->flags, *flag);
    }

    request->is_lesson = !lesson->is_plain;
    request->grid = setup_grid(lesson, setup);
    request->block = setup->block;
    for (size_t i = 0; i < lesson->knobs.count; i++) {
        *LIST_PUSH(&request->knobs) =
            (KnobValue){mem_strdup(lesson->knobs.items[i].name), setup->values[i]};
    }
    request->stateless = lesson->built_in && !edited;
    request->cold = variant->cold;
    request->snapshots = lesson->steps.count > 0;
    request->device_count = variant->devices;
    request->trust = trust_in(lesson, setup, edited);
}
