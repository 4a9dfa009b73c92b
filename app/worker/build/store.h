// Builds, kept by their contents: those made with the tutor itself, then the user's cache.
#pragma once

#include <stdbool.h>

#include "worker/build/compile.h"

typedef struct {
    char *folder;    // where new builds go
    char *temporary; // a private folder for those that cannot go there, or NULL
} Store;

// Takes over `folder`.
Store store_open(char *folder);
void store_close(Store *store);

// The folder of the order's build (see compile.h), compiled now if need be. The caller frees the
// path. NULL if the machine is at fault, or the session was cancelled.
char *store_build(Store *store, const Order *order, Error *error);
