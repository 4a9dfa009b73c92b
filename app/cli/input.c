#include "cli/input.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/number.h"
#include "base/utf8.h"

enum {
    PATIENCE_MS = 5000
};

static bool starts_word(const char *text, const char *start) {
    for (const char *hit = text; (hit = strstr(hit, start)) != NULL; hit++) {
        if (hit == text || !isalpha((unsigned char)hit[-1])) {
            return true;
        }
    }
    return false;
}

static bool seems_to_read(const Request *request) {
    static const char *const signs[] = {"scanf", "wscanf", "stdin", "STDIN", "getchar",
                                        "gets",  "cin",    "wcin",  "read(0"};
    LIST_EACH (source, &request->sources) {
        for (size_t i = 0; i < COUNT_OF(signs); i++) {
            if (starts_word(source->text, signs[i])) {
                return true;
            }
        }
    }
    return false;
}

bool input_open(const Arguments *arguments, const Request *request, Input *input, Error *error) {
    const char *path = arguments_value(arguments, OPTION_INPUT);
    const bool is_named = path != NULL && strcmp(path, "-") != 0;
    *input = (Input){.descriptor = is_named ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO,
                     .expected = path != NULL || seems_to_read(request)};
    struct stat status = {0};
    const bool is_open = input->descriptor >= 0 && fstat(input->descriptor, &status) == 0;
    if (is_named && (!is_open || S_ISDIR(status.st_mode))) {
        const int cause = is_open ? EISDIR : errno;
        close(input->descriptor);
        return FAIL(error, STATUS_BAD_INPUT, "cannot read %s: %s", path, strerror(cause));
    }
    input->is_keyboard = isatty(input->descriptor);
    input->may_give_up = path == NULL && !input->is_keyboard;
    const bool can_ask =
        path != NULL || (input->expected && !arguments_have(arguments, OPTION_JSON));
    if (!is_open || (input->is_keyboard && !can_ask)) {
        input->descriptor = -1;
    }
    return true;
}

static void end(Input *input) {
    if (input->descriptor > STDIN_FILENO) {
        close(input->descriptor);
    }
    input->descriptor = -1;
}

void input_close(Input *input, Request *request, Strings *notes) {
    if (notes != NULL && input->gave_up && input->expected) {
        strings_addf(notes,
                     "Standard input was silent for %d s, so the program was told that it had "
                     "ended. With --input - the tutor waits for it.",
                     PATIENCE_MS / 1000);
    }
    free(request->input);
    request->input = buffer_take(&input->passed);
    end(input);
}

// A job in the background would be stopped for reading the keyboard.
int input_descriptor(const Input *input, Lab *lab) {
    const pid_t owner = input->is_keyboard ? tcgetpgrp(input->descriptor) : -1;
    return lab_relay(lab)->hungry && (owner < 0 || owner == getpgrp()) ? input->descriptor : -1;
}

void input_pass(Input *input, Lab *lab) {
    char chunk[1 << 16];
    const ssize_t got = read(input->descriptor, chunk, sizeof chunk);
    if (got < 0 && (errno == EINTR || errno == EAGAIN)) {
        return;
    }
    const size_t length = got > 0 ? (size_t)got : 0;
    lab_feed(lab, chunk, length);
    buffer_append(&input->passed, chunk, input->passed.length < FILE_TEXT_LIMIT ? length : 0);
    input->may_give_up = false;
    if (length == 0) {
        end(input);
    }
}

void input_tend(Input *input, Lab *lab, double quiet_ms) {
    if (input->may_give_up && lab_relay(lab)->hungry && quiet_ms > PATIENCE_MS) {
        lab_feed(lab, "", 0);
        input->gave_up = true;
        end(input);
    }
}

static bool check_is_text(const char *path, const Buffer *input, Error *error) {
    for (size_t at = 0; at < input->length;) {
        uint32_t character = 0;
        const size_t size = utf8_decode(input->data + at, input->length - at, &character);
        if (size == 0 || character == 0) {
            return FAIL(error, STATUS_BAD_INPUT,
                        "%s is not UTF-8 text (byte %zu); use `cudatutor run`, or have the program "
                        "open the file",
                        path, at + 1);
        }
        at += size;
    }
    return true;
}

bool input_read(const Arguments *arguments, Request *request, Error *error) {
    const char *path = arguments_value(arguments, OPTION_INPUT);
    if (path == NULL) {
        return true;
    }
    if (strcmp(path, "-") == 0) {
        return FAIL(
            error, STATUS_BAD_INPUT,
            "the tutor needs the keyboard itself; give --input a file, or use `cudatutor run`");
    }
    Buffer input = {0};
    if (!file_read(path, FILE_TEXT_LIMIT, &input, error) || !check_is_text(path, &input, error)) {
        buffer_free(&input);
        return false;
    }
    request->input = input.data;
    return true;
}
