#include "worker/child/blocks.h"

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unwind.h>

#include "worker/child/lines.h"

enum {
    MOST_BLOCKS = 1 << 16,
    LARGEST_STACK = 64 << 20,
};

typedef struct {
    uintptr_t start, end;
    const void *caller;
} HeapBlock;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *tree;
static size_t block_count;

static struct {
    void *(*new_one)(size_t), *(*new_array)(size_t);
    void (*delete_one)(void *), (*delete_array)(void *);
} operators;

// Blocks that overlap are equal.
static int compare_blocks(const void *left, const void *right) {
    const HeapBlock *a = left;
    const HeapBlock *b = right;
    return a->end <= b->start ? -1 : b->end <= a->start ? 1 : 0;
}

static void forget_range(HeapBlock range) {
    for (HeapBlock **found; (found = (HeapBlock **)tfind(&range, &tree, compare_blocks)) != NULL;) {
        HeapBlock *block = *found;
        tdelete(block, &tree, compare_blocks);
        free(block);
        block_count--;
    }
}

static void forget(const void *address) {
    pthread_mutex_lock(&lock);
    forget_range((HeapBlock){.start = (uintptr_t)address, .end = (uintptr_t)address + 1});
    pthread_mutex_unlock(&lock);
}

static void *remember(void *address, size_t bytes, const void *caller) {
    const HeapBlock block = {(uintptr_t)address, (uintptr_t)address + bytes, caller};
    pthread_mutex_lock(&lock);
    if (address != NULL && bytes > 0 && block_count < MOST_BLOCKS) {
        forget_range(block);
        tsearch(memcpy(mem_alloc(1, sizeof block), &block, sizeof block), &tree, compare_blocks);
        block_count++;
    }
    pthread_mutex_unlock(&lock);
    return address;
}

static void *tracked_malloc(size_t bytes) {
    return remember(malloc(bytes), bytes, __builtin_return_address(0));
}

static void *tracked_calloc(size_t count, size_t size) {
    return remember(calloc(count, size), count * size, __builtin_return_address(0));
}

static void *tracked_realloc(void *address, size_t bytes) {
    forget(address);
    return remember(realloc(address, bytes), bytes, __builtin_return_address(0));
}

static void tracked_free(void *address) {
    forget(address);
    free(address);
}

static void *tracked_new(size_t bytes) {
    return remember(operators.new_one(bytes), bytes, __builtin_return_address(0));
}

static void *tracked_new_array(size_t bytes) {
    return remember(operators.new_array(bytes), bytes, __builtin_return_address(0));
}

static void tracked_delete(void *address) {
    forget(address);
    operators.delete_one(address);
}

static void tracked_delete_array(void *address) {
    forget(address);
    operators.delete_array(address);
}

// These two reallocate inside the C library.
static ssize_t tracked_getdelim(char **line, size_t *size, int delimiter, FILE *stream) {
    forget(line != NULL ? *line : NULL);
    return getdelim(line, size, delimiter, stream);
}

static ssize_t tracked_getline(char **line, size_t *size, FILE *stream) {
    return tracked_getdelim(line, size, '\n', stream);
}

static void *find_operator(void *library, const char *name) {
    void *function = dlsym(RTLD_DEFAULT, name);
    return function != NULL ? function : dlsym(library, name);
}

void blocks_start(void *library) {
    operators.new_one = (void *(*)(size_t))find_operator(library, "_Znwm");
    operators.new_array = (void *(*)(size_t))find_operator(library, "_Znam");
    operators.delete_one = (void (*)(void *))find_operator(library, "_ZdlPv");
    operators.delete_array = (void (*)(void *))find_operator(library, "_ZdaPv");
}

AnyFunction blocks_stand_in(const char *name) {
    static const StandIn stand_ins[] = {
        STAND_IN("malloc", tracked_malloc),       STAND_IN("calloc", tracked_calloc),
        STAND_IN("realloc", tracked_realloc),     STAND_IN("free", tracked_free),
        STAND_IN("_Znwm", tracked_new),           STAND_IN("_Znam", tracked_new_array),
        STAND_IN("_ZdlPv", tracked_delete),       STAND_IN("_ZdlPvm", tracked_delete),
        STAND_IN("_ZdaPv", tracked_delete_array), STAND_IN("_ZdaPvm", tracked_delete_array),
        STAND_IN("getline", tracked_getline),     STAND_IN("getdelim", tracked_getdelim),
        STAND_IN("__getdelim", tracked_getdelim),
    };
    return imports_look_up(stand_ins, COUNT_OF(stand_ins), name);
}

AnyFunction blocks_stand_in_for_free(const char *name) {
    return strcmp(name, "free") == 0 ? (AnyFunction)tracked_free : NULL;
}

static bool find_on_heap(uintptr_t address, HostBlock *block) {
    pthread_mutex_lock(&lock);
    HeapBlock *const *node = (HeapBlock *const *)tfind(
        &(HeapBlock){.start = address, .end = address + 1}, &tree, compare_blocks);
    const HeapBlock found = node != NULL ? **node : (HeapBlock){0};
    pthread_mutex_unlock(&lock);
    if (found.caller == NULL) {
        return false;
    }
    const Place place = lines_of_caller(found.caller);
    *block = (HostBlock){found.start, found.end - found.start, "a block of",
                         .origin = {.file = place.file, .line = place.line}};
    return true;
}

static bool find_in_globals(const void *address, HostBlock *block) {
    Dl_info info;
    const Elf64_Sym *symbol = NULL;
    if (dladdr1(address, &info, (void **)&symbol, RTLD_DL_SYMENT) == 0 || symbol == NULL ||
        (uintptr_t)address - (uintptr_t)info.dli_saddr >= symbol->st_size) {
        return false;
    }
    *block = (HostBlock){(uintptr_t)info.dli_saddr, symbol->st_size, .what = "a variable of"};
    return true;
}

static _Unwind_Reason_Code find_frame_end(struct _Unwind_Context *frame, void *data) {
    HostBlock *block = data;
    const uintptr_t end = _Unwind_GetCFA(frame);
    block->bytes = end > block->address ? end - block->address : 0;
    return block->bytes == 0 ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static bool find_on_stack(uintptr_t address, HostBlock *block) {
    *block = (HostBlock){address, .what = "a local variable of at most", .loose = true};
    if (address - (uintptr_t)__builtin_frame_address(0) < LARGEST_STACK) {
        _Unwind_Backtrace(find_frame_end, block);
    }
    return block->bytes > 0;
}

bool blocks_find(const void *address, HostBlock *block) {
    return find_on_heap((uintptr_t)address, block) || find_on_stack((uintptr_t)address, block) ||
           find_in_globals(address, block);
}
