// The lesson's text.
#include <stdlib.h>

#include "page/page.h"
#include "tui/paint.h"
#include "tui/views.h"
#include "tui/widgets.h"

static void layout_lesson(Tutor *tutor, int width, Text *out) {
    const Runner *runner = &tutor->runner;
    const Lesson *lesson = runner->lesson;
    bool *ticked = mem_alloc(lesson->tries.count, sizeof *ticked);
    for (size_t i = 0; i < lesson->tries.count; i++) {
        ticked[i] = progress_has_tried(tutor->progress, lesson, &lesson->tries.items[i]);
    }
    const Page page = {.lesson = lesson,
                       .setup = &runner->setup,
                       .edited_code = runner->code,
                       .ticked = ticked,
                       .course = tutor->course};
    free(tutor->page.try_lines);
    tutor->page.try_lines = mem_alloc(lesson->tries.count, sizeof *tutor->page.try_lines);
    page_layout_indexed(&page, width, out, tutor->page.try_lines);
    free(ticked);
}

static void layout_fault(const Tutor *tutor, int width, Text *out) {
    text_line(out);
    text_paragraph(out, STYLE_BAD, "This lesson cannot be loaded.", width);
    text_line(out);
    text_paragraph(out, STYLE_PLAIN, tutor->lesson_fault.message, width);
    text_line(out);
    text_paragraph(out, STYLE_PLAIN, "Press ] for the next lesson, or l for the list.", width);
}

// With a little of what leads up to it.
static void show_line(Tutor *tutor, int line) {
    const int height = tutor->geometry.lesson.height;
    reading_scroll(&tutor->page.reading, line - height / 4, height);
}

// Only once for each place, so that the reader can scroll away from an error that stays.
static void reveal_error(Tutor *tutor, const Report *report) {
    LessonPane *pane = &tutor->page;
    const int height = tutor->geometry.lesson.height;
    const int origin = desk_error_line(&tutor->desk, report);
    const int line = reading_find(&pane->reading, origin);
    const int top = reading_top(&pane->reading, height);
    if (origin > 0 && origin != pane->revealed && (line < top || line + 1 >= top + height)) {
        show_line(tutor, line);
    }
    pane->revealed = origin;
}

static void freshen(Tutor *tutor) {
    LessonPane *pane = &tutor->page;
    const int width = tutor->geometry.lesson.width;
    if (pane->fresh && pane->width == width) {
        return;
    }
    Text text = {0};
    const Report *marks = NULL;
    if (tutor_is_at_desk(tutor)) {
        // An older result's lines may have moved.
        const Runner *runner = &tutor->runner;
        const bool current = runner->now_code != NULL && runner_has_code(runner, runner->now_code);
        marks = current ? runner->now.report : NULL;
        desk_layout(&tutor->desk, marks, width, &text);
    } else if (tutor->runner.lesson != NULL) {
        layout_lesson(tutor, width, &text);
    } else {
        layout_fault(tutor, width, &text);
    }
    if (pane->marked != NULL) {
        search_mark(&text, pane->marked);
    }
    reading_replace(&pane->reading, &text);
    if (marks != NULL) {
        reveal_error(tutor, marks);
    }
    pane->width = width;
    pane->fresh = true;
}

void view_lesson_draw(Tutor *tutor) {
    freshen(tutor);
    const Geometry *geometry = &tutor->geometry;
    const Rect rect = geometry->lesson;
    const Reading *reading = &tutor->page.reading;
    const int top = reading_top(reading, rect.height);
    const int edge = geometry->divider > 0 ? geometry->divider : geometry->width - 1;
    paint_text(rect, &reading->text, top);
    widget_scroll_marks(edge, rect, top, (int)reading->text.count, !view_panel_has_focus(tutor));
    widget_spot(tutor, (Rect){0, rect.y, edge + 1, rect.height}, SPOT_LESSON, 0);
}

void view_lesson_scroll(Tutor *tutor, int distance) {
    screen_arrange(tutor);
    freshen(tutor);
    Reading *reading = &tutor->page.reading;
    const int height = tutor->geometry.lesson.height;
    reading_scroll(reading, reading_top(reading, height) + distance, height);
}

static bool has_match(const Line *line) {
    LIST_EACH (span, &line->spans) {
        if (span->style == STYLE_MATCH) {
            return true;
        }
    }
    return false;
}

// One line of the file can become more lines than are in view, so a marked word counts for more
// than the start of them.
static int find_line(const Reading *reading, int origin) {
    const Line *lines = reading->text.items;
    const int first = reading_find(reading, origin);
    for (int i = first; i < (int)reading->text.count && lines[i].origin <= origin; i++) {
        if (has_match(&lines[i])) {
            return i;
        }
    }
    return first;
}

static void bring_forward(Tutor *tutor) {
    tutor->zoom = tutor->zoom == ZOOM_LAB ? ZOOM_BOTH : tutor->zoom;
    tutor->panel.focused = false;
    screen_arrange(tutor);
    freshen(tutor);
}

void view_lesson_go_to(Tutor *tutor, int origin) {
    bring_forward(tutor);
    show_line(tutor, find_line(&tutor->page.reading, origin));
}

void view_lesson_go_to_try(Tutor *tutor, const Try *step) {
    bring_forward(tutor);
    show_line(tutor, (int)tutor->page.try_lines[step - tutor->runner.lesson->tries.items]);
}

void view_lesson_mark(Tutor *tutor, const char *words) {
    free(tutor->page.marked);
    tutor->page.marked = words != NULL ? mem_strdup(words) : NULL;
    tutor->page.fresh = false;
}
