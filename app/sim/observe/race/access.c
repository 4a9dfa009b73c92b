// From a warp's access to runs of bytes, and to what it tells other threads.

#include "sim/observe/finding.h"
#include "sim/observe/masks.h"
#include "sim/observe/race/state.h"

enum {
    MAX_PUT_OFF = 1 << 13
};

// Judges `count` lanes at neighbouring addresses, a granule at a time.
static void visit_run(const Visit *visit, Stamp stamp, uint64_t offset, unsigned count,
                      uint8_t shift) {
    while (count > 0) {
        unsigned from = offset % GRANULE_BYTES;
        unsigned room = (GRANULE_BYTES - from) >> shift;
        unsigned taken = count < room ? count : room;
        Granule run = {.stamp = stamp,
                       .from = (uint8_t)from,
                       .to = (uint8_t)(from + (taken << shift)),
                       .shift = shift};
        race_judge(visit, offset / GRANULE_BYTES, &run);
        stamp = stamp_shifted(stamp, taken);
        offset += taken << shift;
        count -= taken;
    }
}

// Judges `bytes` from `start` in each lane. The stamp is lane 0's.
static void visit_lanes(const Visit *visit, const Footprint *print, Stamp stamp, uint64_t start,
                        unsigned bytes) {
    const int32_t *distances = print->distances;
    uint8_t shift = (uint8_t)__builtin_ctz(bytes);
    Mask left = print->lanes;
    if (print->unbroken) {
        unsigned count = last_lane(left) - first_lane(left) + 1;
        visit_run(visit, stamp_shifted(stamp, first_lane(left)), start, count, shift);
        return;
    }
    int32_t previous = INT32_MIN;
    unsigned repeats = 0;
    while (left != 0) {
        unsigned lane = first_lane(left);
        unsigned count = 1;
        for (left &= left - 1;
             (left >> (lane + count - 1) & 2) != 0 &&
             distances[lane + count] - distances[lane] == (int32_t)(count * bytes);
             left &= left - 1) {
            count++;
        }
        // Two lanes stand for all that are at one address, unless each stores a value of its own.
        repeats = distances[lane] == previous && count == 1 ? repeats + 1 : 0;
        previous = distances[lane];
        if (repeats < 2 || visit->store != NULL) {
            visit_run(visit, stamp_shifted(stamp, lane), start + (uint64_t)(int64_t)previous, count,
                      shift);
        }
    }
}

// Gives each element the site of its own instruction, if they were merged from several lines.
static bool find_part_sites(const Visit *visit, const Footprint *print, uint32_t *sites) {
    const Location *locations = visit->warp->worker->grid->kernel->module->source.locations.items;
    const Op *op = print->op;
    bool differ = false;
    for (unsigned i = 0; i < MAX_OUTPUTS && op->parts[i] != NULL; i++) {
        uint32_t site = locations[op->parts[i]->location].site;
        sites[i] = site != 0 ? site : print->site;
        differ |= sites[i] != sites[0];
    }
    return differ;
}

// A header's code has no site, or that of the line that it was inlined at.
static bool is_library_code(const Warp *warp, const Op *op) {
    const Location *locations = warp->worker->grid->kernel->module->source.locations.items;
    const Location *own = &locations[op->instruction->location];
    return own->site == locations[own->inlined_at].site;
}

static void visit_footprint(Visit *visit, const Footprint *print) {
    const Op *op = print->op;
    unsigned effect = op->operation->traits & (TRAIT_LOAD | TRAIT_STORE); // none for `cp.async`
    visit->in_library = is_library_code(visit->warp, op);
    visit->store = effect == TRAIT_STORE ? op : NULL;
    visit->element_bytes = effect != 0 ? type_facts[op->mode.type].bytes : print->bytes;
    uint64_t start = (uint64_t)(visit->region->storage - visit->storage) + print->first;
    uint32_t sites[MAX_OUTPUTS] = {print->site};
    unsigned parts = find_part_sites(visit, print, sites) ? op->mode.elements : 1;
    for (unsigned i = 0; i < parts; i++) {
        Stamp stamp = {.thread = (unsigned)print->warp * WARP_LANES & THREAD_MASK,
                       .manner = (unsigned)print->manner & MANNER_MASK,
                       .writes = print->writes,
                       .updates = op_has(op, FLAG_UPDATES),
                       .site = (uint16_t)sites[i],
                       .block = visit->order->block,
                       .time = print->time};
        visit->first_element = i;
        visit_lanes(visit, print, stamp, start + (uint64_t)i * visit->element_bytes,
                    parts > 1 ? visit->element_bytes : print->bytes);
    }
}

static Visit visit_of(Warp *warp, const Region *region, const Trail *trail) {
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
        .is_shared = allocation == NULL,
        .among_threads = !grid->ordered,
        .blocks_meet = &grid->races->blocks_meet,
    };
}

// False if the access goes unchecked: nobody can mend what lies wholly within a library.
ALWAYS_INLINE bool trace(Footprint *print, const Warp *warp, const Op *op, const Access *access,
                         Manner manner, bool writes) {
    print->op = op;
    print->first = access->first;
    print->lanes = access->lanes;
    print->site = finding_site(warp, warp->frame, op);
    print->time = warp->block->races->order.timeline->now;
    print->warp = (uint8_t)warp->index;
    print->bytes = (uint8_t)access->bytes;
    print->manner = (uint8_t)manner;
    print->writes = writes;
    print->unbroken = access->unbroken && op->parts[0] == NULL;
    if (!print->unbroken) {
        memcpy(print->distances, access->distances, sizeof print->distances);
    }
    return print->site != 0 && print->site <= UINT16_MAX;
}

