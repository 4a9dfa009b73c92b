#include "sim/ptx/source.h"

#include <stdlib.h>

void function_free(Function *function) {
    free(function->name);
    free(function->parameters.items);
    free(function->results.items);
    free(function->registers.items);
    free(function->instructions.items);
    free(function->operands.items);
}

void source_free(Source *source) {
    LIST_EACH (variable, &source->variables) {
        free(variable->name);
        buffer_free(&variable->initial);
        free(variable->relocations.items);
    }
    LIST_EACH (function, &source->functions) {
        function_free(function);
    }
    LIST_EACH (path, &source->paths) {
        free(path->path);
    }
    free(source->variables.items);
    free(source->functions.items);
    free(source->locations.items);
    free(source->paths.items);
    free(source->sites.items);
    free(source->products.items);
    strings_free(&source->expansions);
    free(source->text);
    *source = (Source){0};
}

static bool is_system_header(const char *path) {
    // nvcc names its own headers from the folder that it stands in.
    static const char *const marks[] = {"/bin/../", "-linux/include/", "/include/c++/",
                                        "/usr/include/", "/usr/local/cuda"};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (strstr(path, marks[i]) != NULL) {
            return true;
        }
    }
    return false;
}

static uint32_t number_site(Source *source, Site site) {
    for (size_t i = source->sites.count - 1; i > 0; i--) {
        if (source->sites.items[i].path == site.path && source->sites.items[i].line == site.line) {
            return (uint32_t)i;
        }
    }
    *LIST_PUSH(&source->sites) = site;
    return (uint32_t)source->sites.count - 1;
}

// A -G build does not say where a header's code was inlined. The line before it is its caller's.
static void inherit_sites(Source *source, const Function *function) {
    uint32_t latest = 0;
    LIST_EACH (instruction, &function->instructions) {
        Location *location = &source->locations.items[instruction->location];
        if (location->site == 0 && instruction->location != 0) {
            location->site = latest;
        }
        latest = location->site;
    }
}

void source_number_sites(Source *source) {
    *LIST_PUSH(&source->sites) = (Site){.path = ""};
    Location *locations = source->locations.items;
    LIST_EACH (file, &source->paths) {
        const size_t count = is_system_header(file->path) ? 0 : source->locations.count;
        for (size_t i = 1; i < count; i++) {
            if (locations[i].file == file->number) {
                locations[i].site = number_site(source, (Site){file->path, (int)locations[i].line});
            }
        }
    }
    // A caller's location stands before those that were inlined there.
    LIST_EACH (location, &source->locations) {
        if (location->site == 0) {
            location->site = locations[location->inlined_at].site;
        }
    }
    for (size_t i = 0; source->debug && i < source->functions.count; i++) {
        inherit_sites(source, &source->functions.items[i]);
    }
}

bool source_place(const Source *source, uint32_t location, const char **path, int *line) {
    const uint32_t site = source->locations.items[location].site;
    if (site != 0) {
        *path = source->sites.items[site].path;
        *line = source->sites.items[site].line;
    }
    return site != 0;
}

bool source_same_place(const Source *source, uint32_t a, uint32_t b) {
    if (a == 0 || b == 0) {
        return false;
    }
    const Location *x = &source->locations.items[a];
    const Location *y = &source->locations.items[b];
    while (x->file == y->file && x->line == y->line && x->column == y->column) {
        if (x->inlined_at == y->inlined_at) {
            return true;
        }
        x = &source->locations.items[x->inlined_at];
        y = &source->locations.items[y->inlined_at];
    }
    return false;
}

uint64_t operand_number(Operand number, Type type) {
    if (type == TYPE_F32 && number.kind == OPERAND_DOUBLE) {
        return f32_bits((float)f64_from_bits(number.bits));
    }
    if (type == TYPE_F64 && number.kind == OPERAND_SINGLE) {
        return f64_bits(f32_from_bits(number.bits));
    }
    return number.bits;
}
