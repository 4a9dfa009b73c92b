#include "sim/exec/print.h"

#include <stdio.h>
#include <stdlib.h>

#include "sim/exec/region.h"
#include "sim/observe/events.h"

enum {
    MAX_FIELD = 4096, // a width or a precision
    MAX_FLAGS = 5,
};

typedef struct {
    const Caller *caller;
    Buffer *out;
    uint64_t format;    // the address of its next character
    uint64_t arguments; // the address of the next one
    int taken;
} Printer;

typedef struct {
    char flags[MAX_FLAGS + 1];
    int width, precision; // the precision is -1 if there is none
    unsigned bytes;       // of an integer
    char conversion;
} Field;

static uint64_t read_value(const Caller *caller, uint64_t address, unsigned bytes) {
    Region region = region_find(caller->warp, SPACE_GENERIC, address);
    if (!region_holds(&region, address, bytes)) {
        observe_stray(caller->warp, caller->op,
                      &(Stray){ACCESS_LOAD, caller->lane, address, bytes, region});
    }
    uint64_t offset = address - region.address;
    if (caller->warp->watched) {
        valid_print(caller->warp, caller->op, caller->lane, &region, offset, bytes);
    }
    uint64_t value = 0;
    for (unsigned i = 0; i < bytes; i++) {
        const unsigned char *byte =
            region.space == SPACE_LOCAL
                ? local_byte(caller->warp, caller->lane, region.position + (uint32_t)offset + i)
                : region.storage + offset + i;
        value |= (uint64_t)*byte << (8 * i);
    }
    return value;
}

void print_string(const Caller *caller, uint64_t address, size_t most, Buffer *out) {
    for (size_t i = 0; i < most; i++) {
        char character = (char)read_value(caller, address + i, 1);
        if (character == '\0') {
            return;
        }
        buffer_append(out, &character, 1);
    }
}

static char peek(const Printer *printer) {
    return (char)read_value(printer->caller, printer->format, 1);
}

static bool accept(Printer *printer, const char *characters) {
    bool found = peek(printer) != '\0' && strchr(characters, peek(printer)) != NULL;
    printer->format += found;
    return found;
}

// A GPU prints rubbish for an argument that is missing, and does not stop. This prints zero.
static uint64_t take_argument(Printer *printer, unsigned bytes) {
    uint64_t address = round_up(printer->arguments, bytes);
    printer->arguments = address + bytes;
    printer->taken++;
    Region region = region_find(printer->caller->warp, SPACE_GENERIC, address);
    return region_holds(&region, address, bytes) ? read_value(printer->caller, address, bytes) : 0;
}

static int read_amount(Printer *printer) {
    int amount = 0;
    if (accept(printer, "*")) {
        amount = (int)take_argument(printer, 4);
    } else {
        for (char digit = peek(printer); accept(printer, "0123456789"); digit = peek(printer)) {
            amount = amount < MAX_FIELD ? amount * 10 + (digit - '0') : amount;
        }
    }
    return amount > MAX_FIELD ? MAX_FIELD : amount < -MAX_FIELD ? -MAX_FIELD : amount;
}

// A GPU knows no z, j, t or L, and no * for a precision. It prints such a field as it is written.
//
// field: {flag} [amount] ["." amount] {length} conversion
static Field read_field(Printer *printer) {
    Field field = {.precision = -1, .bytes = 4};
    for (char flag = peek(printer); accept(printer, "-+ #0"); flag = peek(printer)) {
        if (strchr(field.flags, flag) == NULL) {
            field.flags[strlen(field.flags)] = flag;
        }
    }
    field.width = read_amount(printer);
    if (accept(printer, ".")) {
        field.precision = peek(printer) != '*' ? read_amount(printer) : 0;
    }
    for (char length = peek(printer); accept(printer, "hl"); length = peek(printer)) {
        field.bytes = length != 'h' ? 8 : field.bytes > 1 ? field.bytes / 2 : 1;
    }
    field.conversion = peek(printer);
    printer->format += field.conversion != '\0';
    return field;
}

typedef struct {
    char text[16];
} Pattern;

// A format for the C library, made only of characters that were checked.
static Pattern pattern_for(const Field *field, const char *length) {
    Pattern pattern;
    snprintf(pattern.text, sizeof pattern.text, "%%%s*.*%.2s%c", field->flags, length,
             field->conversion);
    return pattern;
}

static void print_integer(Printer *printer, const Field *field) {
    bool is_signed = field->conversion == 'd' || field->conversion == 'i';
    Type type = (is_signed ? TYPE_S8 : TYPE_U8) + (Type)__builtin_ctz(field->bytes);
    uint64_t value = type_extend(type, take_argument(printer, field->bytes == 8 ? 8 : 4));
    buffer_addf(printer->out, pattern_for(field, "ll").text, field->width, field->precision,
                (long long)value);
}

static void print_text(Printer *printer, const Field *field) {
    uint64_t value = take_argument(printer, field->conversion == 'c' ? 4 : 8);
    Buffer *out = printer->out;
    size_t start = out->length;
    if (field->conversion == 'c') {
        buffer_append(out, &(char){(char)value}, 1);
    } else if (value == 0) {
        buffer_add(out, field->conversion == 's' ? "(null)" : "(nil)");
    } else if (field->conversion == 's') {
        print_string(printer->caller, value,
                     field->precision < 0 ? PRINT_LIMIT : (size_t)field->precision, out);
    } else {
        buffer_addf(out, "%#llx", (unsigned long long)value);
    }
    size_t length = out->length - start;
    size_t width = (size_t)abs(field->width);
    if (length < width) {
        buffer_addf(out, "%*s", (int)(width - length), "");
        if (field->width > 0 && strchr(field->flags, '-') == NULL) {
            memmove(out->data + start + width - length, out->data + start, length);
            memset(out->data + start, ' ', width - length);
        }
    }
}

static void print_field(Printer *printer) {
    uint64_t start = printer->format;
    Field field = read_field(printer);
    if (field.conversion == '%') {
        buffer_add(printer->out, "%");
    } else if (field.conversion == '\0' || strchr("diouxXcspfFeEgGaA", field.conversion) == NULL) {
        print_string(printer->caller, start - 1, printer->format - start + 1, printer->out);
    } else if (strchr("diouxX", field.conversion) != NULL) {
        print_integer(printer, &field);
    } else if (strchr("csp", field.conversion) != NULL) {
        print_text(printer, &field);
    } else {
        buffer_addf(printer->out, pattern_for(&field, "").text, field.width, field.precision,
                    f64_from_bits(take_argument(printer, 8)));
    }
}

int print_formatted(const Caller *caller, uint64_t format, uint64_t arguments) {
    if (format == 0) {
        return -1;
    }
    Buffer *out = &caller->warp->block->output;
    Worker *worker = caller->warp->worker;
    Printer printer = {caller, out, format, arguments, 0};
    size_t start = out->length;
    for (char character = peek(&printer); character != '\0'; character = peek(&printer)) {
        printer.format++;
        if (character == '%') {
            print_field(&printer);
        } else {
            buffer_append(out, &character, 1);
        }
    }
    // A worker's blocks come in order, so what it drops would have been cut from the report anyway.
    if (worker->printed_bytes < PRINT_LIMIT) {
        worker->printed_bytes += out->length - start;
    } else if (out->length > start) {
        out->length = start;
        out->data[start] = '\0';
    }
    return printer.taken;
}
