#include "worker/build/scratch.h"

#include <errno.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "worker/build/products.h"

#define LINK_NAME "cudatutor-folder-%zu"

char *scratch_temporary_folder(Error *error) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-";
    const char *wish = getenv("TMPDIR");
    char *root = wish != NULL ? realpath(wish, NULL) : NULL;
    const bool usable = root != NULL && root[strspn(root, plain)] == '\0';
    char *path = mem_format("%s/cudatutor-XXXXXX", usable ? root : "/tmp");
    free(root);
    if (mkdtemp(path) == NULL) {
        error_format(error, STATUS_ENVIRONMENT,
                     "cannot make the folder %s: %s. Set TMPDIR to a folder that you can write to.",
                     path, strerror(errno));
        free(path);
        return NULL;
    }
    return path;
}

// Where the copy of `path` goes. Dots are resolved here, so that none leads out of the tree.
static char *mirror_of(const Scratch *scratch, const Request *request, const char *path) {
    const bool relative = path[0] != '/' && request->folder != NULL;
    char *whole = mem_format("%s/%s", relative ? request->folder : "", path);
    Buffer mirror = {0};
    buffer_addf(&mirror, "%s/tree", scratch->path);
    const size_t root = mirror.length;
    for (char *rest = whole; rest != NULL;) {
        const char *part = strsep(&rest, "/");
        if (strcmp(part, "..") == 0 && mirror.length > root) {
            mirror.length = (size_t)(strrchr(mirror.data, '/') - mirror.data);
            mirror.data[mirror.length] = '\0';
        } else if (part[0] != '\0' && strcmp(part, ".") != 0 && strcmp(part, "..") != 0) {
            buffer_addf(&mirror, "/%s", part);
        }
    }
    free(whole);
    return buffer_take(&mirror);
}

// Links the next plain name to the copy of a folder, which is given with its slash or as "".
static bool link_folder(Scratch *scratch, const Request *request, const char *folder,
                        Error *error) {
    char *target = mirror_of(scratch, request, folder);
    char *link = mem_format("%s/" LINK_NAME, scratch->path, scratch->aliases.count);
    strings_addf(&scratch->arguments,
                 "-Xcompiler=-fmacro-prefix-map=" LINK_NAME "/=", scratch->aliases.count);
    strings_add(&scratch->aliases, folder);
    const bool made =
        file_make_folder(target, error) &&
        (symlink(target, link) == 0 ||
         FAIL(error, STATUS_ENVIRONMENT, "cannot make %s: %s", link, strerror(errno)));
    free(link);
    free(target);
    return made;
}

// Appends the text in double quotes, as both C and a response file read them.
static void add_quoted(Buffer *out, const char *text) {
    buffer_add(out, "\"");
    for (; *text != '\0'; text++) {
        buffer_add(out, *text == '"' || *text == '\\' ? "\\" : "");
        buffer_append(out, *text == '\n' ? " " : text, 1);
    }
    buffer_add(out, "\"");
}

static const char *language_of(const char *path) {
    static const char *const endings[] = {".c", ".cc", ".cpp", ".cxx"};
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending != NULL && i < COUNT_OF(endings); i++) {
        if (strcmp(ending, endings[i]) == 0) {
            return endings[i];
        }
    }
    return ".cu";
}

bool scratch_is_cuda(const char *path) {
    return strcmp(language_of(path), ".cu") == 0;
}

// Nothing here needs to outlast a power cut, so these files are not synced as file_write's are.
static bool put_file(const char *path, const char *text, Error *error) {
    char *folder = file_folder(path);
    const bool ready = file_make_folder(folder, error);
    free(folder);
    FILE *file = ready ? fopen(path, "we") : NULL;
    bool written = file != NULL && fputs(text, file) >= 0;
    written = file != NULL && fclose(file) == 0 && written;
    return written ||
           (ready && FAIL(error, STATUS_ENVIRONMENT, "cannot write %s: %s", path, strerror(errno)));
}