static __attribute__((noinline)) void check(Warp *warp, const Op *op, const Access *access,
                                            const Trail *trail, Manner manner, bool writes) {
    Footprint print;
    if (trace(&print, warp, op, access, manner, writes)) {
        Visit visit = visit_of(warp, &access->region, trail);
        visit_footprint(&visit, &print);
    }
}

static __attribute__((noinline)) SharedWatch *start_phase(BlockRaces *races, size_t window,
                                                          uint64_t bytes) {
    while (races->arrays.count <= window) {
        *LIST_PUSH(&races->arrays) = (SharedWatch){0};
    }
    SharedWatch *array = &races->arrays.items[window];
    if (array->trail.pages == NULL) {
        trail_init(&array->trail, bytes, NULL);
    }
    array->phase = races->order.met;
    array->written = false;
    array->put_off.count = 0;
    return array;
}

static __attribute__((noinline)) void catch_up(Warp *warp, const Region *region,
                                               SharedWatch *array) {
    Visit visit = visit_of(warp, region, &array->trail);
    array->written = true;
    LIST_EACH (read, &array->put_off) {
        visit_footprint(&visit, read);
    }
}

ALWAYS_INLINE void check_shared(Warp *warp, const Op *op, const Access *access, Manner manner,
                                bool writes) {
    BlockRaces *races = warp->block->races;
    size_t window = (size_t)(access->region.array - warp->worker->grid->kernel->shared);
    SharedWatch *array =
        window < races->arrays.count && races->arrays.items[window].phase == races->order.met
            ? &races->arrays.items[window]
            : start_phase(races, window, access->region.bytes);
    size_t count = array->put_off.count;
    if (!array->written && !writes && count < MAX_PUT_OFF) {
        Footprint *print = count < array->put_off.capacity ? &array->put_off.items[count]
                                                           : LIST_PUSH(&array->put_off);
        array->put_off.count = count + trace(print, warp, op, access, manner, false);
        return;
    }
    if (!array->written) {
        catch_up(warp, &access->region, array);
    }
    check(warp, op, access, &array->trail, manner, writes);
}

ALWAYS_INLINE void check_global(Warp *warp, const Op *op, const Access *access, Manner manner,
                                bool writes) {
    const Grid *grid = warp->worker->grid;
    const Window *window = access->region.window;
    const Watch *watch = *races_bucket(grid, window);
    if (watch == NULL || watch->window != window) {
        watch = races_watch(grid, window);
    }
    if (watch->trail.pages != NULL) {
        check(warp, op, access, &watch->trail, manner, writes);
    }
}

// One value that `volatile` hands to several threads of a block needs a barrier like any other.
static bool is_broadcast(const Op *op, const Access *access) {
    return op_has(op, FLAG_AS_DATA) && !op_has(op, FLAG_UPDATES) &&
           access->region.space == SPACE_SHARED && access->pattern == PATTERN_UNIFORM &&
           access->lane_count > 1;
}

static Manner manner_of(const Warp *warp, const Op *op, const Access *access, AccessKind kind) {
    if (kind == ACCESS_ATOMIC) {
        return (op->operation->traits & TRAIT_COUNTS) != 0 ? MANNER_COUNTING : MANNER_SWAPPING;
    }
    if (is_broadcast(op, access)) {
        return MANNER_PLAIN;
    }
    if (op_has(op, FLAG_VOLATILE)) {
        return access->pattern == PATTERN_UNIFORM ? MANNER_VOLATILE_FLAG : MANNER_VOLATILE_DATA;
    }
    bool after_fence =
        kind == ACCESS_STORE && warp->block->races->order.warps[warp->index].just_fenced;
    return op_has(op, FLAG_POLLS) || after_fence ? MANNER_SIGNAL : MANNER_PLAIN;
}

static __attribute__((noinline)) void pass_word(Warp *warp, const Op *op, Space space,
                                                Manner manner, bool writes) {
    Order *order = &warp->block->races->order;
    bool is_data = (manner == MANNER_VOLATILE_DATA && space == SPACE_SHARED) ||
                   (op_has(op, FLAG_VOLATILE) && op_has(op, FLAG_UPDATES));
    if (op_has(op, FLAG_RELEASE)) {
        order_fence(order, warp->index);
    }
    if (writes) {
        order_signal(order, warp->index, !is_data);
    }
    if ((!writes && !is_data) || op_has(op, FLAG_RESULT_USED)) {
        order_acquire(order, warp->index);
    }
}

void races_access(Warp *warp, const Op *op, const Access *access, AccessKind kind) {
    Manner manner = manner_of(warp, op, access, kind);
    bool writes = kind != ACCESS_LOAD;
    if (access->region.space == SPACE_SHARED) {
        check_shared(warp, op, access, manner, writes);
    } else {
        check_global(warp, op, access, manner, writes);
    }
    if (manner != MANNER_PLAIN) {
        pass_word(warp, op, access->region.space, manner, writes);
    }
    if (writes) {
        warp->block->races->order.warps[warp->index].just_fenced = false;
        if (warp->path_count > 0) {
            masks_see_store(warp, op, access->lanes);
        }
    }
}
