// The contents: every lesson, with how far the learner has got in it.
#include "text/glyphs.h"
#include "tui/tutor.h"
#include "tui/widgets.h"

enum {
    NUMBER_COLUMNS = 6, // a tick, and the number
    MARK_COLUMNS = 7,
    LEAST_SUMMARY = 20,
};

static int widest_title(Tutor *tutor) {
    int widest = 0;
    for (size_t i = 0; i < course_count(tutor->course); i++) {
        Error error;
        const Lesson *lesson = course_lesson(tutor->course, i, &error);
        widest = larger(widest,
                        text_width(lesson != NULL ? lesson->title : course_id(tutor->course, i)));
    }
    return widest;
}

static void layout(Tutor *tutor, int width, Text *out) {
    const int marks = smaller(NUMBER_COLUMNS + widest_title(tutor) + 2, width * 3 / 4);
    for (size_t i = 0; i < course_count(tutor->course); i++) {
        Error error;
        const Lesson *lesson = course_lesson(tutor->course, i, &error);
        const bool done = lesson != NULL && lesson->tries.count > 0 &&
                          progress_ticks(tutor->progress, lesson) == lesson->tries.count;
        Line *line = text_line(out);
        line->origin = (int)i + 1;
        line_add(line, STYLE_GOOD, done ? glyphs()->done : " ");
        line_addf(line, STYLE_DIM, "%3zu  ", i + 1);
        line_add(line, i == tutor->index ? STYLE_STRONG : STYLE_PLAIN,
                 lesson != NULL ? lesson->title : course_id(tutor->course, i));
        line_clip(line, marks - 1);
        line_pad(line, marks);
        if (lesson == NULL) {
            line_add(line, STYLE_BAD, "cannot be loaded");
        } else {
            widget_add_ticks(line, tutor->progress, lesson);
            if (marks + MARK_COLUMNS + LEAST_SUMMARY <= width) {
                line_pad(line, marks + MARK_COLUMNS);
                line_add(line, STYLE_DIM, lesson->summary);
            }
        }
        line_clip(line, width);
    }
}

static const char *detail(Tutor *tutor, size_t item) {
    Error error;
    const Lesson *lesson = course_lesson(tutor->course, item, &error);
    return lesson != NULL ? lesson->summary : "Open it to see what is wrong with its file.";
}

static void choose(Tutor *tutor, size_t item) {
    if (item != tutor->index || tutor_is_at_desk(tutor)) {
        tutor_open_lesson(tutor, item);
    }
}

const OverlayKind overlay_lessons = {
    .width = 110, .verb = "open", .layout = layout, .detail = detail, .choose = choose};
