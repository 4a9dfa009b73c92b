// Runs the case that the first argument names. With a second argument it runs its mended twin.
//
// A line that a finding must name ends with a comment of `@` and the case's name.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <cstring>

struct Case {
    const char *name;
    void (*run)();
};

#define CASE(name)                                                                                 \
    { #name, name }

static bool mended;

template <size_t count> static int run_case(const Case (&cases)[count], char **arguments) {
    mended = arguments[2] != nullptr;
    for (const Case &each : cases) {
        if (strcmp(each.name, arguments[1]) == 0) {
            each.run();
            return 0;
        }
    }
    return 2;
}
