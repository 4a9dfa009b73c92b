// Moves what nvcc made from a scratch folder to a build's folder (see compile.h).
#pragma once

#include <stdbool.h>

#include "worker/build/scratch.h"

typedef struct {
    const Scratch *scratch;
    const Request *request;
    const char *folder;
    const Strings *renames; // pairs of what to replace in the texts, and by what; may be NULL
} Keeper;

// These put the user's own paths back.
bool keep_log(const Keeper *keeper, const char *log, Error *error);
bool keep_ptx(const Keeper *keeper, Error *error);

bool keep_text(const char *folder, const char *name, const char *text, Error *error);
// Builds never change, so the copy may be a hard link.
bool keep_copy(const char *folder, const char *name, const char *original, Error *error);
