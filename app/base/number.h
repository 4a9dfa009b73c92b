// Numbers as people type and read them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"

// Reads a whole number: 1000, -3, 1,000,000, 1_000, 1e6, 2^20, 1<<20 or 0x100.
bool number_parse(const char *text, int64_t *value, Error *error);

// A short string returned by value, for use within one expression:
//     printf("%s", number_count(n).text);
typedef struct {
    char text[48];
} Label;

Label number_count(uint64_t count);                     // 1,000,003
Label number_bytes(uint64_t bytes);                     // 40 B, 48 KiB, 3.81 MiB
Label number_ms(double milliseconds);                   // 0.0021 ms, 0.082 ms, 66.9 ms, 2.10 s
Label number_span(double milliseconds);                 // roughly: 1 s, 45 s, 2 min 5 s, 1 h 20 min
Label number_rate(double per_second, const char *unit); // 567 GB/s for "B/s"

// "" for a count of one, else "s".
const char *number_plural(uint64_t count);
