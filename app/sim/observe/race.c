#include "sim/observe/race.h"

#include <stdlib.h>

#include "sim/observe/finding.h"
#include "sim/observe/race_judge.h"

enum {
    BUCKET_COUNT = 256,
    MAX_LEDGER_SIZE = 1 << 20,
    MAX_PUT_OFF = 1 << 13,
    BASE_ALLOWANCE = 64 << 20, // bytes; each allocation that the launch uses adds to it
};

// An allocation that the launch has used.
typedef struct Watch Watch;
struct Watch {
    const Window *window;
    Trail trail; // it has no pages if it needs no watching
    Watch *next;
};

struct GridRaces {
    _Atomic(Watch *) buckets[BUCKET_COUNT];
    Allowance allowance;
    atomic_bool blocks_meet;
    Timeline timeline; // of a grid whose blocks run in order
};

// Where the lanes of an access lie.
typedef struct {
    int32_t distances[WARP_LANES];
    uint32_t first;
    Mask lanes;
    Stamp stamp; // of lane 0
    uint8_t shift;
} Footprint;

// Reads cannot race until there is a write. Most phases of a kernel only read an array or only
// write it, so reads are put off, and dropped unseen at the next barrier if no write has come.
typedef struct {
    Trail trail;
    uint32_t phase; // the time of the barrier since which the next two hold
    bool written;
    LIST(Footprint) put_off;
} SharedWatch;

struct BlockRaces {
    Order order;
    History history;
    Timeline timeline;        // of its own, unless the grid has one
    LIST(SharedWatch) arrays; // by window
};

// Launches

static const Window *argument_window(const Grid *grid, unsigned word) {
    uint64_t address = 0;
    if (word * sizeof address < grid->kernel->routine->function->argument_bytes) {
        memcpy(&address, grid->arguments + word * sizeof address, sizeof address);
    }
    return memory_window(address);
}

static Roots roots_of(const Grid *grid, const Window *window) {
    Roots roots = ROOT_ANY | (window->allocation.name != NULL ? ROOT_VARIABLE : 0);
    for (unsigned word = 0; word < ROOT_ARGUMENT_COUNT; word++) {
        roots |= (Roots)(argument_window(grid, word) == window) << word;
    }
    return roots;
}

static bool works_in_place(const Grid *grid) {
    const Reach *reach = &grid->kernel->reach;
    Roots written = reach->stored | reach->updated;
    Roots aliases = written == 0 ? 0 : (written & ROOT_ANY) != 0 ? ~(Roots)0 : ROOT_ANY;
    for (unsigned word = 0; word < ROOT_ARGUMENT_COUNT; word++) {
        const Window *window = (written >> word & 1) != 0 ? argument_window(grid, word) : NULL;
        aliases |= window != NULL ? roots_of(grid, window) : 0;
    }
    return ((aliases | (written & ROOT_VARIABLE)) & reach->loaded_apart) != 0;
}

void races_start(Grid *grid) {
    uint64_t warps = grid->block_count * grid->warp_count;
    grid->ordered = grid->ordered || works_in_place(grid);
    grid->races = mem_alloc(1, sizeof *grid->races);
    grid->races->allowance = BASE_ALLOWANCE;
    grid->races->timeline = (Timeline){
        .warp_count = grid->warp_count,
        .ledger_size = warps < MAX_LEDGER_SIZE ? warps : MAX_LEDGER_SIZE,
    };
}

void races_finish(Grid *grid) {
    for (size_t i = 0; i < BUCKET_COUNT; i++) {
        for (Watch *watch = grid->races->buckets[i], *next = NULL; watch != NULL; watch = next) {
            next = watch->next;
            trail_free(&watch->trail);
            free(watch);
        }
    }
    free(grid->races->timeline.ledger);
    free(grid->races);
}

// A wrong index mostly shows between neighbours: the first two blocks, or the first two rows.
bool races_allow_helpers(const Grid *grid, uint64_t blocks_done) {
    uint64_t row = grid->plan->grid.x;
    uint64_t trial = row <= grid->block_count / 8 ? row + 1 : 2;
    return blocks_done >= trial && !grid->races->blocks_meet;
}

// Blocks

void races_start_block(Block *block, const Grid *grid) {
    if (block->races == NULL) {
        BlockRaces *races = block->races = mem_alloc(1, sizeof *races);
        races->timeline =
            (Timeline){.warp_count = grid->warp_count, .ledger_size = grid->warp_count};
        races->order.timeline = grid->ordered ? &grid->races->timeline : &races->timeline;
    }
    block->races->history = (History){0};
    order_start(&block->races->order, (uint32_t)block->number);
}

void races_free_block(Block *block) {
    BlockRaces *races = block->races;
    if (races == NULL) {
        return;
    }
    LIST_EACH (array, &races->arrays) {
        trail_free(&array->trail);
        free(array->put_off.items);
    }
    order_free(&races->order);
    free(races->arrays.items);
    free(races->timeline.ledger);
    free(races);
}

void races_fence(Warp *warp) {
    order_fence(&warp->block->races->order, warp->index);
}

