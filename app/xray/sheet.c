#include "xray/sheet.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "page/excerpt.h"
#include "panel/quote.h"
#include "panel/remark.h"
#include "text/glyphs.h"

enum {
    REACH = 12, // lines that are shown on each side of a counted one, within its function
    MARKS = 2,  // columns: a finding's mark, and the cursor
    LEAST_CODE = 16,
};

typedef struct {
    const Subject *subject;
    Margin margin;
    int width; // of the code
    Text rows;
    int chosen; // the row of the cursor
} Sheet;

static bool starts_function(const Listing *listing, size_t line) {
    size_t length = 0;
    const char *text = listing_line(listing, line, &length);
    return memmem(text, length, "__global__", strlen("__global__")) != NULL ||
           memmem(text, length, "__device__", strlen("__device__")) != NULL;
}

static bool ends_function(const Listing *listing, size_t line) {
    size_t length = 0;
    const char *text = listing_line(listing, line, &length);
    return length > 0 && text[0] == '}';
}

// The lines to show for a stop. One that only has a finding is host code, and stands alone.
static Range surroundings(const Listing *listing, const Stop *stop) {
    const size_t line = (size_t)stop->line - 1;
    Range lines = {line, line + 1};
    if (stop->counters == NULL) {
        return lines;
    }
    while (lines.first > 0 && line - lines.first < REACH &&
           !starts_function(listing, lines.first) && !ends_function(listing, lines.first - 1)) {
        lines.first--;
    }
    while (lines.end < listing->line_count && lines.end - line < REACH &&
           !ends_function(listing, lines.end - 1)) {
        lines.end++;
    }
    return lines;
}

static void add_marks(const Sheet *sheet, const Stop *stop, Line *row) {
    const bool chosen = stop == sheet->subject->stop;
    if (stop->counters != NULL && sheet->margin.add != NULL) {
        sheet->margin.add(sheet->subject, stop, row);
    }
    line_pad(row, sheet->margin.width);
    if (stop->finding != NULL) {
        line_add(row, remark_style(stop->finding),
                 stop->finding->severity == SEVERITY_ERROR ? glyphs()->cross : "!");
    }
    line_pad(row, sheet->margin.width + 1);
    line_add(row, STYLE_SELECTED, chosen ? glyphs()->pointer : "");
}

// It frees `code`, whose rows have their line's number as their origin.
static void add_rows(Sheet *sheet, const char *file, Text *code) {
    int last = 0;
    LIST_EACH (piece, code) {
        const Stop *stop =
            piece->origin != last ? subject_stop_at(sheet->subject, file, piece->origin) : NULL;
        Line *row = text_line(&sheet->rows);
        if (stop != NULL) {
            add_marks(sheet, stop, row);
        }
        line_pad(row, sheet->margin.width + MARKS);
        if (stop != NULL && stop == sheet->subject->stop && piece->spans.count > 0) {
            char *plain = line_plain(piece);
            const size_t blanks = strspn(plain, " ");
            line_restyle(piece, 0, (int)(blanks + strcspn(plain + blanks, " ")), STYLE_SELECTED);
            free(plain);
            sheet->chosen = (int)sheet->rows.count - 1;
        }
        line_extend(row, piece);
        last = piece->origin;
    }
    text_free(code);
}

static void add_file(Sheet *sheet, const Stop *stop, const Stop *end) {
    const char *file = stop->file;
    const char *source = quote_source(&sheet->subject->scene, file);
    Code code;
    excerpt_open_text(&code, "cuda", source != NULL ? source : "", true);
    Text rows = {0};
    size_t shown = 0;
    while (stop < end && (size_t)stop->line <= code.now.line_count) {
        Range lines = surroundings(&code.now, stop++);
        for (; stop < end && (size_t)stop->line <= code.now.line_count &&
               surroundings(&code.now, stop).first <= lines.end + 1;
             stop++) {
            const size_t reach = surroundings(&code.now, stop).end;
            lines.end = reach > lines.end ? reach : lines.end;
        }
        if (shown > 0) {
            lines.first = lines.first > shown ? lines.first : shown;
            excerpt_add_gap(&code, (Range){shown, lines.first}, sheet->width, &rows);
        }
        excerpt_add(&code, lines, sheet->width, &rows);
        shown = lines.end;
    }
    for (; stop < end; stop++) {
        Line *row = text_line(&rows);
        row->origin = stop->line;
        line_addf(row, STYLE_RULE, "%d %s ", stop->line, glyphs()->vertical);
        line_add(row, STYLE_DIM, "(this line's text is not at hand)");
    }
    add_rows(sheet, file, &rows);
    excerpt_close(&code);
}

