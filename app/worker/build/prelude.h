// cuda_runtime.h and all that it includes, preprocessed once: its text, and then its macros.
//
// nvcc puts that header before every .cu file, and reading it afresh is a quarter of a quick build
// (see reuse.h). A file of that name in nvcc's working folder is found first, and takes its place.
#pragma once

#include <stdbool.h>

#include "worker/build/nvcc.h"

#define BUILD_PRELUDE "cuda_runtime.h"

// The name of the prelude that suits the order, which the caller frees; NULL if it can have none.
char *prelude_key(const Order *order);
// Fills `folder`, which exists, with the prelude and its list of outside headers.
bool prelude_into(const Order *order, const char *folder, Error *error);
// Puts the prelude from `folder` into the scratch folder, unless one of the program's own headers
// would have stood in for a part of it.
void prelude_place(const char *folder, const Request *request, const Scratch *scratch);
