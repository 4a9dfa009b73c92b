#include "worker/build/keys.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"

void key_add(Buffer *recipe, const char *word) {
    word = word != NULL ? word : "";
    buffer_append(recipe, word, strlen(word) + 1);
}

static void add_words(Buffer *recipe, const Strings *words) {
    buffer_addf(recipe, "%zu:", words->count);
    LIST_EACH (word, words) {
        key_add(recipe, *word);
    }
}

char *key_finish(Buffer *recipe) {
    const char *bytes = buffer_text(recipe);
    char *key = mem_format("%016" PRIx64 "%016" PRIx64, hash_bytes(bytes, recipe->length, 1),
                           hash_bytes(bytes, recipe->length, UINT64_MAX / 3));
    buffer_free(recipe);
    return key;
}

static void add_compiler(Buffer *recipe, const Toolkit *toolkit) {
    static const char *const search_paths[] = {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"};
    key_add(recipe, toolkit->version);
    key_add(recipe, toolkit->host_compiler);
    key_add(recipe, getenv("NVCC_PREPEND_FLAGS"));
    key_add(recipe, getenv("NVCC_APPEND_FLAGS"));
    key_add(recipe, getenv("NVCC_CCBIN"));
    for (size_t i = 0; i < COUNT_OF(search_paths); i++) {
        const char *folders = getenv(search_paths[i]);
        if (folders != NULL) {
            buffer_addf(recipe, "%s=%s\n", search_paths[i], folders);
        }
    }
}

char *key_of_build(const Order *order) {
    const Request *request = order->request;
    Buffer recipe = {0};
    Strings options = {0};
    nvcc_options(order, &options);
    buffer_addf(&recipe, "CUDA %d", order->toolkit->major);
    // The tutor's own lessons do the same whichever release and host compiler built them.
    if (!request->stateless) {
        add_compiler(&recipe, order->toolkit);
    }
    add_words(&recipe, &options);
    add_words(&recipe, &request->include_folders);
    add_words(&recipe, &request->defines);
    LIST_EACH (source, &request->sources) {
        key_add(&recipe, source->compiled ? "unit" : "header");
        key_add(&recipe, source->path);
        key_add(&recipe, source->text);
    }
    strings_free(&options);
    return key_finish(&recipe);
}
