// The accesses of the block in a close-up, and the arrays that they reach.

#include <stdlib.h>

#include "sim/observe/finding.h"
#include "sim/observe/probe/state.h"

static const Area areas[SPACE_COUNT] = {
    [SPACE_GLOBAL] = AREA_GLOBAL,
    [SPACE_SHARED] = AREA_SHARED,
    [SPACE_CONST] = AREA_CONSTANT,
    [SPACE_LOCAL] = AREA_LOCAL,
};

static const TouchKind kinds[] = {
    [ACCESS_LOAD] = TOUCH_LOAD,
    [ACCESS_STORE] = TOUCH_STORE,
    [ACCESS_ATOMIC] = TOUCH_ATOMIC,
};

static char *name_of(const Region *region) {
    const Allocation *allocation = region->window != NULL ? &region->window->allocation : NULL;
    const char *mangled = allocation != NULL      ? allocation->name
                          : region->array != NULL ? region->array->name
                                                  : NULL;
    if (mangled != NULL) {
        const Word name = finding_plain_name(mangled);
        return mem_strndup(name.start, name.length);
    }
    const char *pointer = allocation != NULL ? allocation->origin.pointer : NULL;
    return mem_strdup(pointer != NULL ? pointer : "");
}

// Local memory grows with each call, and a window may be used again: an array keeps its largest
// size.
static int find_array(Probe *probe, const Region *region) {
    const void *owner = region->window != NULL ? (const void *)region->window : region->array;
    size_t index = 0;
    while (index < probe->owners.count && probe->owners.items[index] != owner) {
        index++;
    }
    if (index == probe->owners.count) {
        *LIST_PUSH(&probe->owners) = owner;
        *LIST_PUSH(&probe->closeup.arrays) =
            (Array){name_of(region), areas[region->space], .position = region->position};
    }
    Array *array = &probe->closeup.arrays.items[index];
    const uint64_t bytes =
        region->window != NULL ? region->window->allocation.bytes : region->bytes;
    array->bytes = bytes > array->bytes ? bytes : array->bytes;
    return (int)index;
}

// One run of an instruction may make several accesses.
static bool is_first_run(Probe *probe, const Warp *warp, const Op *op) {
    const Sheet *sheet = warp->frame->sheet;
    while (probe->first_runs.count <= sheet->number) {
        *LIST_PUSH(&probe->first_runs) = NULL;
    }
    uint64_t **runs = &probe->first_runs.items[sheet->number];
    if (*runs == NULL) {
        *runs = mem_alloc(sheet->routine->function->instructions.count, sizeof **runs);
    }
    uint64_t *first = &(*runs)[probe_instruction(warp, op)];
    *first = *first != 0 ? *first : probe->segments_run;
    return *first == probe->segments_run;
}

static uint64_t read_element(const Unsettled *source, const Array *array, unsigned lane,
                             uint64_t offset, int bytes) {
    uint64_t value = 0;
    for (int i = bytes - 1; i >= 0; i--) {
        const uint64_t at = offset + (uint64_t)i;
        value =
            value << 8 | (source->storage != NULL
                              ? source->storage[at]
                              : *local_byte(source->warp, lane, array->position + (uint32_t)at));
    }
    return value;
}

// A copy moves floats as plain bits. Few integers lie where the floats of everyday size do.
static bool look_like_floats(const Touch *touch) {
    const uint64_t exponent_bias = 127;
    const uint64_t everyday = 20;
    bool any = false;
    LIST_EACH (value, &touch->values) {
        const uint64_t exponent = *value >> 23 & 0xFF;
        if (*value != 0 && exponent - (exponent_bias - everyday) > 2 * everyday) {
            return false;
        }
        any |= *value != 0;
    }
    return any && touch->element_bytes == sizeof(float);
}

static void read_values(const Probe *probe, Touch *touch) {
    const Array *array = &probe->closeup.arrays.items[touch->array];
    EACH_LANE (lane, touch->lanes) {
        for (int at = 0; at < touch->bytes; at += touch->element_bytes) {
            *LIST_PUSH(&touch->values) =
                read_element(&probe->unsettled, array, lane, touch->offsets[lane] + (uint64_t)at,
                             touch->element_bytes);
        }
    }
    if (touch->bytes > touch->element_bytes && look_like_floats(touch)) {
        touch->form = FORM_REAL;
    }
}

void probe_settle(Probe *probe) {
    for (size_t i = 0; i < COUNT_OF(probe->unsettled.touches); i++) {
        if (probe->unsettled.touches[i] != NULL) {
            read_values(probe, probe->unsettled.touches[i]);
        }
    }
    probe->unsettled = (Unsettled){0};
}

// PTX loads an `int` as unsigned, and a `signed char` as signed.
static void choose_elements(Touch *touch, Type type) {
    const int own = (int)type_facts[type].bytes;
    const int word = touch->bytes < 4 ? touch->bytes : 4;
    touch->element_bytes = own > 0 && own <= touch->bytes ? own : word;
    touch->form = type_in(type, FLOATS)                                ? FORM_REAL
                  : type_in(type, SIGNED) || touch->element_bytes >= 4 ? FORM_SIGNED
                                                                       : FORM_UNSIGNED;
}

void probe_access(const Warp *warp, const Op *op, const Access *access, AccessKind kind,
                  Cost cost) {
    Probe *probe = warp->probe;
    const Region *region = &access->region;
    probe_settle(probe);
    if (region->space == SPACE_PARAM) {
        return;
    }
    const bool is_first =
        (int)warp->index == probe->closeup.focus.warp && is_first_run(probe, warp, op);
    Touch *own = is_first ? LIST_PUSH(&probe->closeup.touches) : NULL;
    Touch *stepped = probe_step_touch(probe, warp, op);
    if (own == NULL && stepped == NULL) {
        return;
    }

    const Site *site = probe_site(probe, warp->frame->sheet, op->line);
    Touch touch = {
        .file = (char *)site->path,
        .line = site->line,
        .kind = kinds[kind],
        .array = find_array(probe, region),
        .lanes = access->lanes,
        .bytes = (int)access->bytes,
        .sectors = region->space == SPACE_GLOBAL ? (int)cost.units : 0,
        .conflicts = region->space == SPACE_SHARED ? (int)cost.units - 1 : 0,
    };
    choose_elements(&touch, op->mode.type);
    // The region of a very large allocation is only a piece of it.
    const unsigned char *storage =
        region->window != NULL ? region->window->allocation.storage : region->storage;
    const uint64_t first =
        (storage != NULL ? (uint64_t)(region->storage - storage) : 0) + access->first;
    EACH_LANE (lane, access->lanes) {
        touch.offsets[lane] = first + (uint64_t)(int64_t)access->distances[lane];
    }
    probe->unsettled = (Unsettled){warp, storage, {own, stepped}};
    for (size_t i = 0; i < COUNT_OF(probe->unsettled.touches); i++) {
        if (probe->unsettled.touches[i] != NULL) {
            *probe->unsettled.touches[i] = touch;
        }
    }
    if (kind == ACCESS_LOAD) {
        probe_settle(probe);
    }
}

void probe_touches_free(Touches *touches) {
    LIST_EACH (touch, touches) {
        free(touch->values.items);
    }
    free(touches->items);
    *touches = (Touches){0};
}
