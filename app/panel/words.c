#include "panel/words.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "text/glyphs.h"

static const struct {
    const char *term, *word, *plain;
} terms[TERM_COUNT] = {
    [TERM_SM] = {"SM", "SM", "processor"},
    [TERM_WARP] = {"warp", "warp", "group"},
    [TERM_WAVE] = {"wave", "wave", "round"},
    [TERM_REGISTERS] = {"register", "registers", "variable space"},
    [TERM_SHARED] = {"shared memory", "shared memory", "block memory"},
    [TERM_CACHE] = {"cache", "L2 cache", "fast on-chip memory"},
};

static const struct {
    const char *name;
    Style style;
} verdicts[VERDICT_COUNT] = {
    [VERDICT_CORRECT] = {"CORRECT", STYLE_GOOD},
    [VERDICT_WRONG] = {"WRONG", STYLE_BAD},
    [VERDICT_UNCHECKED] = {"UNCHECKED", STYLE_STRONG},
    [VERDICT_CRASHED] = {"CRASHED", STYLE_BAD},
    [VERDICT_TIMEOUT] = {"TIMED OUT", STYLE_BAD},
    [VERDICT_UNSUPPORTED] = {"UNSUPPORTED", STYLE_WARNING},
    [VERDICT_COMPILE_ERROR] = {"COMPILE ERROR", STYLE_BAD},
};

bool words_known(const Scene *scene, const char *term) {
    return term == NULL || vocabulary_has(scene->vocabulary, term);
}

const char *words_term(const Scene *scene, Term term) {
    return words_known(scene, terms[term].term) ? terms[term].word : terms[term].plain;
}

Label words_label(const char *format, ...) {
    Label label;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(label.text, sizeof label.text, format, arguments);
    va_end(arguments);
    return label;
}

Label words_count(uint64_t count, const char *noun) {
    return words_label("%s %s%s", number_count(count).text, noun, number_plural(count));
}

Label words_range(uint64_t first, uint64_t last) {
    return first == last ? number_count(first)
                         : words_label("%s..%s", number_count(first).text, number_count(last).text);
}

Label words_time(double ms, bool estimated) {
    return ms >= 0 ? words_label("%s%s", estimated ? "~" : "", number_ms(ms).text)
                   : words_label("unknown");
}

Label words_ratio(double ratio) {
    if (ratio >= 999.5) {
        return words_label("%s%s", number_count((uint64_t)fmin(round(ratio), 1e18)).text,
                           glyphs()->times);
    }
    return words_label("%.*f%s",
                       ratio >= 9.95    ? 0
                       : ratio >= 1.195 ? 1
                                        : 2,
                       ratio, glyphs()->times);
}

Label words_percent(double fraction) {
    if (fraction > 0 && fraction < 0.01) {
        return words_label("<1%%");
    }
    return words_label("%.0f%%", fraction > 0.99 && fraction < 1 ? 99 : round(fraction * 100));
}

const char *words_gap(void) {
    return glyphs_are_unicode() ? glyphs()->ellipsis : "...";
}

static void add_outcome(Line *line, Style style, const char *name) {
    if (glyphs_are_unicode() && (style == STYLE_GOOD || style == STYLE_BAD)) {
        line_addf(line, style, "%s ", style == STYLE_GOOD ? glyphs()->done : glyphs()->cross);
    }
    line_add(line, style, name);
}

void words_verdict(Line *line, Verdict verdict) {
    add_outcome(line, verdicts[verdict].style, verdicts[verdict].name);
}

void words_faulty(Line *line) {
    add_outcome(line, STYLE_BAD, "FAULTY");
}

void words_add_prose(Line *line, Style style, const char *prose) {
    for (;;) {
        const char *open = strchr(prose, '`');
        const char *close = open != NULL ? strchr(open + 1, '`') : NULL;
        if (close == NULL) {
            line_add(line, style, prose);
            return;
        }
        line_append(line, style, prose, (size_t)(open - prose));
        line_append(line, STYLE_INLINE_CODE, open + 1, (size_t)(close - open - 1));
        prose = close + 1;
    }
}

static Label knob_label(const Knob *knob, int64_t value) {
    if (knob->choices.count > 0) {
        return words_label("%s", knob->choices.items[value]);
    }
    const uint64_t size = value < 0 ? -(uint64_t)value : (uint64_t)value;
    return words_label("%s %s%s", knob->name, value < 0 ? "-" : "", number_count(size).text);
}

// Appends a difference, unless the label would grow too long to stand beside a bar.
static void add_difference(Label *label, Label difference) {
    const size_t longest = 26;
    if (label->text[0] == '\0') {
        *label = difference;
    } else if (strlen(label->text) + strlen(difference.text) + 2 <= longest) {
        *label = words_label("%s, %s", label->text, difference.text);
    }
}

Label words_run(const Scene *scene, const Run *run, const Run *other) {
    const Lesson *lesson = scene->lesson;
    Label label = {""};
    const Device *device = &run->report->device;
    if (strcmp(device->id, other->report->device.id) != 0) {
        add_difference(&label, words_label("%s", device->id));
    }
    if (lesson == NULL) {
        return label;
    }
    const Setup *mine = &run->setup;
    const Setup *theirs = &other->setup;
    const Label block = words_label("block %s", shape_label(mine->block).text);
    if (mine->variant != theirs->variant) {
        add_difference(&label, words_label("%s", lesson->variants.items[mine->variant].name));
    }
    if (!shape_equal(mine->block, theirs->block)) {
        add_difference(&label, block);
    }
    for (size_t i = 0; i < lesson->knobs.count; i++) {
        if (mine->values[i] != theirs->values[i]) {
            add_difference(&label, knob_label(&lesson->knobs.items[i], mine->values[i]));
        }
    }
    const Shape grid = setup_grid(lesson, mine);
    if (!(mine->grid_auto && theirs->grid_auto) && !shape_equal(grid, setup_grid(lesson, theirs))) {
        add_difference(&label, words_label("grid %s", shape_label(grid).text));
    }
    return label.text[0] != '\0' ? label : block;
}
