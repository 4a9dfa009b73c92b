// Flags that a program needs but did not come with. nvcc's own complaint tells which.
#pragma once

#include <stdbool.h>

#include "base/error.h"
#include "report/request.h"

#define BUILD_FLAGS "flags.txt" // one a line

// Appends those that the log calls for and the request lacks. Says whether there were any.
bool remedies_find(const Request *request, const char *log, Strings *added);
// A copy of the request with these flags too, which the caller frees.
void remedies_apply(const Request *request, const Strings *added, Request *amended);

bool remedies_keep(const Strings *added, const char *folder, Error *error);
// Appends the flags that the build in `folder` was given.
void remedies_recall(const char *folder, Strings *added);
// Why the flag was added, as a clause; NULL if it is not one of ours.
const char *remedies_reason(const char *flag);
