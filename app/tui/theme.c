#include "tui/theme.h"

typedef enum {
    INK,
    GREY,
    GREEN,
    TEAL,
    BLUE,
    VIOLET,
    ROSE,
    AMBER,
    RED,
} Hue;

// Of the eight basic colours, blue is lost on black and yellow on white. Neither is used.
static const struct {
    short basic, rich;
} hues[] = {
    [INK] = {THEME_DEFAULT, THEME_DEFAULT},
    [GREY] = {THEME_DEFAULT, 244},
    [GREEN] = {2, 64},
    [TEAL] = {6, 31},
    [BLUE] = {6, 68},
    [VIOLET] = {5, 98},
    [ROSE] = {5, 133},
    [AMBER] = {5, 136},
    [RED] = {1, 167},
};

static const struct {
    Hue hue;
    unsigned effects;
    unsigned stand_in; // added where the hue cannot be shown
} styles[STYLE_COUNT] = {
    [STYLE_DIM] = {GREY, 0, LOOK_FAINT},
    [STYLE_STRONG] = {INK, LOOK_BOLD, 0},
    [STYLE_EMPHASIS] = {INK, LOOK_ITALIC, 0},
    [STYLE_TITLE] = {INK, LOOK_BOLD, 0},
    [STYLE_HEADING] = {BLUE, LOOK_BOLD, 0},
    [STYLE_LINK] = {BLUE, LOOK_UNDERLINE, 0},
    [STYLE_QUOTE] = {INK, LOOK_ITALIC, 0},
    [STYLE_RULE] = {GREY, 0, LOOK_FAINT},
    [STYLE_LABEL] = {GREY, 0, 0},
    [STYLE_KEY] = {BLUE, LOOK_BOLD, 0},
    [STYLE_SELECTED] = {BLUE, LOOK_REVERSE | LOOK_BOLD, 0},
    [STYLE_MATCH] = {AMBER, LOOK_REVERSE, 0},
    [STYLE_INLINE_CODE] = {TEAL, 0, 0},
    [STYLE_CODE_KEYWORD] = {ROSE, 0, 0},
    [STYLE_CODE_TYPE] = {TEAL, 0, 0},
    [STYLE_CODE_CUDA] = {GREEN, LOOK_BOLD, 0},
    [STYLE_CODE_NUMBER] = {AMBER, 0, 0},
    [STYLE_CODE_STRING] = {AMBER, 0, 0},
    [STYLE_CODE_COMMENT] = {GREY, 0, LOOK_FAINT},
    [STYLE_CODE_DIRECTIVE] = {VIOLET, 0, 0},
    [STYLE_LIVE] = {AMBER, LOOK_BOLD, 0},
    [STYLE_GOOD] = {GREEN, LOOK_BOLD, 0},
    [STYLE_WARNING] = {AMBER, LOOK_BOLD, 0},
    [STYLE_BAD] = {RED, LOOK_BOLD, 0},
    [STYLE_SERIES_1] = {BLUE, 0, 0},
    [STYLE_SERIES_2] = {AMBER, 0, LOOK_FAINT},
    [STYLE_SERIES_3] = {GREEN, 0, LOOK_BOLD},
    [STYLE_SERIES_4] = {ROSE, 0, LOOK_FAINT},
};

// Most terminals make a bold basic colour bright, and bright green and cyan are lost on white.
// Reversed, bold text is grey on grey.
static Look basic_look(Hue hue, unsigned effects) {
    if ((effects & LOOK_REVERSE) != 0) {
        return (Look){THEME_DEFAULT, LOOK_REVERSE};
    }
    if ((effects & LOOK_BOLD) != 0 && hue == BLUE) {
        return (Look){THEME_DEFAULT, effects};
    }
    return (Look){hues[hue].basic, hue == GREEN ? effects & ~(unsigned)LOOK_BOLD : effects};
}

Look theme_look(Style style, ColourDepth depth) {
    const Hue hue = styles[style].hue;
    Look look = {THEME_DEFAULT, styles[style].effects};
    if (depth == DEPTH_256) {
        look.colour = hues[hue].rich;
    } else if (depth == DEPTH_8) {
        look = basic_look(hue, look.effects);
    }
    if (look.colour == THEME_DEFAULT) {
        look.effects |= styles[style].stand_in;
    }
    return look;
}
