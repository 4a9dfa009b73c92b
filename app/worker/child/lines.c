#include "worker/child/lines.h"

#include <dlfcn.h>
#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <unwind.h>

#include "base/file.h"
#include "worker/build/shifts.h"
#include "worker/child/spelling.h"

enum {
    MAX_FRAMES = 128,
    REMEMBERED_SITES = 4093,
};

typedef struct {
    uintptr_t address;
    Place place;
} Site;

typedef struct {
    Place place;
    Strings names;
    size_t allocations;
} AllocatingLine;

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP; // libdw has none

static struct {
    int file;
    Dwarf *dwarf;
    char *path;
    const Request *request;
    Shifts shifts;
    Site sites[REMEMBERED_SITES]; // by address, so that a call in a loop is looked up once
    LIST(AllocatingLine) allocating;
} code;

void lines_open(const char *path, const Request *request) {
    code.path = mem_strdup(path);
    code.request = request;
    code.shifts = shifts_read(path);
    code.file = open(path, O_RDONLY | O_CLOEXEC);
    code.dwarf = dwarf_begin(code.file, DWARF_C_READ);
    // Do the slow parts now, not in the middle of what the program may be timing.
    Dwarf_Die unit;
    for (Dwarf_CU *each = NULL;
         dwarf_get_units(code.dwarf, each, &each, NULL, NULL, &unit, NULL) == 0;) {
        Dwarf_Lines *rows = NULL;
        size_t count = 0;
        dwarf_getsrclines(&unit, &rows, &count);
    }
    lines_here();
}

void lines_close(void) {
    dwarf_end(code.dwarf);
    close(code.file);
    free(code.path);
    LIST_EACH (line, &code.allocating) {
        strings_free(&line->names);
    }
    free(code.allocating.items);
    shifts_free(&code.shifts);
    memset(&code, 0, sizeof code);
}

static Place place_in_sources(const char *path, int line) {
    LIST_EACH (source, &code.request->sources) {
        if (path != NULL && strcmp(file_name(path), file_name(source->path)) == 0) {
            const size_t index = (size_t)(source - code.request->sources.items);
            return (Place){source->path, shifts_line(&code.shifts, index, line)};
        }
    }
    return NO_PLACE;
}

// Where an inlined function was called; no place for any other scope.
static Place place_of_call(Dwarf_Die *unit, Dwarf_Die *scope) {
    Dwarf_Attribute attribute;
    Dwarf_Word file = 0;
    Dwarf_Word line = 0;
    Dwarf_Files *files = NULL;
    if (dwarf_formudata(dwarf_attr(scope, DW_AT_call_file, &attribute), &file) != 0 ||
        dwarf_formudata(dwarf_attr(scope, DW_AT_call_line, &attribute), &line) != 0 ||
        dwarf_getsrcfiles(unit, &files, NULL) != 0) {
        return NO_PLACE;
    }
    return place_in_sources(dwarf_filesrc(files, file, NULL, NULL), (int)line);
}

static Place place_of(Dwarf_Addr address) {
    Dwarf_Die unit;
    if (dwarf_addrdie(code.dwarf, address, &unit) == NULL) {
        return NO_PLACE;
    }
    Dwarf_Line *row = dwarf_getsrc_die(&unit, address);
    int line = 0;
    dwarf_lineno(row, &line);
    Place place = place_in_sources(dwarf_linesrc(row, NULL, NULL), line);
    // A header may insist on inlining, as glibc's does for printf and memcpy.
    Dwarf_Die *scopes = NULL;
    const int depth = place.line == 0 ? dwarf_getscopes(&unit, address, &scopes) : 0;
    for (int i = 0; i < depth && place.line == 0; i++) {
        place = place_of_call(&unit, &scopes[i]);
    }
    free(scopes);
    return place;
}

static Place remembered_place(uintptr_t address) {
    Site *site = &code.sites[address % REMEMBERED_SITES];
    if (site->address != address) {
        Dl_info info;
        const struct link_map *map = NULL;
        const bool ours = dladdr1((void *)address, &info, (void **)&map, RTLD_DL_LINKMAP) != 0 &&
                          strcmp(map->l_name, code.path) == 0;
        *site = (Site){address, ours ? place_of(address - map->l_addr) : NO_PLACE};
    }
    return site->place;
}

typedef struct {
    int frames;
    Place place;
} Walk;

static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *frame, void *data) {
    Walk *walk = data;
    // A return address is just past its call, which may be on the next line.
    int interrupted = 0;
    const uintptr_t address = _Unwind_GetIPInfo(frame, &interrupted);
    walk->place = remembered_place(address - (interrupted ? 0 : 1));
    return walk->place.line == 0 && ++walk->frames < MAX_FRAMES ? _URC_NO_REASON
                                                                : _URC_END_OF_STACK;
}

Place lines_here(void) {
    Walk walk = {.place = NO_PLACE};
    pthread_mutex_lock(&lock);
    if (code.dwarf != NULL) {
        _Unwind_Backtrace(visit_frame, &walk);
    }
    pthread_mutex_unlock(&lock);
    return walk.place;
}

Place lines_of_caller(const void *address) {
    pthread_mutex_lock(&lock);
    const Place place = code.dwarf != NULL ? remembered_place((uintptr_t)address - 1) : NO_PLACE;
    pthread_mutex_unlock(&lock);
    return place;
}

static const char *text_at(Place place) {
    for (size_t i = 0; code.request != NULL && i < code.request->sources.count; i++) {
        if (code.request->sources.items[i].path == place.file) {
            return code.request->sources.items[i].text;
        }
    }
    return "";
}

Mention lines_mention(Place place, const char *word) {
    return spelling_mention(text_at(place), place.line, word);
}

static AllocatingLine *allocating_line(Place place) {
    LIST_EACH (line, &code.allocating) {
        if (line->place.line == place.line && line->place.file == place.file) {
            return line;
        }
    }
    AllocatingLine *line = LIST_PUSH(&code.allocating);
    line->place = place;
    spelling_of_pointers(text_at(place), place.line, &line->names);
    return line;
}

const char *lines_next_pointer(Place place) {
    pthread_mutex_lock(&lock);
    AllocatingLine *line = allocating_line(place);
    const size_t count = line->names.count;
    const char *name = count > 0 ? line->names.items[line->allocations++ % count] : NULL;
    pthread_mutex_unlock(&lock);
    return name;
}
