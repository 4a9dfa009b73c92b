#include "xray/measure.h"

#include <math.h>

#include "gpu/traffic.h"
#include "panel/words.h"

// Below this share put to use, a figure is marked as a waste.
static const double THRIFTY = 0.7;

Label measure_brief(uint64_t count) {
    static const char units[] = "kMGTPE";
    if (count < 10000) {
        return words_label("%u", (unsigned)count);
    }
    double value = (double)count / 1000;
    const char *unit = units;
    for (; value >= 999.5; unit++) {
        value /= 1000;
    }
    return words_label("%.*f%c", value < 9.95 ? 1 : 0, value, *unit);
}

static double ratio(uint64_t part, uint64_t whole) {
    return whole > 0 ? (double)part / (double)whole : 0;
}

static double active_lanes(const Counters *counters) {
    return ratio(counters->thread_instructions, counters->warp_instructions);
}

static uint64_t instructions(const Counters *counters) {
    return counters->warp_instructions;
}

static Figures instruction_figures(const Counters *counters) {
    return (Figures){measure_brief(counters->warp_instructions),
                     words_label("%.0f", active_lanes(counters)), false};
}

static void describe_instructions(const Counters *counters, Buffer *words) {
    buffer_addf(words, "Warps ran %s here, with %.0f of their 32 lanes active on average.",
                words_count(counters->warp_instructions, "PTX instruction").text,
                active_lanes(counters));
    if (counters->slow_instructions > 0) {
        buffer_addf(words, " %s are slow ones: divisions, remainders or roots.",
                    number_count(counters->slow_instructions).text);
    }
}

static uint64_t bytes(const Counters *counters) {
    return counters->global_load_bytes + counters->global_store_bytes;
}

static uint64_t sectors(const Counters *counters) {
    return counters->global_load_sectors + counters->global_store_sectors;
}

// Lanes that share an element ask for more bytes than travel.
static double used_share(uint64_t asked, uint64_t touched) {
    return fmin(ratio(asked, touched) / TRAFFIC_SECTOR_BYTES, 1);
}

// One sector is the least that a request can touch, however little of it is used.
static bool scatters(const Counters *counters) {
    return used_share(bytes(counters), sectors(counters)) < THRIFTY &&
           sectors(counters) > counters->global_load_requests + counters->global_store_requests;
}

static Figures sector_figures(const Counters *counters) {
    if (sectors(counters) == 0) {
        return (Figures){0};
    }
    return (Figures){measure_brief(sectors(counters)),
                     words_percent(used_share(bytes(counters), sectors(counters))),
                     scatters(counters)};
}

static void describe_side(const char *side, uint64_t requests, uint64_t touched, uint64_t asked,
                          Buffer *words) {
    if (requests > 0) {
        buffer_addf(words, "%s%s: %s, %.3g sectors each, %s used.", words->length > 0 ? " " : "",
                    side, words_count(requests, "request").text, ratio(touched, requests),
                    words_percent(used_share(asked, touched)).text);
    }
}

static void describe_sectors(const Counters *counters, Buffer *words) {
    describe_side("Loads", counters->global_load_requests, counters->global_load_sectors,
                  counters->global_load_bytes, words);
    describe_side("Stores", counters->global_store_requests, counters->global_store_sectors,
                  counters->global_store_bytes, words);
    if (sectors(counters) == 0) {
        buffer_add(words, "It neither loads from global memory nor stores to it.");
    }
}

static uint64_t conflicts(const Counters *counters) {
    return counters->shared_load_bank_conflicts + counters->shared_store_bank_conflicts;
}

static uint64_t shared_requests(const Counters *counters) {
    return counters->shared_load_requests + counters->shared_store_requests;
}

static Figures conflict_figures(const Counters *counters) {
    if (shared_requests(counters) == 0) {
        return (Figures){0};
    }
    const double each = ratio(conflicts(counters), shared_requests(counters));
    return (Figures){measure_brief(conflicts(counters)), words_label("%.1f", each),
                     1 / (1 + each) < THRIFTY};
}

static void describe_conflicts(const Counters *counters, Buffer *words) {
    const Label requests = words_count(shared_requests(counters), "request");
    if (shared_requests(counters) == 0) {
        buffer_add(words, "It neither loads from shared memory nor stores to it.");
    } else if (conflicts(counters) == 0) {
        buffer_addf(words, "%s to shared memory, with no bank conflicts.", requests.text);
    } else {
        buffer_addf(words,
                    "%s to shared memory had %s: on average, each took %.1f more passes than it "
                    "needed.",
                    requests.text, words_count(conflicts(counters), "bank conflict").text,
                    ratio(conflicts(counters), shared_requests(counters)));
    }
}

static uint64_t idle_lanes(const Counters *counters) {
    const uint64_t lanes = counters->warp_instructions * WARP_SIZE;
    return lanes > counters->thread_instructions ? lanes - counters->thread_instructions : 0;
}

