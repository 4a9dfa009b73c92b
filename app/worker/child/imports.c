#include "worker/child/imports.h"

#include <dlfcn.h>
#include <link.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#if defined(__aarch64__)
#define CALL_SLOT R_AARCH64_JUMP_SLOT
#define ADDRESS_SLOT R_AARCH64_GLOB_DAT
#else
#define CALL_SLOT R_X86_64_JUMP_SLOT
#define ADDRESS_SLOT R_X86_64_GLOB_DAT
#endif

AnyFunction imports_look_up(const StandIn *table, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(table[i].name, name) == 0) {
            return table[i].function;
        }
    }
    return NULL;
}

// The loader has already turned the entries that are offsets into addresses.
static uintptr_t dynamic_entry(const struct link_map *map, Elf64_Sxword tag) {
    for (const Elf64_Dyn *entry = map->l_ld; entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag == tag) {
            return entry->d_un.d_val;
        }
    }
    return 0;
}

static void fill_slot(uintptr_t slot, AnyFunction function) {
    const uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE);
    if (mprotect((void *)(slot - slot % page), page, PROT_READ | PROT_WRITE) == 0) {
        *(AnyFunction *)slot = function;
    }
}

static void replace_in_table(const struct link_map *map, Elf64_Sxword table, Elf64_Sxword size,
                             AnyFunction (*choose)(const char *name)) {
    const Elf64_Sym *symbols = (const Elf64_Sym *)dynamic_entry(map, DT_SYMTAB);
    const char *names = (const char *)dynamic_entry(map, DT_STRTAB);
    const Elf64_Rela *rows = (const Elf64_Rela *)dynamic_entry(map, table);
    const size_t count = dynamic_entry(map, size) / sizeof *rows;
    for (size_t i = 0; symbols != NULL && rows != NULL && i < count; i++) {
        const Elf64_Sym *symbol = &symbols[ELF64_R_SYM(rows[i].r_info)];
        const uint64_t type = ELF64_R_TYPE(rows[i].r_info);
        if ((type == CALL_SLOT || type == ADDRESS_SLOT) && symbol->st_shndx == SHN_UNDEF) {
            const AnyFunction function = choose(names + symbol->st_name);
            if (function != NULL) {
                fill_slot(map->l_addr + rows[i].r_offset, function);
            }
        }
    }
}

void imports_replace(void *library, AnyFunction (*choose)(const char *name)) {
    const struct link_map *map = NULL;
    if (library != NULL && dlinfo(library, RTLD_DI_LINKMAP, (void *)&map) == 0) {
        replace_in_table(map, DT_JMPREL, DT_PLTRELSZ, choose);
        replace_in_table(map, DT_RELA, DT_RELASZ, choose);
    }
}
