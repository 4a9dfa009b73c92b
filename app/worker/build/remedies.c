#include "worker/build/remedies.h"

#include <stdlib.h>
#include <string.h>

#include "worker/build/keep.h"
#include "worker/build/products.h"

static const struct {
    const char *flag, *reason;
    const char *signs[4];
} remedies[] = {
    {"-rdc=true",
     "its device code uses that of another file, or launches a kernel",
     {"Unresolved extern function", "Cannot take address of function",
      "requires separate compilation", "is treated as a static definition"}},
    {"--extended-lambda",
     "it has a lambda marked __device__",
     {"annotation on lambda requires --extended-lambda"}},
    {"--expt-relaxed-constexpr",
     "its device code calls a constexpr host function",
     {"'--expt-relaxed-constexpr' can be used"}},
    {"-static-global-template-stub=false",
     "it launches a kernel template that another file defines",
     {"-static-global-template-stub=true"}},
};

// The user's own choice stands, also if it is the opposite.
static bool is_decided(const Request *request, const char *flag) {
    LIST_EACH (own, &request->flags) {
        if (strncmp(*own, flag, strcspn(flag, "=")) == 0) {
            return true;
        }
    }
    return false;
}

bool remedies_find(const Request *request, const char *log, Strings *added) {
    const size_t before = added->count;
    // A built-in lesson may fail on purpose, to teach the flag.
    for (size_t i = 0; !request->is_lesson && !request->stateless && i < COUNT_OF(remedies); i++) {
        bool seen = false;
        for (size_t j = 0; j < COUNT_OF(remedies[i].signs) && remedies[i].signs[j] != NULL; j++) {
            seen = seen || strstr(log, remedies[i].signs[j]) != NULL;
        }
        if (seen && !is_decided(request, remedies[i].flag)) {
            strings_add(added, remedies[i].flag);
        }
    }
    return added->count > before;
}

void remedies_apply(const Request *request, const Strings *added, Request *amended) {
    request_copy(request, amended);
    LIST_EACH (flag, added) {
        strings_add(&amended->flags, *flag);
    }
}

bool remedies_keep(const Strings *added, const char *folder, Error *error) {
    Buffer text = {0};
    LIST_EACH (flag, added) {
        buffer_addf(&text, "%s\n", *flag);
    }
    const bool kept = added->count == 0 || keep_text(folder, BUILD_FLAGS, text.data, error);
    buffer_free(&text);
    return kept;
}

void remedies_recall(const char *folder, Strings *added) {
    char *text = products_read(folder, BUILD_FLAGS);
    for (char *rest = text; rest != NULL;) {
        const char *flag = strsep(&rest, "\n");
        if (remedies_reason(flag) != NULL) {
            strings_add(added, flag);
        }
    }
    free(text);
}

const char *remedies_reason(const char *flag) {
    for (size_t i = 0; i < COUNT_OF(remedies); i++) {
        if (strcmp(flag, remedies[i].flag) == 0) {
            return remedies[i].reason;
        }
    }
    return NULL;
}