static bool add_unit(Scratch *scratch, const Request *request, size_t index, Error *error) {
    const SourceFile *source = &request->sources.items[index];
    char *folder = mem_strndup(source->path, (size_t)(file_name(source->path) - source->path));
    char *name = mem_format(LINK_NAME "/unit%zu%s", scratch->aliases.count, index,
                            language_of(source->path));
    char *path = mem_format("%s/%s", scratch->path, name);
    Buffer text = {0};
    buffer_add(&text, "#line 1 ");
    add_quoted(&text, source->path);
    buffer_addf(&text, "\n%s\n", source->text);
    const bool added =
        link_folder(scratch, request, folder, error) && put_file(path, text.data, error);
    *LIST_PUSH(&scratch->arguments) = name;
    buffer_free(&text);
    free(path);
    free(folder);
    return added;
}

static bool add_definitions(Scratch *scratch, const Request *request, Error *error) {
    if (request->defines.count == 0) {
        return true;
    }
    Buffer text = {0};
    LIST_EACH (define, &request->defines) {
        buffer_add(&text, "-D");
        add_quoted(&text, *define);
        buffer_add(&text, "\n");
    }
    char *path = mem_format("%s/definitions", scratch->path);
    const bool added = put_file(path, buffer_text(&text), error);
    strings_add(&scratch->arguments, "-Xcompiler=@definitions");
    free(path);
    buffer_free(&text);
    return added;
}

static bool add_empty_runtime(const Scratch *scratch, Error *error) {
    char *path = mem_format("%s/libcudart.a", scratch->path);
    const bool added = put_file(path, "!<arch>\n", error);
    free(path);
    return added;
}

bool scratch_make(Scratch *scratch, const Request *request, Error *error) {
    *scratch = (Scratch){.path = scratch_temporary_folder(error)};
    bool ok = scratch->path != NULL && add_definitions(scratch, request, error) &&
              add_empty_runtime(scratch, error);
    for (size_t i = 0; ok && i < request->sources.count; i++) {
        const SourceFile *source = &request->sources.items[i];
        strings_add(&scratch->names, file_name(source->path));
        char *copy = mirror_of(scratch, request, source->path);
        ok = put_file(copy, source->text, error) &&
             (!source->compiled || add_unit(scratch, request, i, error));
        free(copy);
    }
    for (size_t i = 0; ok && i < request->include_folders.count; i++) {
        char *folder = mem_format("%s/", request->include_folders.items[i]);
        strings_addf(&scratch->arguments, "-I" LINK_NAME, scratch->aliases.count);
        ok = link_folder(scratch, request, folder, error);
        free(folder);
    }
    return ok;
}

void scratch_remove(Scratch *scratch) {
    if (scratch->path != NULL) {
        file_remove_tree(scratch->path);
    }
    free(scratch->path);
    strings_free(&scratch->arguments);
    strings_free(&scratch->aliases);
    strings_free(&scratch->names);
}

// Takes over `text` and `from`.
static char *replace_all(char *text, char *from, const char *to) {
    Buffer result = {0};
    buffer_add_replacing(&result, text, from, to);
    free(text);
    free(from);
    return buffer_take(&result);
}

char *scratch_restore_paths(const Scratch *scratch, const char *text) {
    char *restored = replace_all(mem_strdup(text), mem_format("%s/", scratch->path), "");
    for (size_t i = 0; i < scratch->names.count; i++) {
        char *name = mem_format("/%s", scratch->names.items[i]);
        restored = replace_all(restored, mem_format("/unit%zu%s", i, language_of(name)), name);
        free(name);
    }
    for (size_t i = 0; i < scratch->aliases.count; i++) {
        restored = replace_all(restored, mem_format(LINK_NAME "/", i), scratch->aliases.items[i]);
    }
    return restored;
}

char *scratch_intermediate(const Scratch *scratch, size_t source, const char *ending) {
    char *pattern = mem_format("%s/unit%zu.*%s", scratch->path, source, ending);
    glob_t found = {0};
    char *text = glob(pattern, 0, NULL, &found) == 0
                     ? products_read(scratch->path, file_name(found.gl_pathv[0]))
                     : NULL;
    globfree(&found);
    free(pattern);
    return text;
}
