#include "cli/echo.h"

#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/utf8.h"
#include "cli/output.h"
#include "text/character.h"

enum {
    LONGEST_CHARACTER = 4,
    STATUS_GAP = 2,
    LEAST_STATUS = 16, // columns
};

#define ERASE_TO_END "\033[K"

bool echo_has_one_stream(void) {
    struct stat output;
    struct stat errors;
    return fstat(STDOUT_FILENO, &output) == 0 && fstat(STDERR_FILENO, &errors) == 0 &&
           output.st_dev == errors.st_dev && output.st_ino == errors.st_ino;
}

static bool is_unfinished(const char *bytes, size_t available) {
    uint32_t character = 0;
    bool unfinished = available < LONGEST_CHARACTER && (unsigned char)bytes[0] >= 0xC0;
    for (size_t i = 1; unfinished && i < available; i++) {
        unfinished = ((unsigned char)bytes[i] & 0xC0) == 0x80;
    }
    return unfinished && utf8_decode(bytes, available, &character) == 0;
}

// A carriage return passes, since programs draw their own progress with it. Gives the bytes used.
static size_t make_safe(Echo *echo, const Buffer *bytes, bool is_last, Buffer *safe) {
    size_t at = 0;
    while (at < bytes->length &&
           (is_last || !is_unfinished(bytes->data + at, bytes->length - at))) {
        if (bytes->data[at] == '\n' || bytes->data[at] == '\r') {
            buffer_append(safe, bytes->data + at++, 1);
            echo->column = 0;
        } else {
            Shown shown;
            at += character_show(bytes->data + at, bytes->length - at, echo->column, &shown);
            buffer_append(safe, shown.bytes, shown.length);
            echo->column = (echo->column + shown.width) % (1 << 30);
        }
    }
    return at;
}

bool echo_bytes(Echo *echo, Buffer *bytes, FILE *stream, bool is_last) {
    if (bytes->length == 0) {
        return true;
    }
    if (stream == stderr || echo_has_one_stream()) {
        echo->last_error = bytes->data[bytes->length - 1];
    }
    echo_status(echo, "");
    size_t used = bytes->length;
    if (isatty(fileno(stream))) {
        Buffer safe = {0};
        used = make_safe(echo, bytes, is_last, &safe);
        fwrite(buffer_text(&safe), 1, safe.length, stream);
        buffer_free(&safe);
        echo->on_terminal = true;
    } else {
        fwrite(bytes->data, 1, used, stream);
    }
    buffer_drop(bytes, used);
    return fflush(stream) == 0 && !ferror(stream);
}

// The columns to the right of the cursor that can be used without wrapping.
static int room_for_status(const Echo *echo) {
    struct winsize size = {0};
    if (!output_is_capable(stderr) || tcgetpgrp(STDERR_FILENO) != getpgrp() ||
        ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0) {
        return 0;
    }
    const int width = size.ws_col > 0 ? size.ws_col : OUTPUT_USUAL_WIDTH;
    return echo->column > 0 && echo->column % width == 0 ? 0 : width - 1 - echo->column % width;
}

void echo_status(Echo *echo, const char *words) {
    const int room = words[0] != '\0' ? room_for_status(echo) : 0;
    if (room < LEAST_STATUS) {
        fputs(echo->shows_status ? ERASE_TO_END : "", stderr);
        echo->shows_status = false;
        return;
    }
    Line line = {0};
    line_pad(&line, echo->column > 0 ? STATUS_GAP : 0);
    line_add(&line, STYLE_PLAIN, words);
    line_clip(&line, room);
    char *plain = line_plain(&line);
    fprintf(stderr, "%s" ERASE_TO_END "\033[%dD", plain, line.width);
    echo->shows_status = true;
    free(plain);
    line_free(&line);
}

void echo_part(const Echo *echo, Text *text) {
    const bool on_terminal = isatty(STDERR_FILENO);
    if (on_terminal ? echo->column > 0 : echo->last_error != '\0' && echo->last_error != '\n') {
        text_line(text);
    }
    if (on_terminal ? echo->on_terminal : echo->last_error != '\0') {
        text_line(text);
    }
}
