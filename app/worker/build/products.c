#include "worker/build/products.h"

#include <ctype.h>
#include <elf.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "worker/build/compile.h"

char *products_read(const char *folder, const char *name) {
    char *path = mem_format("%s/%s", folder, name);
    Buffer text = {0};
    Error ignored;
    const bool read = file_read(path, SIZE_MAX, &text, &ignored);
    free(path);
    if (!read) {
        buffer_free(&text);
        return NULL;
    }
    return buffer_take(&text);
}

// Each run of ptxas starts its report with the line "ptxas info    : N bytes gmem".
static const char *next_report(const char *log) {
    const char *at = strstr(log, " bytes gmem");
    if (at == NULL) {
        return log + strlen(log);
    }
    while (at > log && at[-1] != '\n') {
        at--;
    }
    return at;
}

// Parts the log at the start of each report.
static void split_log(const char *log, Strings *parts) {
    for (const char *start = log, *from = log; *start != '\0';) {
        const char *end = next_report(from);
        *LIST_PUSH(parts) = mem_strndup(start, (size_t)(end - start));
        start = end;
        from = end + strcspn(end, "\n");
    }
}

char *products_log(const char *folder, int architecture) {
    char *whole = products_read(folder, BUILD_LOG);
    Strings parts = {0};
    split_log(whole != NULL ? whole : "", &parts);
    int best = 0;
    LIST_EACH (part, &parts) {
        const int own = products_architecture(*part);
        best = own <= architecture && own > best ? own : best;
    }
    Buffer log = {0};
    LIST_EACH (part, &parts) {
        const int own = products_architecture(*part);
        buffer_add(&log, best == 0 || own == 0 || own == best ? *part : "");
    }
    strings_free(&parts);
    free(whole);
    return buffer_take(&log);
}

// Copies part of a file, or gives false if it is not that long.
static bool take(const Buffer *file, uint64_t offset, void *part, size_t size) {
    if (offset > file->length || size > file->length - offset) {
        return false;
    }
    memcpy(part, buffer_text(file) + offset, size);
    return true;
}

static bool take_section(const Buffer *file, size_t index, Elf64_Shdr *section) {
    Elf64_Ehdr header;
    return take(file, 0, &header, sizeof header) && index < header.e_shnum &&
           take(file, header.e_shoff + index * sizeof *section, section, sizeof *section);
}

static void add_imports(const Buffer *file, const Elf64_Shdr *symbols, Strings *names) {
    Elf64_Shdr words;
    Elf64_Sym symbol;
    for (size_t at = 0; at < symbols->sh_size && take_section(file, symbols->sh_link, &words) &&
                        take(file, symbols->sh_offset + at, &symbol, sizeof symbol);
         at += sizeof symbol) {
        if (symbol.st_shndx == SHN_UNDEF && words.sh_offset + symbol.st_name < file->length) {
            strings_add(names, buffer_text(file) + words.sh_offset + symbol.st_name);
        }
    }
}

void products_imports(const char *folder, Strings *names) {
    char *path = mem_format("%s/" BUILD_LIBRARY, folder);
    Buffer file = {0};
    Error ignored;
    file_read(path, SIZE_MAX, &file, &ignored);
    Elf64_Shdr section;
    for (size_t i = 0; take_section(&file, i, &section); i++) {
        if (section.sh_type == SHT_DYNSYM) {
            add_imports(&file, &section, names);
        }
    }
    buffer_free(&file);
    free(path);
}

char *products_library(const char *folder) {
    char *path = mem_format("%s/" BUILD_LIBRARY, folder);
    if (!file_exists(path)) {
        free(path);
        return NULL;
    }
    return path;
}

void products_ptx(const char *folder, Strings *texts) {
    for (;;) {
        char *name = mem_format("%zu.ptx", texts->count);
        char *text = products_read(folder, name);
        free(name);
        if (text == NULL) {
            return;
        }
        *LIST_PUSH(texts) = text;
    }
}

// The number just before the first `unit` in the text, or 0.
static int figure_before(const char *text, const char *unit) {
    const char *start = strstr(text, unit);
    if (start == NULL) {
        return 0;
    }
    while (start > text && isdigit((unsigned char)start[-1])) {
        start--;
    }
    return (int)strtol(start, NULL, 10);
}

// ptxas info    : Compiling entry function '_Z3addPfi' for 'sm_75'
// ptxas info    : Function properties for _Z3addPfi
//     8 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads
// ptxas info    : Used 24 registers, used 1 barriers, 128 bytes smem, 364 bytes cmem[0]
static void add_compiled(const char *log, KernelInfos *kernels) {
    static const char heading[] = "Compiling entry function '";
    for (const char *at = log; (at = strstr(at, heading)) != NULL;) {
        at += strlen(heading);
        const char *used = strstr(at, ": Used ");
        if (used == NULL) {
            return;
        }
        char *entry = mem_strndup(at, (size_t)(used - at) + strcspn(used, "\n"));
        *LIST_PUSH(kernels) = (KernelInfo){
            .name = mem_strndup(at, strcspn(at, "'")),
            .resources = {.registers = figure_before(entry, " registers"),
                          .static_shared = figure_before(entry, " bytes smem"),
                          .local_bytes = figure_before(entry, " bytes stack frame")},
        };
        free(entry);
    }
}

// A kernel needs what its callees in other files need, which only the linker knows:
// nvlink info    : Function properties for '_Z3addPfi':
// nvlink info    : used 24 registers, used 0 barriers, 8 stack, 128 bytes smem, 364 bytes cmem[0]
static void correct_for_linking(const char *log, KernelInfo *kernel) {
    char *heading = mem_format("Function properties for '%s':", kernel->name);
    const char *at = strstr(log, heading);
    free(heading);
    const char *used = at != NULL ? strstr(at, ": used ") : NULL;
    if (used != NULL) {
        char *entry = mem_strndup(used, strcspn(used, "\n"));
        kernel->resources = (Resources){.registers = figure_before(entry, " registers"),
                                        .static_shared = figure_before(entry, " bytes smem"),
                                        .local_bytes = figure_before(entry, " stack")};
        free(entry);
    }
}

void products_kernels(const char *log, KernelInfos *kernels) {
    add_compiled(log, kernels);
    LIST_EACH (kernel, kernels) {
        correct_for_linking(log, kernel);
    }
}

int products_architecture(const char *log) {
    static const char target[] = "' for 'sm_";
    const char *at = strstr(log, target);
    return at != NULL ? (int)strtol(at + strlen(target), NULL, 10) : 0;
}
