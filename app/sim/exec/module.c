#include "sim/exec/module.h"

#include <pthread.h>
#include <stdlib.h>

#include "sim/exec/table.h"

enum {
    DYNAMIC_SHARED_ALIGNMENT = 16,
    MAX_STATIC_SHARED = 1 << 20,
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Module *latest_module;

static bool allocate_variable(Module *module, size_t index, int device, Error *error) {
    const Variable *variable = &module->source.variables.items[index];
    MemoryKind kind = variable->managed                ? MEMORY_MANAGED
                      : variable->space == SPACE_CONST ? MEMORY_CONSTANT
                                                       : MEMORY_VARIABLE;
    const Allocation *allocation =
        memory_allocate_variable(kind, variable->bytes, device, variable->name);
    if (allocation == NULL) {
        return FAIL(error, STATUS_ENVIRONMENT,
                    "This machine has too little memory for the %s of `%s`. Make it smaller.",
                    number_bytes(variable->bytes).text, variable->name);
    }
    module->allocations[index] = allocation;
    module->addresses[index] = allocation->address;
    return true;
}

// The first definition of a linked variable serves all the files that name it.
static size_t definition_of(const Source *source, size_t index) {
    const Variable *variables = source->variables.items;
    for (size_t i = 0; variables[index].linked && i < source->variables.count; i++) {
        if (variables[i].linked && !variables[i].external &&
            strcmp(variables[i].name, variables[index].name) == 0) {
            return i;
        }
    }
    return index;
}

// A variable that gets no address here stops the thread that uses it.
static bool place_variables(Module *module, int device, Error *error) {
    uint32_t shared_count = 0;
    for (size_t i = 0; i < module->source.variables.count; i++) {
        const Variable *variable = &module->source.variables.items[i];
        if (definition_of(&module->source, i) != i) {
            continue;
        }
        if (variable->space == SPACE_SHARED && variable->external) {
            module->addresses[i] = shared_window_origin(DYNAMIC_SHARED_WINDOW);
        } else if (variable->space == SPACE_SHARED) {
            uint32_t first = DYNAMIC_SHARED_WINDOW + 1;
            module->addresses[i] =
                shared_window_origin(first + shared_count++ % (SHARED_WINDOW_COUNT - first));
        } else if (variable->space == SPACE_PARAM && !variable->in_frame) {
            module->addresses[i] = PRIVATE_ORIGIN + variable->offset;
        } else if (!variable->in_frame && !variable->external &&
                   !allocate_variable(module, i, device, error)) {
            return false;
        }
    }
    for (size_t i = 0; i < module->source.variables.count; i++) {
        module->addresses[i] = module->addresses[definition_of(&module->source, i)];
    }
    return true;
}

static void write_first_value(const Module *module, size_t index) {
    const Variable *variable = &module->source.variables.items[index];
    unsigned char *storage = module->allocations[index]->storage;
    memcpy(storage, buffer_text(&variable->initial), variable->initial.length);
    LIST_EACH (relocation, &variable->relocations) {
        Operand target = relocation->target;
        uint64_t address = target.kind == OPERAND_FUNCTION
                               ? FIRST_FUNCTION_ADDRESS + target.index
                               : module->addresses[target.index] + target.bits;
        address >>= relocation->shift;
        memcpy(storage + relocation->offset, &address, relocation->bytes);
    }
}

static void module_free(Module *module) {
    for (size_t i = 0; module->allocations != NULL && i < module->source.variables.count; i++) {
        if (module->allocations[i] != NULL) {
            memory_release(module->allocations[i]);
        }
    }
    free(module->allocations);
    free(module->addresses);
    source_free(&module->source);
    free(module);
}

Module *module_load(const char *ptx, int device, Error *error) {
    Module *module = mem_alloc(1, sizeof *module);
    const Source *source = &module->source;
    if (!source_parse(&module->source, ptx, error)) {
        module_free(module);
        return NULL;
    }
    module->addresses = mem_alloc(source->variables.count, sizeof *module->addresses);
    module->allocations = mem_alloc(source->variables.count, sizeof *module->allocations);
    if (!place_variables(module, device, error)) {
        module_free(module);
        return NULL;
    }
    for (size_t i = 0; i < source->variables.count; i++) {
        if (module->allocations[i] != NULL) {
            write_first_value(module, i);
        }
    }
    module->routines = mem_alloc(source->functions.count, sizeof *module->routines);
    module->kernels = mem_alloc(source->functions.count, sizeof *module->kernels);

    pthread_mutex_lock(&lock);
    module->earlier = latest_module;
    latest_module = module;
    pthread_mutex_unlock(&lock);
    return module;
}

void module_reset(Module *module) {
    for (size_t i = 0; i < module->source.variables.count; i++) {
        const Allocation *allocation = module->allocations[i];
        if (allocation != NULL && allocation->storage != NULL) {
            memset(allocation->storage, 0, allocation->bytes);
            write_first_value(module, i);
        }
    }
}

int module_target(const Module *module) {
    return module->source.target;
}

const Allocation *module_variable(const Module *module, const char *name) {
    for (size_t i = 0; i < module->source.variables.count; i++) {
        if (module->allocations[i] != NULL && strcmp(module->allocations[i]->name, name) == 0) {
            return module->allocations[i];
        }
    }
    return NULL;
}

static const Routine *decoded(Module *module, uint32_t function) {
    Routine *routine = &module->routines[function];
    if (routine->function == NULL) {
        Target target = {&module->source,      module->addresses, FIRST_FUNCTION_ADDRESS,
                         table_for_this_cpu(), &table_refusal,    table_run_guarded};
        routine_decode(routine, &module->source.functions.items[function], &target);
    }
    return routine;
}

static void lay_out_shared(const Module *module, Kernel *kernel, const bool *used) {
    uint64_t top = 0;
    for (size_t i = 0; i < module->source.variables.count; i++) {
        const Variable *variable = &module->source.variables.items[i];
        SharedArray *array =
            &kernel
                 ->shared[module->addresses[i] >> SHARED_WINDOW_SHIFT & (SHARED_WINDOW_COUNT - 1)];
        if (used[i] && variable->external) {
            array->name = variable->name;
        } else if (used[i]) {
            top = round_up(top, variable->alignment);
            if (array->name != NULL || top + variable->bytes > MAX_STATIC_SHARED) {
                kernel->too_much = "shared memory";
                return;
            }
            *array = (SharedArray){variable->name, (uint32_t)top, (uint32_t)variable->bytes};
            top += variable->bytes;
        }
    }
    kernel->static_shared_bytes = (uint32_t)round_up(top, DYNAMIC_SHARED_ALIGNMENT);
    kernel->shared[DYNAMIC_SHARED_WINDOW].offset = kernel->static_shared_bytes;
}

static void reach(Indexes *reached, bool *seen, uint32_t function) {
    if (!seen[function]) {
        seen[function] = true;
        *LIST_PUSH(reached) = function;
    }
}

static Kernel *build_kernel(Module *module, uint32_t entry) {
    const Source *source = &module->source;
    Kernel *kernel = mem_alloc(1, sizeof *kernel);
    kernel->module = module;
    kernel->routine = decoded(module, entry);
    kernel->spread_axes = ~0U;
    kernel->too_much = kernel->routine->function->clustered ? "blocks in a cluster" : NULL;

    bool *seen = mem_alloc(source->functions.count, sizeof *seen);
    bool *used = mem_alloc(source->variables.count, sizeof *used);
    Indexes reached = {0};
    reach(&reached, seen, entry);
    for (size_t i = 0; i < reached.count; i++) {
        const Routine *routine = decoded(module, reached.items[i]);
        const char *name = routine->function->name;
        kernel->ordered |=
            routine->ordered || strcmp(name, "malloc") == 0 || strcmp(name, "free") == 0;
        kernel->has_atomics |= routine->has_atomics;
        kernel->asserts |= strcmp(name, "__assertfail") == 0;
        kernel->spread_axes &= routine->spread_axes;
        kernel->reach.loaded |= routine->reach.loaded;
        kernel->reach.stored |= routine->reach.stored;
        kernel->reach.updated |= routine->reach.updated;
        kernel->reach.loaded_apart |= routine->reach.loaded_apart;
        if (routine->scratch_bytes > kernel->scratch_bytes) {
            kernel->scratch_bytes = routine->scratch_bytes;
        }
        LIST_EACH (variable, &routine->shared_variables) {
            used[definition_of(source, *variable)] = true;
        }
        LIST_EACH (callee, &routine->callees) {
            reach(&reached, seen, *callee);
        }
        for (uint32_t j = 0; routine->calls_through_pointer && j < source->functions.count; j++) {
            if (!source->functions.items[j].is_kernel) {
                reach(&reached, seen, j);
            }
        }
    }
    lay_out_shared(module, kernel, used);
    free(reached.items);
    free(used);
    free(seen);
    return kernel;
}

const Kernel *module_kernel(Module *module, const char *name) {
    for (uint32_t i = 0; i < module->source.functions.count; i++) {
        const Function *function = &module->source.functions.items[i];
        if (function->is_kernel && function->defined && strcmp(function->name, name) == 0) {
            pthread_mutex_lock(&lock);
            if (module->kernels[i] == NULL) {
                module->kernels[i] = build_kernel(module, i);
            }
            pthread_mutex_unlock(&lock);
            return module->kernels[i];
        }
    }
    return NULL;
}

uint32_t kernel_max_threads(const Kernel *kernel) {
    return kernel->routine->function->max_threads;
}
