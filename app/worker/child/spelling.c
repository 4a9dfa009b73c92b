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

static size_t quoted_length(const char *text) {
    size_t length = 1;
    while (text[length] != '\0' && text[length] != '\n' && text[length] != text[0]) {
        length += text[length] == '\\' && text[length + 1] != '\0' ? 2 : 1;
    }
    return length + (text[length] == text[0] ? 1 : 0);
}

static size_t directive_length(const char *text) {
    size_t length = 1;
    while (text[length] != '\0' && text[length] != '\n') {
        length += text[length] == '\\' && text[length + 1] != '\0' ? 2 : 1;
    }
    return length;
}

static size_t comment_length(const char *text) {
    if (text[0] != '/' || (text[1] != '/' && text[1] != '*')) {
        return 0;
    }
    const char *end = text[1] == '/' ? text + strcspn(text, "\n") : strstr(text + 2, "*/");
    return end == NULL ? strlen(text) : (size_t)(end - text) + (text[1] == '*' ? 2 : 0);
}

// Of the word, string, comment, directive or single character at the start of the text.
static size_t token_length(const char *text) {
    const size_t length = *text == '"' || *text == '\'' ? quoted_length(text)
                          : *text == '#'                ? directive_length(text)
                          : *text == '/'                ? comment_length(text)
                                                        : word_length(text);
    return length > 0 ? length : 1;
}

static bool is_word(const char *text, const char *word) {
    return word_length(text) == strlen(word) && strncmp(text, word, strlen(word)) == 0;
}

static int nesting(const char *text) {
    return *text == '(' ? 1 : *text == ')' ? -1 : 0;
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
    for (const char *at = start_of_line(text, line); *at != '\0' && (*at != '\n' || depth > 0);
         at += token_length(at)) {
        clear = take_word(at, names) && clear;
        conditional |= *at == '?' || is_word(at, "if");
        depth += nesting(at);
    }
    if (!clear || (conditional && names->count > 1)) {
        strings_free(names);
    }
}

// Whether the word is followed by arguments and a semicolon.
static bool ends_statement(const char *word) {
    const char *at = after_arguments(word + word_length(word));
    int depth = 0;
    while (*at == '(' || (*at != '\0' && depth > 0)) {
        depth += nesting(at);
        at += token_length(at);
    }
    return at[-1] == ')' && at[strspn(at, blanks)] == ';';
}

// Where statements start, as the text is read from its top.
typedef struct {
    int depth;         // in parentheses
    bool in_condition; // of an if, a for or a while
    bool at_start;
} Reader;

static void read_token(Reader *reader, const char *at) {
    if (strchr(blanks, *at) != NULL || *at == '#' || comment_length(at) > 0) {
        return;
    }
    reader->depth += nesting(at);
    reader->at_start = reader->depth == 0 && (strchr(";{}", *at) != NULL || is_word(at, "else") ||
                                              (*at == ')' && reader->in_condition));
    if (reader->depth == 0) {
        reader->in_condition = is_word(at, "if") || is_word(at, "for") || is_word(at, "while");
    }
}

static bool redefines(const char *directive, const char *word) {
    const char *at = directive + 1 + strspn(directive + 1, " \t");
    const char *name = at + word_length(at);
    return is_word(at, "define") && is_word(name + strspn(name, " \t"), word);
}

Mention spelling_mention(const char *text, int line, const char *word) {
    const char *start = start_of_line(text, line);
    const char *end = start + strcspn(start, "\n");
    Reader reader = {.at_start = true};
    bool found = false;
    bool alone = true;
    for (const char *at = text; at < end; at += token_length(at)) {
        if (at >= start && is_word(at, word)) {
            found = true;
            alone = alone && reader.at_start && ends_statement(at);
        }
        alone = alone && !(*at == '#' && redefines(at, word));
        read_token(&reader, at);
    }
    return !found ? MENTION_NONE : alone ? MENTION_ALONE : MENTION_SOMEHOW;
}
