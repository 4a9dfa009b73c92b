#include "sim/exec/builtin.h"

#include "sim/exec/print.h"
#include "sim/exec/region.h"
#include "sim/observe/events.h"
#include "sim/observe/valid/host.h"

enum {
    MAX_ASSERT_TEXT = 4096,
};

static uint32_t *parcel_word(const Caller *caller, Parcel parcel, uint32_t byte) {
    const Warp *warp = caller->warp;
    return (uint32_t *)local_byte(warp, caller->lane,
                                  warp->frame->local_start + parcel.offset + byte);
}

static uint64_t argument(const Caller *caller, size_t index) {
    Parcel parcel = caller->op->call->parameters.items[index];
    uint64_t low = parcel.bytes >= 4 ? *parcel_word(caller, parcel, 0) : 0;
    return parcel.bytes >= 8 ? low | (uint64_t)*parcel_word(caller, parcel, 4) << 32 : low;
}

static uint64_t call_printf(const Caller *caller) {
    return (uint64_t)print_formatted(caller, argument(caller, 0), argument(caller, 1));
}

static uint64_t call_assert(const Caller *caller) {
    Warp *warp = caller->warp;
    Buffer *errors = &warp->worker->errors;
    Shape block = warp->block->index;
    const ThreadIndices *threads = &warp->worker->grid->thread_indices[warp->index];
    size_t condition = 0;
    EACH_LANE (lane, warp->active) {
        Caller thread = {warp, caller->op, lane};
        print_string(&thread, argument(&thread, 1), MAX_ASSERT_TEXT, errors);
        buffer_addf(errors, ":%u: ", (unsigned)argument(&thread, 2));
        print_string(&thread, argument(&thread, 3), MAX_ASSERT_TEXT, errors);
        buffer_addf(errors, ": block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `", block.x, block.y,
                    block.z, threads->axis[0][lane], threads->axis[1][lane],
                    threads->axis[2][lane]);
        condition = errors->length;
        print_string(&thread, argument(&thread, 0), MAX_ASSERT_TEXT, errors);
        buffer_add(errors, "` failed.\n");
    }
    size_t length = errors->length - strlen("` failed.\n") - condition;
    observe_assert(warp, caller->op, (Word){errors->data + condition, length});
}

static uint64_t call_malloc(const Caller *caller) {
    const Allocation *allocation =
        memory_allocate_on_heap(argument(caller, 0), caller->warp->worker->grid->plan->device);
    if (allocation != NULL && caller->warp->watched) {
        valid_watch(allocation);
    }
    return allocation != NULL ? allocation->address : 0;
}

static uint64_t call_free(const Caller *caller) {
    uint64_t address = argument(caller, 0);
    if (address == 0) {
        return 0;
    }
    const Window *window = memory_window(address);
    if (window == NULL || !window->on_device_heap || window->allocation.address != address ||
        window->allocation.storage == NULL) {
        observe_bad_free(caller->warp, caller->op, caller->lane);
    }
    for (size_t i = 0; i < MEMO_COUNT; i++) { // they may hold its storage
        caller->warp->worker->accesses[i].key = 0;
    }
    memory_release(&window->allocation);
    return 0;
}

static const struct {
    const char *name;
    size_t parameter_count;
    uint64_t (*run)(const Caller *caller);
} builtins[] = {
    {"vprintf", 2, call_printf},
    {"__assertfail", 5, call_assert},
    {"malloc", 1, call_malloc},
    {"free", 1, call_free},
};

bool builtin_call(Warp *warp, const Op *call, Mask lanes, const char *name) {
    for (size_t i = 0; i < COUNT_OF(builtins); i++) {
        if (strcmp(builtins[i].name, name) != 0 ||
            builtins[i].parameter_count != call->call->parameters.count) {
            continue;
        }
        EACH_LANE (lane, lanes) {
            Caller caller = {warp, call, lane};
            uint64_t result = builtins[i].run(&caller);
            LIST_EACH (parcel, &call->call->results) {
                for (uint32_t byte = 0; byte + 4 <= parcel->bytes && byte < sizeof result;
                     byte += 4) {
                    *parcel_word(&caller, *parcel, byte) = (uint32_t)(result >> (8 * byte));
                }
            }
        }
        return true;
    }
    return false;
}
