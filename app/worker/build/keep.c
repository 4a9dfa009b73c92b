#include "worker/build/keep.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "worker/build/compile.h"

bool keep_text(const char *folder, const char *name, const char *text, Error *error) {
    char *path = mem_format("%s/%s", folder, name);
    const bool kept = file_write(path, text, strlen(text), error);
    free(path);
    return kept;
}

bool keep_copy(const char *folder, const char *name, const char *original, Error *error) {
    char *path = mem_format("%s/%s", folder, name);
    Buffer bytes = {0};
    const bool kept =
        link(original, path) == 0 || (file_read(original, SIZE_MAX, &bytes, error) &&
                                      file_write(path, buffer_text(&bytes), bytes.length, error));
    buffer_free(&bytes);
    free(path);
    return kept;
}

static bool keep_restored(const Keeper *keeper, const char *name, const char *text, Error *error) {
    char *restored = scratch_restore_paths(keeper->scratch, text);
    for (size_t i = 0; keeper->renames != NULL && i < keeper->renames->count; i += 2) {
        Buffer renamed = {0};
        buffer_add_replacing(&renamed, restored, keeper->renames->items[i],
                             keeper->renames->items[i + 1]);
        free(restored);
        restored = buffer_take(&renamed);
    }
    const bool kept = keep_text(keeper->folder, name, restored, error);
    free(restored);
    return kept;
}

bool keep_log(const Keeper *keeper, const char *log, Error *error) {
    return keep_restored(keeper, BUILD_LOG, log, error);
}

bool keep_ptx(const Keeper *keeper, Error *error) {
    const size_t units = keeper->request->sources.count;
    const bool linked = nvcc_is_relocatable(keeper->request);
    Buffer module = {0};
    bool ok = true;
    for (size_t unit = 0, kept = 0; ok && unit < units; unit++) {
        char *text = scratch_intermediate(keeper->scratch, unit, "ptx");
        buffer_add(&module, text != NULL ? text : "");
        free(text);
        if (module.length > 0 && (!linked || unit == units - 1)) {
            char *name = mem_format("%zu.ptx", kept++);
            ok = keep_restored(keeper, name, buffer_text(&module), error);
            buffer_drop(&module, module.length);
            free(name);
        }
    }
    buffer_free(&module);
    return ok;
}
