#include "worker/build/outside.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "worker/build/keep.h"
#include "worker/build/products.h"

static char *row_for(const char *path) {
    struct stat status = {0};
    (void)stat(path, &status);
    return mem_format("%lld:%lld.%ld %s\n", (long long)status.st_size,
                      (long long)status.st_mtim.tv_sec, status.st_mtim.tv_nsec, path);
}

// Reads a word of a make rule, and gives where it ends.
static const char *read_word(const char *at, Buffer *word) {
    for (; *at != '\0' && *at != ' ' && *at != '\n'; at++) {
        at += (at[0] == '\\' && (at[1] == ' ' || at[1] == '#')) || (at[0] == '$' && at[1] == '$');
        buffer_append(word, at, 1);
    }
    return at;
}

static bool is_under(const char *path, const char *folder) {
    return strncmp(path, folder, strlen(folder)) == 0 && path[strlen(folder)] == '/';
}

bool outside_keep(const Toolkit *toolkit, const Scratch *scratch, const char *folder,
                  Error *error) {
    char *rules = products_read(scratch->path, NVCC_DEPENDENCIES);
    char *own = mem_format("%s/bin", toolkit->root); // nvcc finds its headers from there
    Buffer rows = {0};
    for (const char *at = rules != NULL ? rules : ""; *at != '\0'; at += strspn(at, " \n")) {
        Buffer word = {0};
        at = read_word(at, &word);
        const char *path = buffer_text(&word);
        if (path[0] == '/' && !is_under(path, scratch->path) && !is_under(path, own)) {
            char *row = row_for(path);
            buffer_add(&rows, strstr(buffer_text(&rows), row) == NULL ? row : "");
            free(row);
        }
        buffer_free(&word);
    }
    const bool kept = keep_text(folder, BUILD_OUTSIDE, buffer_text(&rows), error);
    buffer_free(&rows);
    free(own);
    free(rules);
    return kept;
}

bool outside_is_unchanged(const char *folder) {
    char *rows = products_read(folder, BUILD_OUTSIDE);
    bool same = true;
    for (const char *at = rows != NULL ? rows : ""; same && *at != '\0';) {
        const char *start = at + strcspn(at, "/");
        char *path = mem_strndup(start, strcspn(start, "\n"));
        char *row = row_for(path);
        same = strncmp(at, row, strlen(row)) == 0;
        at += same ? strlen(row) : 0;
        free(row);
        free(path);
    }
    free(rows);
    return same;
}
