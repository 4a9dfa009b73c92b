#include "panel/words.h"
#include "text/glyphs.h"
#include "xray/picture.h"
#include "xray/touch.h"

enum {
    BANKS = 32,
    WORD_BYTES = 4,
    WIDEST_ACCESS = 16, // bytes, so a lane has at most one word in a bank
    LABELS = 7,
    NARROW_COLUMN = 3,
    WIDE_COLUMN = 4,
};

// The different words that a bank is asked for, which it serves one at a time.
typedef struct {
    uint64_t words[WARP_SIZE];
    uint32_t lanes[WARP_SIZE];
    int count;
} Bank;

typedef struct {
    Bank banks[BANKS];
    int depth; // of the busiest
    int busiest;
    int needed;  // passes that are no conflict
    bool shared; // some lanes use one word
} Queues;

static void enqueue(Queues *queues, uint64_t word, int lane) {
    Bank *bank = &queues->banks[word % BANKS];
    int place = 0;
    while (place < bank->count && bank->words[place] != word) {
        place++;
    }
    queues->shared |= place < bank->count;
    bank->words[place] = word;
    bank->lanes[place] |= 1U << lane;
    bank->count = canvas_max(bank->count, place + 1);
    if (bank->count > queues->depth) {
        queues->depth = bank->count;
        queues->busiest = (int)(word % BANKS);
    }
}

static void gather(const Array *array, const Touch *touch, Queues *queues) {
    for (int lane = 0; lane < WARP_SIZE; lane++) {
        for (int byte = 0;
             byte < canvas_min(touch->bytes, WIDEST_ACCESS) && touch_has_lane(touch, lane);
             byte += WORD_BYTES) {
            enqueue(queues, (touch->offsets[lane] + array->position + (uint64_t)byte) / WORD_BYTES,
                    lane);
        }
    }
    queues->needed =
        touch->bytes > WORD_BYTES ? canvas_max(queues->depth - touch->conflicts, 1) : 1;
}

static void draw_verdict(const Canvas *canvas, const Queues *queues, const Touch *touch) {
    Line line = {0};
    const int extra = touch->bytes > WORD_BYTES ? touch->conflicts : queues->depth - 1;
    if (extra > 0) {
        line_add(&line, STYLE_BAD, words_count((uint64_t)extra, "bank conflict").text);
        line_addf(&line, STYLE_PLAIN, ": bank %d is asked for %s, and serves one in each pass.",
                  queues->busiest, words_count((uint64_t)queues->depth, "word").text);
    } else {
        line_add(&line, STYLE_GOOD, "No bank conflicts");
        line_add(&line, STYLE_PLAIN,
                 queues->depth > 1 ? ": elements this wide need more than one pass anyway."
                                   : ": no bank is asked for two different words.");
    }
    if (queues->shared && touch->kind == TOUCH_ATOMIC) {
        line_add(&line, STYLE_PLAIN, " Lanes that update one word must take turns.");
    }
    canvas_wrap(canvas, NULL, &line);
}

static void add_cell(const Queues *queues, const Bank *bank, int pass, bool is_last, int end,
                     Line *line) {
    if (pass >= bank->count) {
        canvas_align(line, end, STYLE_RULE, pass == 0 ? glyphs()->empty : "");
    } else if (is_last && bank->count > pass + 1) {
        canvas_align(line, end, STYLE_BAD, words_label("+%d", bank->count - pass).text);
    } else {
        const uint32_t lanes = bank->lanes[pass];
        canvas_align(
            line, end, pass < queues->needed ? STYLE_GOOD : STYLE_BAD,
            words_label("%s%d", (lanes & (lanes - 1)) != 0 ? "*" : "", __builtin_ctz(lanes)).text);
    }
}

static int band_depth(const Queues *queues, int first, int across) {
    int depth = 1;
    for (int bank = first; bank < first + across; bank++) {
        depth = canvas_max(depth, queues->banks[bank].count);
    }
    return depth;
}

static void draw_band(const Canvas *canvas, const Queues *queues, int first, int across, int most) {
    const int column = LABELS + across * WIDE_COLUMN <= canvas->width ? WIDE_COLUMN : NARROW_COLUMN;
    const int depth = band_depth(queues, first, across);
    const int passes = canvas_min(depth, most);
    Line *heading = text_line(canvas->out);
    line_add(heading, STYLE_LABEL, "bank");
    for (int i = 0; i < across; i++) {
        canvas_align(heading, LABELS + (i + 1) * column, STYLE_LABEL,
                     words_label("%d", first + i).text);
    }
    for (int pass = 0; pass < passes; pass++) {
        const bool is_last = pass + 1 == passes;
        Line *line = text_line(canvas->out);
        line_add(line, STYLE_PLAIN,
                 is_last && depth > passes ? "later" : words_label("pass %d", pass + 1).text);
        for (int i = 0; i < across; i++) {
            add_cell(queues, &queues->banks[first + i], pass, is_last, LABELS + (i + 1) * column,
                     line);
        }
    }
}

static int rows_needed(const Queues *queues, int across, int most) {
    int rows = 0;
    for (int first = 0; first < BANKS; first += across) {
        rows += 1 + canvas_min(band_depth(queues, first, across), most);
    }
    return rows;
}

void banks_draw(const Canvas *canvas, const Array *array, const Touch *touch) {
    Queues queues = {0};
    gather(array, touch, &queues);
    draw_verdict(canvas, &queues, touch);
    int across = BANKS;
    while (across > 1 && LABELS + across * NARROW_COLUMN > canvas->width) {
        across /= 2;
    }
    int most = queues.depth;
    while (most > 2 && rows_needed(&queues, across, most) >= canvas_room(canvas)) {
        most--;
    }
    if (canvas_room(canvas) > rows_needed(&queues, across, most) + 2) {
        text_line(canvas->out);
    }
    for (int first = 0; first < BANKS; first += across) {
        draw_band(canvas, &queues, first, across, canvas_max(most, 1));
    }
    if (canvas_room(canvas) > 0) {
        Line *legend = text_line(canvas->out);
        line_add(legend, STYLE_DIM, "Under each bank: the lanes that it serves.");
        canvas_offer(canvas, legend, STYLE_DIM, "%s",
                     queues.shared ? " * with others, on the same word" : "");
    }
}