static void add_files(Sheet *sheet) {
    const Subject *subject = sheet->subject;
    const Stop *last = subject->stops.items + subject->stops.count;
    for (const Stop *first = subject->stops.items, *end = first; first < last; first = end) {
        while (end < last && strcmp(end->file, first->file) == 0) {
            end++;
        }
        if (end - first < (ptrdiff_t)subject->stops.count ||
            !quote_is_only_file(&subject->scene, first->file)) {
            Line *heading = text_line(&sheet->rows);
            line_pad(heading, sheet->margin.width + MARKS);
            line_add(heading, STYLE_HEADING, file_name(first->file));
        }
        add_file(sheet, first, end);
    }
}

int sheet_window(int wanted, int rows, int total) {
    return canvas_max(canvas_min(wanted - (rows - 1) / 2, total - rows), 0);
}

void sheet_take(const Canvas *canvas, Text *text, int first, int rows) {
    for (int row = first; row < (int)text->count && row - first < rows; row++) {
        *text_line(canvas->out) = text->items[row];
        text->items[row] = (Line){0};
    }
    text_free(text);
}

static void mark_more(Line *row, int width, const char *arrow) {
    line_clip(row, width - 2);
    line_pad(row, width - 1);
    line_add(row, STYLE_KEY, arrow);
}

void sheet_draw(const Subject *subject, const Canvas *canvas, Margin margin, int rows) {
    if (subject->stops.count == 0 || rows <= 0) {
        return;
    }
    Sheet sheet = {.subject = subject,
                   .margin = margin,
                   .width = canvas_max(canvas->width - margin.width - MARKS, LEAST_CODE)};
    add_files(&sheet);
    const int total = (int)sheet.rows.count;
    const int first = sheet_window(sheet.chosen, rows, total);
    if (first > 0 && first != sheet.chosen) {
        mark_more(&sheet.rows.items[first], canvas->width, glyphs()->up);
    }
    if (first + rows < total && first + rows - 1 != sheet.chosen) {
        mark_more(&sheet.rows.items[first + rows - 1], canvas->width, glyphs()->down);
    }
    sheet_take(canvas, &sheet.rows, first, rows);
}

void sheet_move(const Subject *subject, Lens *lens, int by,
                bool (*rests)(const Subject *subject, const Stop *stop)) {
    const Stop *reached = subject->stop;
    if (reached == NULL) {
        return;
    }
    const int direction = by < 0 ? -1 : 1;
    for (ptrdiff_t at = reached - subject->stops.items + direction;
         by != 0 && at >= 0 && at < (ptrdiff_t)subject->stops.count; at += direction) {
        if (rests == NULL || rests(subject, &subject->stops.items[at])) {
            reached = &subject->stops.items[at];
            by -= direction;
        }
    }
    lens_go_to(lens, reached->file, reached->line);
}

void sheet_add_place(const Subject *subject, Line *line) {
    const Stop *stop = subject->stop;
    if (quote_is_only_file(&subject->scene, stop->file)) {
        line_addf(line, STYLE_STRONG, "Line %d", stop->line);
    } else {
        line_addf(line, STYLE_STRONG, "%s:%d", file_name(stop->file), stop->line);
    }
}

Line *sheet_rule(const Canvas *canvas) {
    Line *line = text_line(canvas->out);
    line_repeat(line, STYLE_RULE, glyphs()->horizontal, 2);
    line_add(line, STYLE_RULE, " ");
    return line;
}

void sheet_end_rule(const Canvas *canvas) {
    Line *line = canvas_last(canvas);
    if (line->width + 1 < canvas->width) {
        line_add(line, STYLE_RULE, " ");
        line_repeat(line, STYLE_RULE, glyphs()->horizontal, canvas->width - line->width);
    }
}
