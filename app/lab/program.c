#include "lab/program.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"

enum {
    MAX_FILES = 2000
};

// Two paths may name one file, and headers may include each other through `..`.
typedef struct {
    Request *request;
    Strings seen; // real paths
} Gathering;

static bool is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static bool add_file(Gathering *gathering, const char *path, bool compiled, Error *error) {
    char *folder = file_folder(path);
    char *real_folder = realpath(folder, NULL);
    char *identity =
        mem_format("%s/%s", real_folder != NULL ? real_folder : folder, file_name(path));
    free(real_folder);
    free(folder);
    LIST_EACH (seen, &gathering->seen) {
        if (strcmp(*seen, identity) == 0) {
            free(identity);
            return true;
        }
    }
    *LIST_PUSH(&gathering->seen) = identity;
    if (gathering->seen.count > MAX_FILES) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "the program includes over %d files; leave the toolkit's folders out of -I",
                    MAX_FILES);
    }
    char *text = file_read_text(path, error);
    if (text == NULL) {
        return false;
    }
    request_add_source(gathering->request, path, text, compiled);
    free(text);
    return true;
}

// The name in `#include "name"` or `#include <name>`, or NULL if the line is something else.
static char *included_name(const char *line, bool *quoted) {
    line += strspn(line, " \t");
    if (*line != '#') {
        return NULL;
    }
    line += 1 + strspn(line + 1, " \t");
    if (strncmp(line, "include", 7) != 0) {
        return NULL;
    }
    line += 7 + strspn(line + 7, " \t");
    *quoted = *line == '"';
    return *quoted || *line == '<' ? mem_strndup(line + 1, strcspn(line + 1, "\">\n")) : NULL;
}

// Where the compiler would find the header among the learner's folders, or NULL.
static char *locate(const Request *request, const char *includer, const char *name, bool quoted) {
    Strings candidates = {0};
    if (name[0] == '/') {
        strings_add(&candidates, name);
    } else if (quoted) {
        strings_addf(&candidates, "%.*s%s", (int)(file_name(includer) - includer), includer, name);
    }
    LIST_EACH (folder, &request->include_folders) {
        strings_addf(&candidates, "%s/%s", *folder, name);
    }
    char *found = NULL;
    LIST_EACH (path, &candidates) {
        if (found == NULL && is_file(*path)) {
            found = mem_strdup(*path);
        }
    }
    strings_free(&candidates);
    return found;
}

static bool add_headers_of(Gathering *gathering, SourceFile source, Error *error) {
    bool ok = true;
    for (const char *line = source.text; ok && line != NULL; line = strchr(line, '\n')) {
        line += *line == '\n' ? 1 : 0;
        bool quoted = false;
        char *name = included_name(line, &quoted);
        char *path = name != NULL ? locate(gathering->request, source.path, name, quoted) : NULL;
        ok = path == NULL || add_file(gathering, path, false, error);
        free(path);
        free(name);
    }
    return ok;
}

// An -I among the flags for nvcc names a folder on this machine too.
static void claim_include_flags(Request *request) {
    size_t kept = 0;
    LIST_EACH (flag, &request->flags) {
        if (strncmp(*flag, "-I", 2) == 0 && (*flag)[2] != '\0') {
            strings_add(&request->include_folders, *flag + 2);
            free(*flag);
        } else {
            request->flags.items[kept++] = *flag;
        }
    }
    request->flags.count = kept;
}

bool program_request(Request *request, const Strings *paths, Error *error) {
    request->trust = TRUST_FULL; // it may change files, so it runs only once, with no trial
    claim_include_flags(request);
    if (request->folder == NULL) {
        request->folder = getcwd(NULL, 0);
    }
    Gathering gathering = {.request = request};
    bool ok = true;
    LIST_EACH (path, paths) {
        ok = ok && add_file(&gathering, *path, true, error);
    }
    for (size_t i = 0; ok && i < request->sources.count; i++) {
        ok = add_headers_of(&gathering, request->sources.items[i], error);
    }
    strings_free(&gathering.seen);
    return ok;
}

static bool same_kernel(const char *a, const char *b) {
    return a == NULL || b == NULL ? a == b : strcmp(a, b) == 0;
}

void program_override(Request *request, const char *kernel, Shape grid, Shape block) {
    Override *chosen = NULL;
    LIST_EACH (each, &request->overrides) {
        chosen = same_kernel(each->kernel, kernel) ? each : chosen;
    }
    if (chosen == NULL) {
        chosen = LIST_PUSH(&request->overrides);
        chosen->kernel = kernel != NULL ? mem_strdup(kernel) : NULL;
    }
    chosen->grid = grid;
    chosen->block = block;
    chosen->keep_threads = grid.x == 0;
}
