// What a build's folder holds, read back.
#pragma once

#include <stdbool.h>

#include "base/mem.h"
#include "sim/sim.h"

typedef LIST(KernelInfo) KernelInfos;

// One of the folder's files, which the caller frees; NULL if it is not there.
char *products_read(const char *folder, const char *name);

// What the compiler said. If ptxas ran for several architectures, only its report for the newest
// that is no newer than `architecture` is kept. The caller frees it.
char *products_log(const char *folder, int architecture);
// The path of the compiled code, which the caller frees; NULL after a compile error.
char *products_library(const char *folder);
// Appends the names of the functions that the host code calls but does not define.
void products_imports(const char *folder, Strings *names);
// Appends the PTX of each .cu file.
void products_ptx(const char *folder, Strings *texts);

// Appends what ptxas reported of each kernel in the log.
void products_kernels(const char *log, KernelInfos *kernels);
// The architecture that ptxas first compiled for, such as 75, or 0.
int products_architecture(const char *log);
