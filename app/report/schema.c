#include "report/schema.h"

#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/utf8.h"

const Type type_bool = {.kind = TYPE_BOOL, .size = sizeof(bool)};
const Type type_int = {.kind = TYPE_INT, .size = sizeof(int)};
const Type type_uint32 = {.kind = TYPE_UINT32, .size = sizeof(uint32_t)};
const Type type_int64 = {.kind = TYPE_INT64, .size = sizeof(int64_t)};
const Type type_real = {.kind = TYPE_REAL, .size = sizeof(double)};
const Type type_string = {.kind = TYPE_STRING, .size = sizeof(char *)};
const Type type_nullable_string = {.kind = TYPE_STRING, .size = sizeof(char *), .nullable = true};
const Type type_buffer = {.kind = TYPE_BUFFER, .size = sizeof(Buffer)};
const Type type_strings = {.kind = TYPE_LIST, .element = &type_string};

// Every LIST has this layout. It is copied in and out, because the pointer types differ.
typedef LIST(char) AnyList;

// An array or a list, as a run of elements.
static AnyList elements_of(const Type *type, const void *value) {
    AnyList list = {.items = (char *)value, .count = type->count};
    if (type->kind == TYPE_LIST) {
        memcpy(&list, value, sizeof list);
    }
    return list;
}

json_t *schema_text(const char *text) {
    Buffer valid = {0};
    utf8_append_valid(&valid, text, strlen(text));
    json_t *json = json_string_nocheck(buffer_text(&valid));
    buffer_free(&valid);
    return json;
}

static json_t *encode_elements(const Type *type, const void *value) {
    const AnyList list = elements_of(type, value);
    json_t *array = json_array();
    for (size_t i = 0; i < list.count; i++) {
        json_array_append_new(array,
                              schema_encode(type->element, list.items + i * type->element->size));
    }
    return array;
}

static json_t *encode_struct(const Type *type, const char *value) {
    json_t *object = json_object();
    for (const Field *field = type->fields; field < type->fields + type->count; field++) {
        const void *member = value + field->offset;
        if (!type->sparse || field->type->kind != TYPE_INT64 || *(const int64_t *)member != 0) {
            json_object_set_new(object, field->name, schema_encode(field->type, member));
        }
    }
    return object;
}

json_t *schema_encode(const Type *type, const void *value) {
    switch (type->kind) {
    case TYPE_BOOL:
        return json_boolean(*(const bool *)value);
    case TYPE_INT:
        return json_integer(*(const int *)value);
    case TYPE_UINT32:
        return json_integer(*(const uint32_t *)value);
    case TYPE_INT64:
        return json_integer(*(const int64_t *)value);
    case TYPE_REAL:
        return isfinite(*(const double *)value) ? json_real(*(const double *)value) : json_null();
    case TYPE_ENUM:
        return json_string(type->names[*(const int *)value]);
    case TYPE_STRING:
        return *(char *const *)value != NULL ? schema_text(*(char *const *)value) : json_null();
    case TYPE_CHARS:
        return schema_text(value);
    case TYPE_BUFFER:
        return schema_text(buffer_text(value));
    case TYPE_ARRAY:
    case TYPE_LIST:
        return encode_elements(type, value);
    case TYPE_STRUCT:
        return encode_struct(type, value);
    }
    return json_null();
}

static bool merge_integer(const Type *type, json_int_t number, void *value) {
    if (type->kind == TYPE_INT64) {
        *(int64_t *)value = number;
    } else if (type->kind == TYPE_INT && number >= INT_MIN && number <= INT_MAX) {
        *(int *)value = (int)number;
    } else if (type->kind == TYPE_UINT32 && number >= 0 && number <= UINT32_MAX) {
        *(uint32_t *)value = (uint32_t)number;
    } else {
        return false;
    }
    return true;
}

static bool merge_text(const Type *type, const char *text, void *value) {
    switch (type->kind) {
    case TYPE_STRING:
        free(*(char **)value);
        *(char **)value = mem_strdup(text);
        return true;
    case TYPE_CHARS:
        snprintf(value, type->size, "%s", text);
        return true;
    case TYPE_BUFFER:
        buffer_add(value, text);
        return true;
    case TYPE_ENUM:
        for (size_t i = 0; i < type->count; i++) {
            if (strcmp(text, type->names[i]) == 0) {
                *(int *)value = (int)i;
                return true;
            }
        }
        return false;
    default:
        return false;
    }
}

// Appends an element with empty strings and zeros, and gives its address.
static void *push_element(const Type *element, void *value) {
    AnyList list;
    memcpy(&list, value, sizeof list);
    list.items = mem_grow(list.items, list.count, &list.capacity, element->size);
    char *item = list.items + list.count++ * element->size;
    memcpy(value, &list, sizeof list);
    schema_complete(element, item);
    return item;
}

static bool merge_elements(const Type *type, const json_t *array, char *value) {
    const size_t count = json_array_size(array);
    bool ok = type->kind == TYPE_LIST || (type->kind == TYPE_ARRAY && count == type->count);
    for (size_t i = 0; ok && i < count; i++) {
        void *item = type->kind == TYPE_LIST ? push_element(type->element, value)
                                             : value + i * type->element->size;
        ok = schema_merge(type->element, json_array_get(array, i), item);
    }
    return ok;
}

static bool merge_struct(const Type *type, const json_t *object, char *value) {
    bool ok = type->kind == TYPE_STRUCT;
    for (size_t i = 0; ok && i < type->count; i++) {
        const Field *field = &type->fields[i];
        ok = schema_merge(field->type, json_object_get(object, field->name), value + field->offset);
    }
    return ok;
}

bool schema_merge(const Type *type, const json_t *json, void *value) {
    if (json == NULL || json_is_null(json)) {
        return true;
    }
    if (type->kind == TYPE_REAL && json_is_number(json)) {
        *(double *)value = json_number_value(json);
        return true;
    }
    if (type->kind == TYPE_BOOL && json_is_boolean(json)) {
        *(bool *)value = json_is_true(json);
        return true;
    }
    switch (json_typeof(json)) {
    case JSON_INTEGER:
        return merge_integer(type, json_integer_value(json), value);
    case JSON_STRING:
        return merge_text(type, json_string_value(json), value);
    case JSON_ARRAY:
        return merge_elements(type, json, value);
    case JSON_OBJECT:
        return merge_struct(type, json, value);
    default:
        return false;
    }
}

static void visit_parts(const Type *type, void *value, void (*visit)(const Type *, void *)) {
    if (type->kind == TYPE_STRUCT) {
        for (size_t i = 0; i < type->count; i++) {
            visit(type->fields[i].type, (char *)value + type->fields[i].offset);
        }
    } else if (type->kind == TYPE_ARRAY || type->kind == TYPE_LIST) {
        const AnyList list = elements_of(type, value);
        for (size_t i = 0; i < list.count; i++) {
            visit(type->element, list.items + i * type->element->size);
        }
    }
}

void schema_complete(const Type *type, void *value) {
    visit_parts(type, value, schema_complete);
    if (type->kind == TYPE_STRING && !type->nullable && *(char **)value == NULL) {
        *(char **)value = mem_strdup("");
    }
}

void schema_free(const Type *type, void *value) {
    visit_parts(type, value, schema_free);
    if (type->kind == TYPE_STRING) {
        free(*(char **)value);
        *(char **)value = NULL;
    } else if (type->kind == TYPE_BUFFER) {
        buffer_free(value);
    } else if (type->kind == TYPE_LIST) {
        free(elements_of(type, value).items);
        memset(value, 0, sizeof(AnyList));
    }
}
