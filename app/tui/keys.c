#include "tui/keys.h"

#include <stdio.h>
#include <string.h>

#include "base/mem.h"
#include "base/utf8.h"
#include "text/glyphs.h"

enum {
    MAX_PARAMETERS = 3,
    MAX_PARAMETER = 100000,
    MAX_UTF8_BYTES = 4,
    OLD_MOUSE_LENGTH = 6, // ESC [ M button x y
    OLD_MOUSE_BIAS = 32,
    MOUSE_MODIFIERS = 4 | 8 | 16,
};

// The end of a sequence: a letter, or a number and a tilde.
static const struct {
    char final;
    int number;
    Key key;
} endings[] = {
    {'A', 0, KEYS_UP},       {'B', 0, KEYS_DOWN},          {'C', 0, KEYS_RIGHT},
    {'D', 0, KEYS_LEFT},     {'H', 0, KEYS_HOME},          {'F', 0, KEYS_END},
    {'Z', 0, KEYS_BACK_TAB}, {'~', 1, KEYS_HOME},          {'~', 4, KEYS_END},
    {'~', 5, KEYS_PAGE_UP},  {'~', 6, KEYS_PAGE_DOWN},     {'~', 7, KEYS_HOME},
    {'~', 8, KEYS_END},      {'~', 200, KEYS_PASTE_START}, {'~', 201, KEYS_PASTE_END},
    {'n', 0, KEYS_STATUS},   {'w', 0, KEYS_END}, // PuTTY, when it is set to send rxvt's keys
};

static Key key_of_ending(char final, int number) {
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (endings[i].final == final && (final != '~' || endings[i].number == number)) {
            return endings[i].key;
        }
    }
    return KEYS_NONE;
}

static Input mouse_input(int button, int column, int row) {
    button &= ~MOUSE_MODIFIERS;
    const Key key = button == 0    ? KEYS_CLICK
                    : button == 64 ? KEYS_WHEEL_UP
                    : button == 65 ? KEYS_WHEEL_DOWN
                                   : KEYS_NONE;
    return (Input){key, column - 1, row - 1};
}

// ESC [ or ESC O, numbers parted by semicolons, and a final byte.
static size_t decode_sequence(const unsigned char *bytes, size_t length, Input *input) {
    int numbers[MAX_PARAMETERS] = {0};
    size_t count = 0;
    size_t at = 2;
    for (; at < length && bytes[at] >= '0' && bytes[at] <= '?'; at++) {
        if (bytes[at] == ';') {
            count++;
        } else if (bytes[at] <= '9' && count < MAX_PARAMETERS && numbers[count] < MAX_PARAMETER) {
            numbers[count] = numbers[count] * 10 + (bytes[at] - '0');
        }
    }
    if (at == length) {
        return 0;
    }
    if (bytes[2] != '<') {
        input->key = key_of_ending((char)bytes[at], numbers[0]);
    } else if (bytes[at] == 'M') {
        *input = mouse_input(numbers[0], numbers[1], numbers[2]);
    }
    return bytes[at] == KEYS_ESCAPE ? at : at + 1;
}

static size_t decode_escape(const unsigned char *bytes, size_t length, Input *input) {
    if (length < 2) {
        return 0;
    }
    if (bytes[1] == '\t') { // Shift-Tab on the Linux console
        input->key = KEYS_BACK_TAB;
        return 2;
    }
    if (bytes[1] != '[' && bytes[1] != 'O') {
        input->key = KEYS_ESCAPE;
        return 1;
    }
    if (length > 2 && bytes[1] == '[' && bytes[2] == '[') { // its function keys
        return length < 4 ? 0 : 4;
    }
    if (length > 2 && bytes[1] == '[' && bytes[2] == 'M') {
        if (length < OLD_MOUSE_LENGTH) {
            return 0;
        }
        *input = mouse_input(bytes[3] - OLD_MOUSE_BIAS, bytes[4] - OLD_MOUSE_BIAS,
                             bytes[5] - OLD_MOUSE_BIAS);
        return OLD_MOUSE_LENGTH;
    }
    return decode_sequence(bytes, length, input);
}

size_t keys_decode(const char *bytes, size_t length, bool last, Input *input) {
    *input = (Input){KEYS_NONE, 0, 0};
    if (length == 0) {
        return 0;
    }
    if (bytes[0] == KEYS_ESCAPE) {
        const size_t used = decode_escape((const unsigned char *)bytes, length, input);
        if (used > 0 || !last) {
            return used;
        }
        input->key = length == 1 ? KEYS_ESCAPE : KEYS_NONE;
        return length;
    }
    Key key = KEYS_NONE;
    const size_t used = utf8_decode(bytes, length, &key);
    if (used == 0) {
        return length < MAX_UTF8_BYTES && !last ? 0 : 1;
    }
    input->key = key == '\n' ? KEYS_ENTER : key == '\b' ? KEYS_BACKSPACE : key;
    return used;
}

bool keys_is_text(Key key) {
    return (key >= ' ' && key < KEYS_BACKSPACE) || (key >= 0xA0 && key < KEYS_UP);
}

bool keys_is_mouse(Key key) {
    return key == KEYS_CLICK || key == KEYS_WHEEL_UP || key == KEYS_WHEEL_DOWN;
}

Label keys_name(Key key) {
    static const struct {
        Key key;
        Label name;
    } names[] = {
        {KEYS_TAB, {"Tab"}},        {KEYS_ENTER, {"Enter"}},
        {KEYS_ESCAPE, {"Esc"}},     {KEYS_BACKSPACE, {"Backspace"}},
        {' ', {"Space"}},           {KEYS_UP, {"Up"}},
        {KEYS_DOWN, {"Down"}},      {KEYS_RIGHT, {"Right"}},
        {KEYS_LEFT, {"Left"}},      {KEYS_HOME, {"Home"}},
        {KEYS_END, {"End"}},        {KEYS_PAGE_UP, {"PgUp"}},
        {KEYS_PAGE_DOWN, {"PgDn"}}, {KEYS_BACK_TAB, {"Shift-Tab"}},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (names[i].key == key) {
            return names[i].name;
        }
    }
    Label label;
    snprintf(label.text, sizeof label.text, "%s%c", key < ' ' ? "Ctrl-" : "",
             (char)(key < ' ' ? key + '@' : key));
    return label;
}

Label keys_brief_name(Key key) {
    const Glyphs *set = glyphs();
    const char *const arrows[] = {set->up, set->down, set->right, set->left};
    Label label = keys_name(key);
    if (key >= KEYS_UP && key <= KEYS_LEFT && glyphs_locale_is_utf8()) {
        snprintf(label.text, sizeof label.text, "%s", arrows[key - KEYS_UP]);
    }
    return label;
}