static Figures divergence_figures(const Counters *counters) {
    return (Figures){
        counters->branches > 0 ? measure_brief(counters->divergent_branches) : (Label){""},
        words_label("%.0f", active_lanes(counters)), active_lanes(counters) < THRIFTY * WARP_SIZE};
}

static void describe_divergence(const Counters *counters, Buffer *words) {
    buffer_addf(words, "On average, %.1f of a warp's 32 lanes run it.", active_lanes(counters));
    if (counters->branches > 0) {
        buffer_addf(words, " Its branches split a warp %s times out of %s.",
                    number_count(counters->divergent_branches).text,
                    number_count(counters->branches).text);
    }
}

static uint64_t atomics(const Counters *counters) {
    return counters->global_atomic_lanes + counters->shared_atomic_lanes;
}

static double queued_share(const Counters *counters) {
    return ratio(counters->global_atomic_collisions + counters->shared_atomic_collisions,
                 atomics(counters));
}

static Figures atomic_figures(const Counters *counters) {
    if (atomics(counters) == 0) {
        return (Figures){0};
    }
    return (Figures){measure_brief(atomics(counters)), words_percent(queued_share(counters)),
                     1 - queued_share(counters) < THRIFTY};
}

static void describe_atomics(const Counters *counters, Buffer *words) {
    if (atomics(counters) == 0) {
        buffer_add(words, "It has no atomic operations.");
        return;
    }
    buffer_addf(words,
                "%s of %s memory. %s of them had the same address as another lane of their warp.",
                words_count(atomics(counters), "atomic update").text,
                counters->shared_atomic_lanes == 0   ? "global"
                : counters->global_atomic_lanes == 0 ? "shared"
                                                     : "global and shared",
                words_percent(queued_share(counters)).text);
}

static uint64_t flops(const Counters *counters) {
    return counters->float_operations + counters->double_operations;
}

static Figures flop_figures(const Counters *counters) {
    return flops(counters) == 0 && bytes(counters) == 0
               ? (Figures){0}
               : (Figures){measure_brief(flops(counters)), measure_brief(bytes(counters)), false};
}

static Figures byte_figures(const Counters *counters) {
    const Figures figures = flop_figures(counters);
    return (Figures){figures.quality, figures.amount, false};
}

static void describe_work(const Counters *counters, Buffer *words) {
    buffer_addf(words, "It does %s", words_count(flops(counters), "FLOP").text);
    if (counters->double_operations > 0) {
        buffer_addf(words, " (%s in double precision)",
                    words_percent(ratio(counters->double_operations, flops(counters))).text);
    }
    buffer_addf(words, ". In global memory it loads %s and stores %s.",
                number_bytes(counters->global_load_bytes).text,
                number_bytes(counters->global_store_bytes).text);
}

const LineMeasure line_measures[MEASURE_COUNT] = {
    [MEASURE_INSTRUCTIONS] = {"instructions", "runs", "lanes",
                              "PTX instructions, counted once for each warp", instructions,
                              instruction_figures, describe_instructions},
    [MEASURE_SECTORS] = {"sectors", "sectors", "used", "global memory moves in 32-byte sectors",
                         sectors, sector_figures, describe_sectors},
    [MEASURE_CONFLICTS] = {"conflicts", "conflicts", "each",
                           "extra passes over shared memory's banks", conflicts, conflict_figures,
                           describe_conflicts},
    [MEASURE_DIVERGENCE] = {"divergence", "splits", "lanes", "the bar is the lanes that sit idle",
                            idle_lanes, divergence_figures, describe_divergence},
    [MEASURE_ATOMICS] = {"atomics", "updates", "clash", "lanes with one address take turns",
                         atomics, atomic_figures, describe_atomics},
    [MEASURE_FLOPS] = {"FLOPs", "FLOPs", "bytes", "float operations; a multiply-add is two", flops,
                       flop_figures, describe_work},
    [MEASURE_BYTES] = {"bytes", "bytes", "FLOPs", "what lanes ask of global memory", bytes,
                       byte_figures, describe_work},
};

MeasureId measure_most_telling(const Counters *counters) {
    if (conflict_figures(counters).wasteful) {
        return MEASURE_CONFLICTS;
    }
    if (atomics(counters) > counters->warps * WARP_SIZE / 2) {
        return MEASURE_ATOMICS;
    }
    if (scatters(counters)) {
        return MEASURE_SECTORS;
    }
    if (counters->divergent_branches > counters->warps / 2) {
        return MEASURE_DIVERGENCE;
    }
    const uint64_t requests = counters->global_load_requests + counters->global_store_requests;
    return requests > shared_requests(counters) ? MEASURE_SECTORS : MEASURE_INSTRUCTIONS;
}
