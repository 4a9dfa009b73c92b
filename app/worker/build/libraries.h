// The libraries that a program may use without naming them in a flag: their headers tell.
#pragma once

#include "report/request.h"
#include "worker/machine/toolkit.h"

// One of NVIDIA's, which brings its own kernels and so needs a real GPU.
typedef struct {
    const char *title;  // cuBLAS
    const char *header; // how the names of its headers start
    const char *prefix; // how the names of its functions start; a capital follows
    const char *file;   // as for -l
} Library;

// Appends nvcc's options for those that the sources include and this machine has, and for OpenMP.
void libraries_add_options(const Toolkit *toolkit, const Request *request, Strings *options);

// The library that has this function, or that this header belongs to; NULL if there is none.
const Library *library_of_function(const char *name);
const Library *library_of_header(const char *name);
