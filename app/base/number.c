#include "base/number.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Copies `text` without spaces and digit separators. A comma must stand before exactly three
// digits, so that 1,5 is never taken for 15, and a space may not part two digits.
static bool strip_separators(const char *text, char *out, size_t room) {
    static const char digits[] = "0123456789";
    size_t length = 0;
    for (const char *at = text; *at != '\0'; at++) {
        const bool after_digit = length > 0 && isdigit((unsigned char)out[length - 1]);
        if (isspace((unsigned char)*at)) {
            if (after_digit && isdigit((unsigned char)at[1])) {
                return false;
            }
        } else if (*at == ',' || *at == '_') {
            if (!after_digit || strspn(at + 1, digits) != 3) {
                return false;
            }
        } else if (length + 1 < room) {
            out[length++] = *at;
        } else {
            return false;
        }
    }
    out[length] = '\0';
    return length > 0;
}

// number = real [("^" | "<<") real]
static bool evaluate(const char *text, long double *value) {
    char *end = NULL;
    *value = strtold(text, &end);
    if (end == text) {
        return false;
    }
    const bool shift = strncmp(end, "<<", 2) == 0;
    if (shift || *end == '^') {
        const char *start = end + (shift ? 2 : 1);
        const long double exponent = strtold(start, &end);
        if (end == start) {
            return false;
        }
        *value = shift ? *value * exp2l(exponent) : powl(*value, exponent);
    }
    return *end == '\0' && !isnan(*value);
}

bool number_parse(const char *text, int64_t *value, Error *error) {
    char plain[64] = "";
    long double exact = 0;
    if (!strip_separators(text, plain, sizeof plain) || !evaluate(plain, &exact)) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "'%.60s' is not a number; write it like 1000, 1e6 or 2^20", text);
    }
    if (fabsl(exact) >= 0x1p63L) {
        return FAIL(error, STATUS_BAD_INPUT, "'%.60s' is too large; try a smaller number", text);
    }
    if (exact != truncl(exact)) {
        return FAIL(error, STATUS_BAD_INPUT, "'%.60s' has a fraction; give a whole number", text);
    }
    *value = (int64_t)exact;
    return true;
}

Label number_count(uint64_t count) {
    char digits[24];
    const int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
    Label label = {""};
    char *out = label.text;
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0) {
            *out++ = ',';
        }
        *out++ = digits[i];
    }
    return label;
}

// The decimals that show three significant digits of a value from 1 to 999.
static int decimals(double value) {
    return value >= 99.95 ? 0 : value >= 9.995 ? 1 : 2;
}

Label number_bytes(uint64_t bytes) {
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    double value = (double)bytes;
    size_t unit = 0;
    for (; value >= 1024; unit++) {
        value /= 1024;
    }
    Label label;
    snprintf(label.text, sizeof label.text, "%.*f %s", value == floor(value) ? 0 : decimals(value),
             value, units[unit]);
    return label;
}

Label number_ms(double milliseconds) {
    Label label;
    if (milliseconds >= 999.5) {
        const double seconds = milliseconds / 1000;
        snprintf(label.text, sizeof label.text, "%.*f s", decimals(seconds), seconds);
    } else {
        const int places = milliseconds >= 1      ? decimals(milliseconds)
                           : milliseconds >= 0.01 ? 3
                                                  : 4;
        snprintf(label.text, sizeof label.text, "%.*f ms", places, milliseconds);
    }
    return label;
}

Label number_span(double milliseconds) {
    const long long seconds = llround(fmin(fmax(milliseconds / 1000, 1), 1e12));
    Label label;
    if (seconds < 60) {
        snprintf(label.text, sizeof label.text, "%lld s", seconds);
    } else if (seconds < 3600) {
        snprintf(label.text, sizeof label.text, "%lld min %lld s", seconds / 60, seconds % 60);
    } else {
        snprintf(label.text, sizeof label.text, "%lld h %lld min", seconds / 3600,
                 seconds / 60 % 60);
    }
    return label;
}

Label number_rate(double per_second, const char *unit) {
    static const char *const prefixes[] = {"", "k", "M", "G", "T", "P"};
    size_t prefix = 0;
    for (; per_second >= 999.5 && prefix + 1 < COUNT_OF(prefixes); prefix++) {
        per_second /= 1000;
    }
    Label label;
    snprintf(label.text, sizeof label.text, "%.*f %s%s", decimals(per_second), per_second,
             prefixes[prefix], unit);
    return label;
}

const char *number_plural(uint64_t count) {
    return count == 1 ? "" : "s";
}
