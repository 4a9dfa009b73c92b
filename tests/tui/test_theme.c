#include "support/support.h"

#include <math.h>

#include "tui/theme.h"

// Relative luminance, as the Web Content Accessibility Guidelines define it, of a colour in xterm's
// cube or its ramp of greys.
static double luminance(int colour) {
    static const int levels[] = {0, 95, 135, 175, 215, 255};
    static const int places[] = {36, 6, 1};
    static const double weights[] = {0.2126, 0.7152, 0.0722};
    double sum = 0;
    for (size_t i = 0; i < COUNT_OF(weights); i++) {
        const int level =
            colour >= 232 ? 8 + 10 * (colour - 232) : levels[(colour - 16) / places[i] % 6];
        sum += level > 0 ? weights[i] * pow((level / 255.0 + 0.055) / 1.055, 2.4) : 0;
    }
    return sum;
}

static void every_colour_reads_on_black_and_on_white(void **state) {
    (void)state;
    for (Style style = 0; style < STYLE_COUNT; style++) {
        const int colour = theme_look(style, DEPTH_256).colour;
        if (colour != THEME_DEFAULT) {
            assert_true(colour >= 16 && colour <= 255);
            assert_true((luminance(colour) + 0.05) / 0.05 >= 4.5);
            assert_true(1.05 / (luminance(colour) + 0.05) >= 3);
        }
    }
}

static void no_basic_colour_turns_pale_by_being_bold(void **state) {
    (void)state;
    for (Style style = 0; style < STYLE_COUNT; style++) {
        const Look look = theme_look(style, DEPTH_8);
        if ((look.effects & LOOK_BOLD) != 0) {
            assert_true(look.colour == THEME_DEFAULT || look.colour == 1 || look.colour == 5);
        }
    }
}

static void what_matters_stands_out_without_colour(void **state) {
    (void)state;
    static const Style styles[] = {STYLE_DIM,      STYLE_HEADING, STYLE_LINK, STYLE_KEY,
                                   STYLE_SELECTED, STYLE_MATCH,   STYLE_LIVE, STYLE_BAD};
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        const Look look = theme_look(styles[i], DEPTH_NONE);
        assert_int_equal(look.colour, THEME_DEFAULT);
        assert_int_not_equal(look.effects, 0);
    }
}

static void neighbours_in_a_picture_differ_at_every_depth(void **state) {
    (void)state;
    for (ColourDepth depth = DEPTH_NONE; depth <= DEPTH_256; depth++) {
        for (Style i = 0; i < 4; i++) {
            const Look a = theme_look(STYLE_SERIES_1 + i, depth);
            const Look b = theme_look(STYLE_SERIES_1 + (i + 1) % 4, depth);
            assert_true(a.colour != b.colour || a.effects != b.effects);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_colour_reads_on_black_and_on_white),
        cmocka_unit_test(no_basic_colour_turns_pale_by_being_bold),
        cmocka_unit_test(what_matters_stands_out_without_colour),
        cmocka_unit_test(neighbours_in_a_picture_differ_at_every_depth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
