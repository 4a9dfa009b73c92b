// The positions of a lesson's knobs, and what follows from them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"
#include "course/lesson.h"
#include "report/request.h"

// Plain data: copy it freely.
typedef struct {
    Shape block;
    Shape grid; // unused while grid_auto is set: ask setup_grid
    bool grid_auto;
    size_t variant;
    int64_t values[LESSON_MAX_KNOBS];
} Setup;

Setup setup_default(const Lesson *lesson);
bool setup_equal(const Lesson *lesson, const Setup *a, const Setup *b);

// Sets `block`, `grid` (a shape or auto), `variant`, `preset` or a knob from typed text. A preset
// starts again from the defaults. On failure the setup is unchanged.
bool setup_set(const Lesson *lesson, Setup *setup, const char *name, const char *value,
               Error *error);
// Sets several, a preset first. On failure the setup is unchanged.
bool setup_assign(const Lesson *lesson, Setup *setup, const Assignments *assignments, Error *error);
// The block, the grid, the variant and then each knob, as setup_set takes them. The caller frees
// the list with assignments_free.
Assignments setup_values(const Lesson *lesson, const Setup *setup);
// The preset that gives exactly this setup, or NULL.
const Preset *setup_preset(const Lesson *lesson, const Setup *setup);

// The block and the grid that are launched. All zeros if a learner's program has yet to show.
Shape setup_block(const Lesson *lesson, const Setup *setup);
Shape setup_grid(const Lesson *lesson, const Setup *setup);

// How the launch's threads lie over the data.
typedef struct {
    // That the data has, less those at the end with one element and one thread. 0 if the lesson
    // has no data to cover.
    int axes;
    uint64_t extent[SHAPE_AXES];
    uint64_t threads[SHAPE_AXES];
    bool loops;      // the code strides over the data
    uint64_t idle;   // threads with no element
    uint64_t missed; // elements with no thread; 0 in a grid-stride loop
} Coverage;

Coverage setup_coverage(const Lesson *lesson, const Setup *setup);

// One line on where the grid comes from and how it fits, or "" if there is no data to cover:
//     grid = (1000003 + 31) / 32 = 31251 blocks; 29 threads have no element
// The caller frees it.
char *setup_arithmetic(const Lesson *lesson, const Setup *setup);

// Appends a sentence or two for each way in which the setup is outside what the lesson declares
// itself right for: the elements that no thread reaches, and each need that is not met.
void setup_objections(const Lesson *lesson, const Setup *setup, Strings *objections);

// Makes the request for a run; `edited_code` is the learner's copy, or NULL. It decides how far the
// code is trusted, and leaves the device at auto. The caller frees it with request_free.
void setup_request(const Lesson *lesson, const Setup *setup, const char *edited_code,
                   Request *request);
