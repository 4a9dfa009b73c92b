// The words and figures that sentences are made of. A term that no lesson has explained yet gives
// way to plain words.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/number.h"
#include "panel/panel.h"

typedef enum {
    TERM_SM,
    TERM_WARP,
    TERM_WAVE,
    TERM_REGISTERS,
    TERM_SHARED,
    TERM_CACHE,
    TERM_COUNT,
} Term;

// Whether the learner has met a term of the course, spelled as in course.yaml. NULL is known.
bool words_known(const Scene *scene, const char *term);
// "SM", or "processor" before that is known.
const char *words_term(const Scene *scene, Term term);

Label words_label(const char *format, ...) PRINTF_LIKE(1);
Label words_count(uint64_t count, const char *noun); // 1 block, 31,251 blocks
Label words_range(uint64_t first, uint64_t last);    // 32..63, or 7 for 7 to 7
Label words_time(double ms, bool estimated);         // ~0.082 ms, 66.9 ms, unknown
Label words_ratio(double ratio);                     // 1.7x, 240x
// Never 0% for a little, nor 100% for nearly all.
Label words_percent(double fraction);
// A gap in a series.
const char *words_gap(void);

// Appends a verdict's mark where the terminal has one, and its name in capitals.
void words_verdict(Line *line, Verdict verdict);
// The same for a run that ended well, but has an error among its findings.
void words_faulty(Line *line);
// Appends sentences in which names stand between backticks, with those styled as code.
void words_add_prose(Line *line, Style style, const char *prose);

// What tells `run` from `other`: "block 256", "n 1,000", a variant, a device.
Label words_run(const Scene *scene, const Run *run, const Run *other);
