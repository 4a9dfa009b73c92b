// The schemas of xray.h.

#include "report/xray.h"
#include "report/types.h"

static const char *const touch_kind_names[TOUCH_KIND_COUNT] = {"load", "store", "atomic"};
static const char *const area_names[AREA_COUNT] = {"global", "shared", "constant", "local"};
static const char *const form_names[FORM_COUNT] = {"signed", "unsigned", "real"};

static const Field line_counters_fields[] = {
    FIELD(LineCounters, file, &type_string),
    FIELD(LineCounters, line, &type_int),
    FIELD(LineCounters, counters, &type_sparse_counters),
};
const Type type_line_counters = STRUCT_TYPE(LineCounters, line_counters_fields);

static const Field focus_fields[] = {
    FIELD(Focus, launch, &type_int),
    FIELD(Focus, block, &type_shape),
    FIELD(Focus, warp, &type_int),
    FIELD(Focus, steps, &type_bool),
};
const Type type_focus = STRUCT_TYPE(Focus, focus_fields);

static const Field array_fields[] = {
    FIELD(Array, name, &type_string),
    FIELD(Array, area, ENUM_OF(area_names, AREA_COUNT)),
    FIELD(Array, bytes, &type_int64),
    FIELD(Array, position, &type_uint32),
};
static const Type type_array = STRUCT_TYPE(Array, array_fields);

static const Field touch_fields[] = {
    FIELD(Touch, file, &type_string),
    FIELD(Touch, line, &type_int),
    FIELD(Touch, kind, ENUM_OF(touch_kind_names, TOUCH_KIND_COUNT)),
    FIELD(Touch, array, &type_int),
    FIELD(Touch, lanes, &type_uint32),
    FIELD(Touch, bytes, &type_int),
    FIELD(Touch, element_bytes, &type_int),
    FIELD(Touch, form, ENUM_OF(form_names, FORM_COUNT)),
    FIELD(Touch, offsets, ARRAY_OF(&type_int64, WARP_SIZE)),
    FIELD(Touch, values, LIST_OF(&type_int64)),
    FIELD(Touch, sectors, &type_int),
    FIELD(Touch, conflicts, &type_int),
};
static const Type type_touch = STRUCT_TYPE(Touch, touch_fields);

static const Field step_fields[] = {
    FIELD(WarpStep, warp, &type_int),       FIELD(WarpStep, file, &type_string),
    FIELD(WarpStep, line, &type_int),       FIELD(WarpStep, lanes, &type_uint32),
    FIELD(WarpStep, alive, &type_uint32),   FIELD(WarpStep, barrier, &type_bool),
    FIELD(WarpStep, finding, &type_string), FIELD(WarpStep, touches, LIST_OF(&type_touch)),
};
static const Type type_step = STRUCT_TYPE(WarpStep, step_fields);

static const Field ptx_line_fields[] = {
    FIELD(PtxLine, text, &type_string),
    FIELD(PtxLine, file, &type_string),
    FIELD(PtxLine, line, &type_int),
    FIELD(PtxLine, runs, &type_int64),
};
static const Type type_ptx_line = STRUCT_TYPE(PtxLine, ptx_line_fields);

static const Field closeup_fields[] = {
    FIELD(Closeup, focus, &type_focus),           FIELD(Closeup, note, &type_string),
    FIELD(Closeup, arrays, LIST_OF(&type_array)), FIELD(Closeup, touches, LIST_OF(&type_touch)),
    FIELD(Closeup, ptx, LIST_OF(&type_ptx_line)), FIELD(Closeup, steps, LIST_OF(&type_step)),
    FIELD(Closeup, cut_short, &type_bool),
};
const Type type_closeup = STRUCT_TYPE(Closeup, closeup_fields);