void races_meet(Warp *warp, Mask team) {
    order_meet(&warp->block->races->order, warp->index, team, warp->alive);
}

void races_pass_barrier(Block *block, const Op *op) {
    block->races->history.barrier_site = finding_site(block->warps, &block->warps->base, op);
    order_pass_barrier(&block->races->order);
}

void races_arrive(Warp *warp, uint32_t barrier) {
    order_arrive(&warp->block->races->order, warp->index, barrier);
}

void races_release(Block *block, uint32_t barrier, Mask members) {
    order_release(&block->races->order, barrier, members);
}

// Accesses

// A kernel's own `malloc` may give the same window twice in one launch, so those go unwatched.
static Watch *watch_new(const Grid *grid, const Window *window) {
    const Reach *reach = &grid->kernel->reach;
    Roots roots = roots_of(grid, window);
    Watch *watch = mem_alloc(1, sizeof *watch);
    watch->window = window;
    bool mixed = (reach->updated & roots) != 0 && (reach->loaded & roots) != 0;
    if (!window->on_device_heap && ((reach->stored & roots) != 0 || mixed)) {
        trail_init(&watch->trail, window->allocation.bytes + GRANULE_BYTES,
                   &grid->races->allowance);
    }
    return watch;
}

static const Watch *watch_window(const Grid *grid, const Window *window) {
    _Atomic(Watch *) *bucket =
        &grid->races->buckets[(uintptr_t)window / sizeof *window % BUCKET_COUNT];
    for (;;) {
        Watch *first = *bucket;
        for (const Watch *watch = first; watch != NULL; watch = watch->next) {
            if (watch->window == window) {
                return watch;
            }
        }
        Watch *watch = watch_new(grid, window);
        watch->next = first;
        if (atomic_compare_exchange_strong(bucket, &first, watch)) {
            grid->races->allowance += (int64_t)(window->allocation.bytes / 2 * 5);
            return watch;
        }
        trail_free(&watch->trail);
        free(watch);
    }
}

static SharedWatch *watch_array(const Warp *warp, const Region *region) {
    BlockRaces *races = warp->block->races;
    size_t window = (size_t)(region->array - warp->worker->grid->kernel->shared);
    while (races->arrays.count <= window) {
        *LIST_PUSH(&races->arrays) = (SharedWatch){0};
    }
    SharedWatch *array = &races->arrays.items[window];
    if (array->phase != races->order.met) {
        if (array->trail.pages == NULL) {
            trail_init(&array->trail, region->bytes, NULL);
        }
        array->phase = races->order.met;
        array->written = false;
        array->put_off.count = 0;
    }
    return array;
}

// Divides the lanes into runs: neighbours at neighbouring addresses, within one granule.
static void visit_lanes(const Visit *visit, const Footprint *print, uint64_t start) {
    const int32_t *distances = print->distances;
    int32_t size = 1 << print->shift;
    Mask adjacent = LANES_WHERE(lane, distances[lane] - distances[(lane - 1) % WARP_LANES] == size);
    adjacent &= print->lanes & print->lanes << 1;
    Mask left = print->lanes;
    if (visit->store == NULL && (left & (left - 1)) != 0) { // two lanes stand for all at an address
        Mask same = LANES_WHERE(lane, distances[lane] == distances[(lane - 1) % WARP_LANES]);
        same &= left & left << 1;
        left &= ~(same & same << 1);
    }
    while (left != 0) {
        unsigned lane = first_lane(left);
        uint64_t offset = start + print->first + (uint64_t)(int64_t)distances[lane];
        unsigned from = offset % GRANULE_BYTES;
        unsigned count = 1 + first_lane(~(adjacent >> lane >> 1));
        unsigned room = (GRANULE_BYTES - from) >> print->shift;
        count = count < room ? count : room;
        Granule run = {.stamp = stamp_for_thread(print->stamp, print->stamp.thread + lane),
                       .from = (uint8_t)from,
                       .to = (uint8_t)(from + (count << print->shift)),
                       .shift = print->shift};
        race_judge(visit, offset / GRANULE_BYTES, &run);
        left &= ~(ALL_LANES >> (WARP_LANES - count) << lane);
    }
}

static Manner manner_of(const Warp *warp, const Op *op, const Access *access, AccessKind kind) {
    if (kind == ACCESS_ATOMIC) {
        return (op->operation->traits & TRAIT_COUNTS) != 0 ? MANNER_COUNTING : MANNER_SWAPPING;
    }
    if (op_has(op, FLAG_VOLATILE)) {
        return access->pattern == PATTERN_UNIFORM ? MANNER_VOLATILE_FLAG : MANNER_VOLATILE_DATA;
    }
    bool after_fence =
        kind == ACCESS_STORE && warp->block->races->order.warps[warp->index].just_fenced;
    return op_has(op, FLAG_POLLS) || after_fence ? MANNER_SIGNAL : MANNER_PLAIN;
}

// Nobody can mend what lies wholly within a library, so that has the site 0 and goes unchecked.
static uint16_t site_of(const Warp *warp, const Op *op, unsigned element) {
    const Location *locations = warp->worker->grid->kernel->module->source.locations.items;
    uint32_t site = op->parts[element] != NULL ? locations[op->parts[element]->location].site : 0;
    site = site != 0 ? site : finding_site(warp, warp->frame, op);
    return site <= UINT16_MAX ? (uint16_t)site : 0;
}

