#include "report/wire.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "report/types.h"

enum {
    CHUNK_BYTES = 1 << 16,
    ESCAPE = '=',
    ESCAPE_RISE = 64,
};

bool wire_receive(Wire *wire) {
    buffer_drop(&wire->received, wire->consumed);
    wire->searched -= wire->consumed;
    wire->consumed = 0;

    char chunk[CHUNK_BYTES];
    const ssize_t got = read(wire->descriptor, chunk, sizeof chunk);
    if (got < 0) {
        return errno == EINTR || errno == EAGAIN;
    }
    buffer_append(&wire->received, chunk, (size_t)got);
    return got > 0 && wire->received.length <= WIRE_LINE_LIMIT;
}

void wire_encode_bytes(Buffer *out, const char *type, const char *bytes, size_t length) {
    char *escaped = mem_alloc(length + 1, 2);
    size_t used = 0;
    for (size_t i = 0; i < length; i++) {
        const bool special = (unsigned char)bytes[i] < ' ' || bytes[i] == ESCAPE;
        escaped[used] = ESCAPE;
        used += special;
        escaped[used++] = (char)(bytes[i] + (special ? ESCAPE_RISE : 0));
    }
    escaped[used++] = '\n';
    buffer_addf(out, "%c%s ", ESCAPE, type);
    buffer_append(out, escaped, used);
    free(escaped);
}

static json_t *decode_bytes(const char *line, const char *end) {
    const char *type = line + 1;
    const size_t type_length = strcspn(type, " \n");
    char *bytes = mem_alloc((size_t)(end - line), 1);
    size_t length = 0;
    for (const char *at = type + type_length + 1; at < end; at++) {
        const bool special = *at == ESCAPE;
        at += special;
        bytes[length++] = (char)(*at - (special ? ESCAPE_RISE : 0));
    }
    json_t *message = json_pack("{s:s%, s:o}", "type", type, type_length, "body",
                                json_stringn_nocheck(bytes, length));
    free(bytes);
    return message;
}

json_t *wire_next(Wire *wire) {
    const char *text = buffer_text(&wire->received);
    for (;;) {
        const char *end =
            memchr(text + wire->searched, '\n', wire->received.length - wire->searched);
        if (end == NULL) {
            wire->searched = wire->received.length;
            return NULL;
        }
        const char *start = text + wire->consumed;
        wire->consumed = wire->searched = (size_t)(end - text) + 1;
        json_t *message = *start == ESCAPE ? decode_bytes(start, end)
                                           : json_loadb(start, (size_t)(end - start), 0, NULL);
        if (json_is_string(json_object_get(message, "type"))) {
            return message;
        }
        json_decref(message);
    }
}

void wire_close(Wire *wire) {
    if (wire->descriptor >= 0) {
        close(wire->descriptor);
    }
    buffer_free(&wire->received);
    *wire = (Wire){.descriptor = -1};
}

bool wire_is(const json_t *message, const char *type) {
    return strcmp(json_string_value(json_object_get(message, "type")), type) == 0;
}

json_t *wire_body(const json_t *message) {
    return json_object_get(message, "body");
}

static int append_piece(const char *bytes, size_t length, void *out) {
    buffer_append(out, bytes, length);
    return 0;
}

void wire_encode(Buffer *out, const char *type, json_t *body) {
    json_t *message = json_pack("{s:s, s:o*}", "type", type, "body", body);
    json_dump_callback(message, append_piece, out, JSON_COMPACT);
    json_decref(message);
    buffer_add(out, "\n");
}

// Writes what has gathered in `out`, once it is at least `least` bytes.
static bool flush(int descriptor, Buffer *out, size_t least) {
    if (out->length < least) {
        return true;
    }
    const bool sent = file_write_all(descriptor, buffer_text(out), out->length);
    buffer_free(out);
    return sent;
}

bool wire_send(int descriptor, const char *type, json_t *body) {
    Buffer out = {0};
    wire_encode(&out, type, body);
    return flush(descriptor, &out, 0);
}

static bool send_stream(int descriptor, Buffer *out, const char *key, const Buffer *stream) {
    bool sent = true;
    for (size_t at = 0, end = 0; sent && at < stream->length; at = end) {
        end = at + CHUNK_BYTES < stream->length ? at + CHUNK_BYTES : stream->length;
        while (((unsigned char)stream->data[end] & 0xC0) == 0x80) { // never inside a character
            end++;
        }
        wire_encode(out, "part", json_pack("{s:s%}", key, stream->data + at, end - at));
        sent = flush(descriptor, out, CHUNK_BYTES);
    }
    return sent;
}

static bool send_items(int descriptor, Buffer *out, const char *key, const Type *type,
                       const void *items, size_t count) {
    bool sent = true;
    for (size_t i = 0; sent && i < count; i++) {
        json_t *item = schema_encode(type, (const char *)items + i * type->size);
        wire_encode(out, "part", json_pack("{s:[o]}", key, item));
        sent = flush(descriptor, out, CHUNK_BYTES);
    }
    return sent;
}

bool wire_send_report(int descriptor, const Report *report) {
    Report rest = *report;
    rest.output = rest.errors = (Buffer){0};
    rest.launches.count = rest.calls.count = 0;

    Buffer out = {0};
    wire_encode(&out, "part", schema_encode(&type_report, &rest));
    return send_stream(descriptor, &out, "output", &report->output) &&
           send_stream(descriptor, &out, "errors", &report->errors) &&
           send_items(descriptor, &out, "launches", &type_launch, report->launches.items,
                      report->launches.count) &&
           send_items(descriptor, &out, "calls", &type_call, report->calls.items,
                      report->calls.count) &&
           flush(descriptor, &out, 0);
}
