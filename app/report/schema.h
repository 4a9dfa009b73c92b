// Descriptions of C structs, so that one piece of code can encode, decode and free them all.
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stddef.h>

typedef enum {
    TYPE_BOOL,
    TYPE_INT,
    TYPE_UINT32,
    TYPE_INT64, // uint64_t too: the bits travel
    TYPE_REAL,
    TYPE_ENUM,   // an int that indexes `names`
    TYPE_STRING, // an owned char *
    TYPE_CHARS,  // char[size]
    TYPE_BUFFER,
    TYPE_ARRAY, // element[count]
    TYPE_LIST,  // LIST(element)
    TYPE_STRUCT,
} TypeKind;

typedef struct Type Type;

typedef struct {
    const char *name;
    const Type *type;
    size_t offset;
} Field;

struct Type {
    TypeKind kind;
    size_t size;
    size_t count; // of names, fields, or an array's elements
    const char *const *names;
    const Field *fields;
    const Type *element;
    bool nullable; // a string that may be NULL
    bool sparse;   // a struct whose 64-bit integers are left out where they are 0
};

extern const Type type_bool, type_int, type_uint32, type_int64, type_real, type_string,
    type_nullable_string, type_buffer, type_strings;

#define FIELD(Struct, member, type)                                                                \
    { #member, type, offsetof(Struct, member) }
#define STRUCT_TYPE(Struct, table)                                                                 \
    {                                                                                              \
        .kind = TYPE_STRUCT, .size = sizeof(Struct), .count = sizeof(table) / sizeof((table)[0]),  \
        .fields = (table)                                                                          \
    }
#define ENUM_OF(table, how_many)                                                                   \
    (&(const Type){.kind = TYPE_ENUM, .size = sizeof(int), .count = (how_many), .names = (table)})
#define LIST_OF(type) (&(const Type){.kind = TYPE_LIST, .element = (type)})
#define ARRAY_OF(type, how_many)                                                                   \
    (&(const Type){.kind = TYPE_ARRAY, .count = (how_many), .element = (type)})
#define CHARS_OF(Struct, member)                                                                   \
    (&(const Type){.kind = TYPE_CHARS, .size = sizeof(((Struct *)0)->member)})

// A new reference.
json_t *schema_encode(const Type *type, const void *value);

// Merges JSON into a value: lists and buffers grow, other fields are replaced, and those that the
// JSON leaves out are kept. False if a part has the wrong type; the value is still safe to free.
bool schema_merge(const Type *type, const json_t *json, void *value);

// Gives "" to every string in a value that is NULL but may not be.
void schema_complete(const Type *type, void *value);

// Frees what the value owns, and zeroes those parts.
void schema_free(const Type *type, void *value);

// A JSON string from any bytes: those that are not UTF-8 are replaced.
json_t *schema_text(const char *text);
