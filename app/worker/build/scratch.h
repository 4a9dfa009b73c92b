// A private folder with a copy of a request's sources, laid out for nvcc.
//
// nvcc passes its arguments on through a shell. So the user's file names, folders and definitions
// never appear among them: each source is `unitN.cu` in a folder reached through a link with a
// plain name, and the definitions are in a response file. An empty libcudart.a stands there too,
// for a link that must name the runtime and yet leave its functions undefined.
#pragma once

#include <stdbool.h>

#include "base/error.h"
#include "report/request.h"

typedef struct {
    char *path;
    Strings arguments; // that name the sources, the include folders and the definitions
    Strings aliases;   // for each link, the folder as the user wrote it, with its slash
    Strings names;     // of the sources, without their folders
} Scratch;

// Free it with scratch_remove, after a failure too.
bool scratch_make(Scratch *scratch, const Request *request, Error *error);
void scratch_remove(Scratch *scratch);

// The compiler's text with the user's own paths put back. The caller frees it.
char *scratch_restore_paths(const Scratch *scratch, const char *text);

// One of nvcc's intermediate files for a source, by how its name ends: of several, that for the
// oldest architecture. The caller frees the text. NULL if there is none.
char *scratch_intermediate(const Scratch *scratch, size_t source, const char *ending);
// Whether nvcc takes the file as CUDA, and not as C or C++.
bool scratch_is_cuda(const char *path);

// A new, empty, private folder whose path is safe in a shell. The caller frees the path.
char *scratch_temporary_folder(Error *error);
