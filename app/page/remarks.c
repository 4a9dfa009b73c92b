#include "page/remarks.h"

#include <stdlib.h>

#include "page/excerpt.h"
#include "text/glyphs.h"

Line *remarks_add(Remarks *remarks, int line, Style style) {
    Remark *remark = LIST_PUSH(remarks);
    *remark = (Remark){.line = line, .style = style, .words.origin = line};
    return &remark->words;
}

static void add_remark(const Code *code, const Remark *remark, int width, Text *out) {
    Line first = excerpt_gutter(code, 0, remark->style, glyphs()->up);
    Line rest = excerpt_gutter(code, 0, STYLE_RULE, " ");
    text_wrap_hanging(out, &first, &rest, &remark->words, width);
    line_free(&first);
    line_free(&rest);
}

void remarks_layout(const Remarks *remarks, const char *code, int width, Text *out) {
    Code listed;
    excerpt_open_text(&listed, "cuda", code, true);
    Text plain = {0};
    excerpt_add(&listed, (Range){0, listed.diff.count}, width, &plain);
    for (size_t i = 0; i < plain.count; i++) {
        const int number = plain.items[i].origin;
        const bool ends_line = i + 1 == plain.count || plain.items[i + 1].origin != number;
        *text_line(out) = plain.items[i];
        LIST_EACH (remark, remarks) {
            if (ends_line && remark->line == number) {
                add_remark(&listed, remark, width, out);
            }
        }
    }
    free(plain.items);
    excerpt_close(&listed);
}

void remarks_free(Remarks *remarks) {
    LIST_EACH (remark, remarks) {
        line_free(&remark->words);
    }
    free(remarks->items);
    *remarks = (Remarks){0};
}
