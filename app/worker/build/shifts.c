#include "worker/build/shifts.h"

#include <stdlib.h>

#include "base/file.h"
#include "worker/build/products.h"

Shifts shifts_read(const char *library_path) {
    char *folder = file_folder(library_path);
    char *text = products_read(folder, BUILD_SHIFTS);
    Shifts shifts = {0};
    for (char *at = text; at != NULL && *at >= '0' && *at <= '9'; at += *at == '\n' ? 1 : 0) {
        Shift *shift = LIST_PUSH(&shifts);
        shift->source = strtoul(at, &at, 10);
        shift->line = (int)strtol(at, &at, 10);
        shift->distance = (int)strtol(at, &at, 10);
    }
    free(text);
    free(folder);
    return shifts;
}

int shifts_line(const Shifts *shifts, size_t source, int line) {
    int distance = 0;
    LIST_EACH (shift, shifts) {
        distance = shift->source == source && shift->line <= line ? shift->distance : distance;
    }
    return line + distance;
}

void shifts_free(Shifts *shifts) {
    free(shifts->items);
    *shifts = (Shifts){0};
}
