#include "worker/build/libraries.h"

#include <ctype.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"

static const Library libraries[] = {
    {"cuBLASLt", "cublasLt", "cublasLt", "cublasLt"},
    {"cuBLAS", "cublas", "cublas", "cublas"},
    {"cuFFT", "cufft", "cufft", "cufft"},
    {"cuRAND's host API", "curand.h", "curand", "curand"},
    {"cuSPARSE", "cusparse", "cusparse", "cusparse"},
    {"cuSOLVER", "cusolver", "cusolver", "cusolver"},
    {"cuDNN", "cudnn", "cudnn", "cudnn"},
    {"NCCL", "nccl", "nccl", "nccl"},
    {"NVRTC", "nvrtc", "nvrtc", "nvrtc"},
    {"nvJPEG", "nvjpeg", "nvjpeg", "nvjpeg"},
    {"NVML", "nvml", "nvml", "nvidia-ml"},
    {"the CUDA driver API", "cuda.h", "cu", "cuda"},
};

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

const Library *library_of_function(const char *name) {
    for (size_t i = 0; i < COUNT_OF(libraries); i++) {
        if (starts_with(name, libraries[i].prefix) &&
            isupper((unsigned char)name[strlen(libraries[i].prefix)])) {
            return &libraries[i];
        }
    }
    return NULL;
}

const Library *library_of_header(const char *name) {
    for (size_t i = 0; i < COUNT_OF(libraries); i++) {
        if (starts_with(name, libraries[i].header)) {
            return &libraries[i];
        }
    }
    return NULL;
}

static bool includes(const Request *request, const char *header) {
    LIST_EACH (source, &request->sources) {
        for (const char *at = source->text; (at = strstr(at, "include")) != NULL;) {
            at += strlen("include");
            at += strspn(at, " \t");
            if ((*at == '<' || *at == '"') && starts_with(at + 1, header)) {
                return true;
            }
        }
    }
    return false;
}

// A toolkit may lack a library, or have it only under a name with a version.
static void add_library(const char *folder, const Library *library, Strings *options) {
    const char *const places[] = {folder, "/usr/lib/*-linux-gnu", "/usr/lib64"};
    glob_t found = {0};
    for (size_t i = 0; i < COUNT_OF(places) && found.gl_pathc == 0; i++) {
        char *pattern = mem_format("%s/lib%s.so*", places[i], library->file);
        globfree(&found);
        glob(pattern, 0, NULL, &found);
        free(pattern);
    }
    if (found.gl_pathc > 0) {
        strings_addf(options, "-Xlinker=--as-needed,-rpath,%s", folder);
        strings_addf(options, "-l:%s", file_name(found.gl_pathv[0]));
    }
    globfree(&found);
}

void libraries_add_options(const Toolkit *toolkit, const Request *request, Strings *options) {
    for (size_t i = 0; i < COUNT_OF(libraries); i++) {
        if (includes(request, libraries[i].header)) {
            char *runtime = toolkit_library(toolkit, "cudart");
            char *folder = file_folder(runtime);
            add_library(folder, &libraries[i], options);
            free(folder);
            free(runtime);
        }
    }
    if (includes(request, "omp.h")) {
        strings_add(options, "-Xcompiler=-fopenmp");
    }
}
