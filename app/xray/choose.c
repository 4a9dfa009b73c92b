// A view and its choices, read from words such as "lanes:line=20,warp=1".
#include <limits.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "xray/measure.h"
#include "xray/xray.h"

static const struct {
    const char *name;
    int least, most;
    size_t offset;
} numbers[] = {
    {"line", 1, INT_MAX, offsetof(Lens, line)},
    {"launch", 1, REPORT_MAX_LAUNCHES, offsetof(Lens, launch)},
    {"warp", 0, GPU_MAX_BLOCK_THREADS / WARP_SIZE - 1, offsetof(Lens, warp)},
    {"access", 1, INT_MAX, offsetof(Lens, access)},
    {"step", 1, INT_MAX, offsetof(Lens, step)},
};

// `stride` is the distance in bytes from one name to the next.
static bool find_name(const char *name, const char *const *first, size_t stride, int count,
                      const char *noun, int *found, Error *error) {
    Buffer names = {0};
    *found = -1;
    for (int i = 0; i < count; i++) {
        const char *known = *(const char *const *)((const char *)first + (size_t)i * stride);
        buffer_addf(&names, "%s%s", i > 0 ? ", " : "", known);
        *found = strcasecmp(name, known) == 0 ? i : *found;
    }
    if (*found < 0) {
        error_format(error, STATUS_BAD_INPUT, "there is no %s '%.200s'; choose from: %s", noun,
                     name, buffer_text(&names));
    }
    buffer_free(&names);
    return *found >= 0;
}

static bool read_number(const char *name, const char *text, int64_t least, int64_t most,
                        int64_t *value, Error *error) {
    return (number_parse(text, value, error) && *value >= least && *value <= most) ||
           FAIL(error, STATUS_BAD_INPUT, "%s takes a whole number from %d to %s, not '%.200s'",
                name, (int)least, number_count((uint64_t)most).text, text);
}

static bool choose_one(Lens *lens, const char *name, const char *text, Error *error) {
    int64_t value = 0;
    lens->aimed |= strcmp(name, "block") == 0 || strcmp(name, "warp") == 0;
    if (strcmp(name, "measure") == 0) {
        const bool found = find_name(text, &line_measures[0].name, sizeof *line_measures,
                                     MEASURE_COUNT, "measure", &lens->measure, error);
        lens->measure++;
        return found;
    }
    if (strcmp(name, "block") == 0) {
        const bool read = read_number(name, text, 0, INT64_MAX, &value, error);
        lens->block = (uint64_t)value;
        return read;
    }
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (strcmp(name, numbers[i].name) == 0) {
            const bool read =
                read_number(name, text, numbers[i].least, numbers[i].most, &value, error);
            *(int *)((char *)lens + numbers[i].offset) = (int)value;
            return read;
        }
    }
    return FAIL(error, STATUS_BAD_INPUT,
                "a view has no choice '%.200s'; choose from: measure, line, launch, block, warp, "
                "access, step",
                name);
}

bool xray_choose(Xray *xray, const char *words, Error *error) {
    char *copy = mem_strdup(words);
    char *rest = copy;
    Lens lens = {0};
    int view = 0;
    bool ok = find_name(strsep(&rest, ":"), &xray_views[0].name, sizeof *xray_views,
                        XRAY_VIEW_COUNT, "view", &view, error);
    while (ok && rest != NULL) {
        char *value = strsep(&rest, ",");
        const char *name = strsep(&value, "=");
        ok = choose_one(&lens, name, value != NULL ? value : "", error);
    }
    if (ok) {
        free(xray->lens.file);
        xray->lens = lens;
        xray->lens.view = (XrayView)view;
    }
    free(copy);
    return ok;
}
