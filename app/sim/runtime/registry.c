#include "sim/runtime/registry.h"

#include <string.h>

#include "gpu/architecture.h"

typedef struct {
    const void *host;
    const char *name; // mangled
    size_t file;
    Function *on_device; // one for each; `kernel` is NULL until it is first needed
} KernelEntry;

typedef struct {
    const void *host;
    const char *name;
    size_t file;
    void **managed; // the host's pointer to a __managed__ variable, else NULL
} VariableEntry;

static LIST(KernelEntry) kernels;
static LIST(VariableEntry) variables;
static size_t file_count;
static Module **modules; // for each device, one for each PTX text

// A file's handle is its number, counted from 1.
static size_t file_of(void **handle) {
    return (uintptr_t)handle - 1;
}

static Module **module_slot(size_t file, int device) {
    const SimConfig *config = call_config();
    if (modules == NULL) {
        modules = mem_alloc(config->ptx_count * (size_t)config->device_count, sizeof *modules);
    }
    return &modules[(size_t)device * config->ptx_count + file];
}

// Something registered by file N should be in PTX text N. In case the linker changed the order,
// `attempt` counts on through the others. NULL, with a finding, if the text cannot be parsed.
static Module *candidate(size_t file, size_t attempt, int device) {
    const SimConfig *config = call_config();
    const size_t index = (file + attempt) % config->ptx_count;
    Module **slot = module_slot(index, device);
    Error error;
    if (*slot == NULL && (*slot = module_load(config->ptx[index], device, &error)) == NULL) {
        call_refuse(cudaErrorInvalidPtx, "unsupported", "%s", error.message);
    }
    return *slot;
}

static Resources resources_of(const char *name) {
    const SimConfig *config = call_config();
    for (size_t i = 0; i < config->kernel_count; i++) {
        if (strcmp(config->kernels[i].name, name) == 0) {
            return config->kernels[i].resources;
        }
    }
    return (Resources){0};
}

static cudaError_t check_target(int target) {
    const GpuModel *model = call_config()->model;
    if (target <= architecture_capability(model)) {
        return cudaSuccess;
    }
    return call_refuse(cudaErrorNoKernelImageForDevice, "invalid-launch",
                       "The kernel was compiled for sm_%d, and the %s has compute capability "
                       "%d.%d. Code never runs on an older GPU than it was built for. Compile it "
                       "for this GPU with -arch, or choose a newer GPU.",
                       target, model->name, model->major, model->minor);
}

static cudaError_t load_function(const KernelEntry *entry, int device, Function *function) {
    for (size_t attempt = 0; attempt < call_config()->ptx_count; attempt++) {
        Module *module = candidate(entry->file, attempt, device);
        if (module == NULL) {
            return cudaErrorInvalidPtx;
        }
        const Kernel *kernel = module_kernel(module, entry->name);
        if (kernel != NULL) {
            *function = (Function){
                .kernel = kernel,
                .resources = resources_of(entry->name),
                .target = module_target(module),
                .shared_limit = call_config()->model->shared_per_block,
                .carveout = cudaSharedmemCarveoutDefault,
            };
            return cudaSuccess;
        }
    }
    return call_refuse(cudaErrorInvalidDeviceFunction, "unsupported",
                       "The simulator has no PTX for the kernel %s. It runs only kernels whose "
                       "source it was given, so add that .cu file, or run on a GPU.",
                       entry->name);
}

cudaError_t registry_function(const void *host_function, Function **function) {
    const int device = context_current()->device;
    LIST_EACH (entry, &kernels) {
        if (entry->host == host_function) {
            *function = &entry->on_device[device];
            const cudaError_t error =
                (*function)->kernel != NULL ? cudaSuccess : load_function(entry, device, *function);
            return error != cudaSuccess ? error : check_target((*function)->target);
        }
    }
    return host_function == NULL ? cudaErrorInvalidDeviceFunction : cudaErrorInvalidResourceHandle;
}

