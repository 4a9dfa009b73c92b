#include "lab/program.h"

#include <dirent.h>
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
    Strings seen;      // real paths
    Strings computing; // the folders of sources with an `#include MACRO`, each with its slash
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
                    "the program includes over %d files; install large libraries where the "
                    "compiler finds them without -I",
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

static bool is_header(const char *path) {
    static const char *const endings[] = {".h", ".hh", ".hpp", ".hxx", ".cuh", ".inc", ".inl"};
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending != NULL && i < COUNT_OF(endings); i++) {
        if (strcmp(ending, endings[i]) == 0) {
            return true;
        }
    }
    return false;
}

// What follows `#verb`, or NULL if the line is something else.
static const char *after_directive(const char *line, const char *verb) {
    line += strspn(line, " \t");
    if (*line != '#') {
        return NULL;
    }
    line += 1 + strspn(line + 1, " \t");
    if (strncmp(line, verb, strlen(verb)) != 0) {
        return NULL;
    }
    line += strlen(verb);
    return line + strspn(line, " \t");
}

static const char *next_line(const char *line) {
    const char *end = strchr(line, '\n');
    return end != NULL ? end + 1 : NULL;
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

static bool add_header(Gathering *gathering, const char *includer, const char *name, size_t length,
                       bool quoted, Error *error) {
    char *copy = mem_strndup(name, length);
    char *path = locate(gathering->request, includer, copy, quoted);
    const bool ok = path == NULL || add_file(gathering, path, false, error);
    free(path);
    free(copy);
    return ok;
}

// Takes each word of the line that has a dot in it for the name of a header that may be wanted.
static void add_mentioned(Gathering *gathering, const char *includer, const char *line) {
    static const char separators[] = " \t\"<>(),=\\\n";
    Error ignored; // it may name a file of data
    while (*line != '\0' && *line != '\n') {
        const size_t length = strcspn(line, separators);
        if (memchr(line, '.', length) != NULL) {
            add_header(gathering, includer, line, length, true, &ignored);
        }
        line += length > 0 ? length : 1;
    }
}

// Takes over `folder`, which is "" or ends with a slash.
static void add_all_headers(Gathering *gathering, char *folder) {
    struct dirent **entries = NULL;
    const int count = scandir(folder[0] != '\0' ? folder : ".", &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        char *path = mem_format("%s%s", folder, entries[i]->d_name);
        Error ignored;
        if (is_header(path) && is_file(path)) {
            add_file(gathering, path, false, &ignored);
        }
        free(path);
        free(entries[i]);
    }
    free(entries);
    free(folder);
}

// Only the preprocessor knows what `#include NAME` names. So this takes every file that a macro
// mentions, and for a name that is pasted together, every header in the folders that are searched.
static void add_computed(Gathering *gathering, const char *includer) {
    const Request *request = gathering->request;
    LIST_EACH (define, &request->defines) {
        add_mentioned(gathering, includer, *define);
    }
    for (size_t i = 0; i < request->sources.count; i++) {
        for (const char *at = request->sources.items[i].text; at != NULL; at = next_line(at)) {
            const char *definition = after_directive(at, "define");
            add_mentioned(gathering, includer, definition != NULL ? definition : "");
        }
    }
    add_all_headers(gathering, mem_strdup(includer));
    LIST_EACH (folder, &request->include_folders) {
        add_all_headers(gathering, mem_format("%s/", *folder));
    }
}

static void note_computing(Gathering *gathering, const char *path) {
    const size_t length = (size_t)(file_name(path) - path);
    LIST_EACH (other, &gathering->computing) {
        if (strlen(*other) == length && strncmp(*other, path, length) == 0) {
            return;
        }
    }
    *LIST_PUSH(&gathering->computing) = mem_strndup(path, length);
}

static bool add_headers_of(Gathering *gathering, SourceFile source, Error *error) {
    bool ok = true;
    for (const char *line = source.text; ok && line != NULL; line = next_line(line)) {
        const char *name = after_directive(line, "include");
        if (name != NULL && (*name == '"' || *name == '<')) {
            ok = add_header(gathering, source.path, name + 1, strcspn(name + 1, "\">\n"),
                            *name == '"', error);
        } else if (name != NULL) {
            add_mentioned(gathering, source.path, name);
            note_computing(gathering, source.path);
        }
    }
    return ok;
}

static bool add_headers(Gathering *gathering, Error *error) {
    const Request *request = gathering->request;
    for (size_t done = 0; done < request->sources.count;) {
        for (; done < request->sources.count; done++) {
            if (!add_headers_of(gathering, request->sources.items[done], error)) {
                return false;
            }
        }
        LIST_EACH (includer, &gathering->computing) {
            add_computed(gathering, *includer);
        }
    }
    return true;
}

// The worker's own toolkit has those headers.
static void drop_toolkit_folders(Strings *folders) {
    size_t kept = 0;
    LIST_EACH (folder, folders) {
        char *sign = mem_format("%s/crt/host_runtime.h", *folder);
        if (is_file(sign)) {
            free(*folder);
        } else {
            folders->items[kept++] = *folder;
        }
        free(sign);
    }
    folders->count = kept;
}

// The folder that a flag for nvcc has it search, or NULL. "" means that the next flag names it.
static const char *searched_folder(const char *flag) {
    static const char *const forms[] = {"-I", "--include-path", "-isystem", "--system-include"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const size_t length = strlen(forms[i]);
        if (strncmp(flag, forms[i], length) == 0) {
            return flag + length + (flag[length] == '=' ? 1 : 0);
        }
    }
    return NULL;
}

// Such a folder is on this machine too. One with a full path that stands for a system's is left to
// the worker's machine.
static void claim_include_flags(Request *request) {
    Strings kept = {0};
    for (size_t i = 0; i < request->flags.count; i++) {
        const char *flag = request->flags.items[i];
        const char *folder = searched_folder(flag);
        const bool is_split = folder != NULL && *folder == '\0' && i + 1 < request->flags.count;
        folder = is_split ? request->flags.items[i + 1] : folder;
        if (folder == NULL || *folder == '\0' ||
            (*folder == '/' && strstr(flag, "system") != NULL)) {
            strings_add(&kept, flag);
        } else {
            strings_add(&request->include_folders, folder);
            i += is_split ? 1 : 0;
        }
    }
    strings_free(&request->flags);
    request->flags = kept;
}

bool program_request(Request *request, const Strings *paths, Error *error) {
    request->trust = TRUST_FULL; // it may change files, so it runs only once, with no trial
    claim_include_flags(request);
    drop_toolkit_folders(&request->include_folders);
    if (request->folder == NULL) {
        request->folder = getcwd(NULL, 0);
    }
    Gathering gathering = {.request = request};
    bool ok = true;
    // The first source names the program, so the headers of a `*` wait until the end.
    for (int headers = 0; headers < 2; headers++) {
        LIST_EACH (path, paths) {
            ok =
                ok && (is_header(*path) != headers || add_file(&gathering, *path, !headers, error));
        }
        ok = ok && (request->sources.count > 0 ||
                    FAIL(error, STATUS_BAD_INPUT,
                         "a header is no program; name the .cu file that includes it"));
    }
    ok = ok && add_headers(&gathering, error);
    strings_free(&gathering.computing);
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
