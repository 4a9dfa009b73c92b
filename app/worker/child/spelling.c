#include "worker/child/spelling.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_NAME = 40
};

static const char blanks[] = " \t\r\n";

static size_t word_length(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_') {
        length++;
    }
    return length;
}

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

// Passes over blanks and a template's arguments.
static const char *after_arguments(const char *at) {
    at += strspn(at, blanks);
    for (int depth = 0; *at != '\0' && (depth > 0 || *at == '<'); at++) {
        depth += *at == '<' ? 1 : *at == '>' ? -1 : 0;
    }
    return at + strspn(at, blanks);
}

// What follows the & in a call's first argument.
static char *pointer_in_call(const char *at) {
    at += *at == '(' ? strcspn(at, "&,;") : 0;
    if (*at != '&') {
        return NULL;
    }
    at += 1 + strspn(at + 1, " \t(");
    size_t length = 0;
    for (int depth = 0;
         at[length] != '\0' && (depth > 0 || strchr(",) \t\r\n", at[length]) == NULL); length++) {
        depth += at[length] == '[' ? 1 : at[length] == ']' ? -1 : 0;
    }
    return word_length(at) > 0 && length <= LONGEST_NAME ? mem_strndup(at, length) : NULL;
}

static char *declared_name(const char *at) {
    const size_t length = word_length(at);
    return length > 0 && length <= LONGEST_NAME ? mem_strndup(at, length) : NULL;
}

static const struct {
    const char *prefix;
    char *(*name_in)(const char *rest);
} allocators[] = {
    {"cudaMalloc", pointer_in_call},
    {"cudaHostAlloc", pointer_in_call},
    {"device_vector", declared_name},
    {"universal_vector", declared_name},
};

static const char *start_of_line(const char *text, int line) {
    for (; line > 1 && *text != '\0'; line--) {
        text += strcspn(text, "\n");
        text += *text == '\n' ? 1 : 0;
    }
    return text;
}

// False if the word allocates and the name does not show.
static bool take_word(const char *word, Strings *names) {
    for (size_t i = 0; i < COUNT_OF(allocators); i++) {
        if (starts_with(word, allocators[i].prefix)) {
            char *name = allocators[i].name_in(after_arguments(word + word_length(word)));
            *LIST_PUSH(names) = name;
            return name != NULL;
        }
    }
    return true;
}

void spelling_of_pointers(const char *text, int line, Strings *names) {
    bool clear = true;
    bool conditional = false;
    int depth = 0;
    const char *at = start_of_line(text, line);
    while (*at != '\0' && (*at != '\n' || depth > 0)) {
        size_t length = word_length(at);
        if (length > 0) {
            clear = take_word(at, names) && clear;
            conditional |= length == 2 && starts_with(at, "if");
        } else if (starts_with(at, "//")) {
            length = strcspn(at, "\n");
        } else if (*at == '"') {
            length = 1 + strcspn(at + 1, "\"\n");
            length += at[length] == '"' ? 1 : 0;
        } else {
            depth += *at == '(' ? 1 : *at == ')' ? -1 : 0;
            conditional |= *at == '?';
            length = 1;
        }
        at += length;
    }
    if (!clear || (conditional && names->count > 1)) {
        strings_free(names);
    }
}