static const Allocation *load_variable(const VariableEntry *entry, int device) {
    for (size_t attempt = 0; attempt < call_config()->ptx_count; attempt++) {
        const Module *module = candidate(entry->file, attempt, device);
        if (module == NULL) {
            return NULL;
        }
        const Allocation *variable = module_variable(module, entry->name);
        if (variable != NULL) {
            return variable;
        }
    }
    call_refuse(cudaErrorInvalidSymbol, "unsupported",
                "The simulator has no PTX for the variable %s. Add the .cu file that defines it, "
                "or run on a GPU.",
                entry->name);
    return NULL;
}

static const VariableEntry *variable_entry(const void *symbol) {
    LIST_EACH (entry, &variables) {
        if (symbol != NULL && symbol == (entry->managed != NULL ? *entry->managed : entry->host)) {
            return entry;
        }
    }
    return NULL;
}

cudaError_t registry_variable(const void *symbol, const Allocation **variable) {
    const VariableEntry *entry = variable_entry(symbol);
    if (entry == NULL) {
        return call_refuse(cudaErrorInvalidSymbol, "host-pointer-on-device",
                           "%s was given something that is not a __device__ or __constant__ "
                           "variable. Pass the variable itself, with no & and no quotes. For "
                           "memory from cudaMalloc, use cudaMemcpy.",
                           call_name());
    }
    *variable = load_variable(entry, entry->managed != NULL ? 0 : context_current()->device);
    return *variable != NULL ? cudaSuccess : cudaErrorInvalidSymbol;
}

bool registry_is_symbol(const void *address) {
    return variable_entry(address) != NULL;
}

static void copy_managed(int from, int to) {
    LIST_EACH (entry, &variables) {
        if (entry->managed != NULL && from != to) {
            const Allocation *source = load_variable(entry, from);
            const Allocation *destination = load_variable(entry, to);
            if (source != NULL && destination != NULL) {
                memcpy(destination->storage, source->storage, source->bytes);
            }
        }
    }
}

void registry_lend_managed(int device) {
    copy_managed(0, device);
}

void registry_return_managed(int device) {
    copy_managed(device, 0);
}

void registry_reset(int device) {
    for (size_t file = 0; file < call_config()->ptx_count; file++) {
        Module *module = *module_slot(file, device);
        if (module != NULL) {
            module_reset(module);
        }
    }
    LIST_EACH (entry, &kernels) {
        entry->on_device[device].kernel = NULL;
    }
}

// The rest is what nvcc's generated code calls. crt/host_runtime.h in the toolkit declares it.

void **__cudaRegisterFatBinary(void *fat_binary) {
    (void)fat_binary; // the PTX comes as text, in the configuration
    call_lock();
    void **handle = (void **)++file_count;
    call_unlock();
    return handle;
}

void __cudaRegisterFatBinaryEnd(void **handle) {
    (void)handle;
}

void __cudaUnregisterFatBinary(void **handle) {
    (void)handle;
}

// It also gets six arguments that are always -1 and null.
void __cudaRegisterFunction(void **handle, const char *host, char *stub_name, const char *name) {
    (void)stub_name;
    call_lock();
    *LIST_PUSH(&kernels) = (KernelEntry){
        .host = host,
        .name = name,
        .file = file_of(handle),
        .on_device = mem_alloc((size_t)call_config()->device_count, sizeof(Function)),
    };
    call_unlock();
}

static void add_variable(VariableEntry entry) {
    call_lock();
    *LIST_PUSH(&variables) = entry;
    call_unlock();
}

// These two also get a size and some flags, which the PTX repeats.
void __cudaRegisterVar(void **handle, const char *host, char *stub_name, const char *name) {
    (void)stub_name;
    add_variable((VariableEntry){.host = host, .name = name, .file = file_of(handle)});
}

void __cudaRegisterManagedVar(void **handle, void **pointer, char *stub_name, const char *name) {
    (void)stub_name;
    add_variable((VariableEntry){.managed = pointer, .name = name, .file = file_of(handle)});
}

// Called before the host first uses one of the file's __managed__ variables.
char __cudaInitModule(void **handle) {
    bool ready = true;
    call_lock();
    LIST_EACH (entry, &variables) {
        if (entry->managed != NULL && entry->file == file_of(handle)) {
            const Allocation *variable = load_variable(entry, 0);
            *entry->managed = variable != NULL ? (void *)variable->address : NULL;
            ready = ready && variable != NULL;
        }
    }
    call_unlock();
    return (char)ready;
}