static void trace(Footprint *print, const Access *access, Stamp stamp, unsigned bytes) {
    memcpy(print->distances, access->distances, sizeof print->distances);
    print->first = access->first;
    print->lanes = access->lanes;
    print->stamp = stamp;
    print->shift = (uint8_t)__builtin_ctz(bytes);
}

static Visit visit_of(Warp *warp, const Op *op, const Region *region, const Trail *trail) {
    const Grid *grid = warp->worker->grid;
    const Allocation *allocation = region->window != NULL ? &region->window->allocation : NULL;
    uint64_t lead = allocation != NULL ? allocation->address % GRANULE_BYTES : 0;
    return (Visit){
        .warp = warp,
        .order = &warp->block->races->order,
        .history = &warp->block->races->history,
        .trail = trail,
        .region = region,
        .storage = allocation != NULL ? allocation->storage - lead : region->storage,
        .lead = lead,
        .element_bytes = type_facts[op->mode.type].bytes,
        .is_shared = allocation == NULL,
        .among_threads = !grid->ordered,
        .blocks_meet = &grid->races->blocks_meet,
    };
}

// Checks `bytes` of each lane's access, from the given element of its vector on.
static void check(Warp *warp, const Op *op, const Access *access, const Trail *trail,
                  SharedWatch *array, Stamp stamp, unsigned element, unsigned bytes) {
    uint32_t skipped = element * type_facts[op->mode.type].bytes;
    if (array != NULL && !array->written && !stamp.writes && array->put_off.count < MAX_PUT_OFF) {
        Footprint *print = array->put_off.count < array->put_off.capacity
                               ? &array->put_off.items[array->put_off.count++]
                               : LIST_PUSH(&array->put_off);
        trace(print, access, stamp, bytes);
        print->first += skipped;
        return;
    }
    Visit visit = visit_of(warp, op, &access->region, trail);
    if (array != NULL && !array->written) {
        array->written = true;
        LIST_EACH (read, &array->put_off) {
            visit_lanes(&visit, read, 0);
        }
    }
    bool from_registers = (op->operation->traits & (TRAIT_LOAD | TRAIT_STORE)) == TRAIT_STORE;
    visit.store = from_registers ? op : NULL;
    visit.first_element = element;
    visit.element_bytes =
        op->operation->traits & (TRAIT_LOAD | TRAIT_STORE) ? visit.element_bytes : bytes;
    Footprint print;
    trace(&print, access, stamp, bytes);
    visit_lanes(&visit, &print, (uint64_t)(access->region.storage - visit.storage) + skipped);
}

static void check_access(Warp *warp, const Op *op, const Access *access, Manner manner,
                         bool writes) {
    const Region *region = &access->region;
    const Order *order = &warp->block->races->order;
    SharedWatch *array = region->window == NULL ? watch_array(warp, region) : NULL;
    const Trail *trail =
        array != NULL ? &array->trail : &watch_window(warp->worker->grid, region->window)->trail;
    if (trail->pages == NULL) {
        return;
    }
    Stamp stamp = {.block = order->block,
                   .site = site_of(warp, op, 0),
                   .thread = warp->index * WARP_LANES & THREAD_MASK,
                   .manner = manner & 15,
                   .writes = writes,
                   .updates = op_has(op, FLAG_UPDATES),
                   .time = order->timeline->now};
    // An access that was merged from those of several lines is taken apart again.
    unsigned parts = 1;
    for (unsigned i = 1; i < MAX_OUTPUTS && op->parts[i] != NULL; i++) {
        parts = site_of(warp, op, i) != stamp.site ? op->mode.elements : parts;
    }
    for (unsigned i = 0; i < parts; i++) {
        stamp.site = i > 0 ? site_of(warp, op, i) : stamp.site;
        if (stamp.site != 0) {
            check(warp, op, access, trail, array, stamp, i,
                  parts > 1 ? type_facts[op->mode.type].bytes : access->bytes);
        }
    }
}

void races_access(Warp *warp, const Op *op, const Access *access, AccessKind kind) {
    Order *order = &warp->block->races->order;
    Manner manner = manner_of(warp, op, access, kind);
    bool writes = kind != ACCESS_LOAD;
    check_access(warp, op, access, manner, writes);
    if (op_has(op, FLAG_RELEASE)) {
        order_fence(order, warp->index);
    }
    if (writes) {
        order->warps[warp->index].just_fenced = false;
    }
    if (manner < MANNER_VOLATILE_DATA) {
        return;
    }
    bool is_data = (manner == MANNER_VOLATILE_DATA && access->region.space == SPACE_SHARED) ||
                   (op_has(op, FLAG_VOLATILE) && op_has(op, FLAG_UPDATES));
    if (writes) {
        order_signal(order, warp->index, !is_data);
    }
    if ((!writes && !is_data) || op_has(op, FLAG_RESULT_USED)) {
        order_acquire(order, warp->index);
    }
}
