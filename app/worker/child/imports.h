// The functions that a loaded library takes from others, and a way to put ours in their place.
// Unlike a function that the worker exports, this touches no other library's calls.
#pragma once

#include <stddef.h>

typedef void (*AnyFunction)(void);

typedef struct {
    const char *name;
    AnyFunction function;
} StandIn;

#define STAND_IN(name, function)                                                                   \
    { (name), (AnyFunction)(function) }

// NULL if the table has none of this name.
AnyFunction imports_look_up(const StandIn *table, size_t count, const char *name);

// Asks `choose` about each import by name. Where it gives a function, the library calls that from
// now on. The names last as long as the library.
void imports_replace(void *library, AnyFunction (*choose)(const char *name));
