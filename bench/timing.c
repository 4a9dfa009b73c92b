#include "timing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/paths.h"
#include "base/process.h"

enum {
    MAX_ROUNDS = 21,
    PATIENCE_S = 300,
};

static void add_source(Request *request, const char *name, const char *ending, bool compiled) {
    char *path = mem_format("%s/%s%s", WORKLOAD_FOLDER, name, ending);
    Error error;
    char *text = file_read_text(path, &error);
    if (text == NULL) {
        bench_abandon(error.message);
    }
    request_add_source(request, path, text, compiled);
    free(text);
    free(path);
}

static Cost run_once(Lab *lab, const Request *request) {
    const double start = clock_ms();
    Report *report = lab_run(lab, request);
    const double whole_ms = clock_ms() - start;
    if (report->failure.status != STATUS_OK) {
        bench_abandon(report->failure.message);
    }
    if (report_status(report) != STATUS_OK || report->exit_code != 0 ||
        report->launches.count != 1) {
        bench_abandon("a workload failed on the simulator; try it with `cudatutor run`");
    }
    const Cost cost = {report->launches.items[0].simulated_in_ms, whole_ms,
                       strtod(buffer_text(&report->output), NULL)};
    report_free(report);
    return cost;
}

// A trial, and what its rounds have cost.
typedef struct {
    Request request;
    Lab *lab;
    size_t rounds;
    double kernel_ms[MAX_ROUNDS], whole_ms[MAX_ROUNDS], peak_bytes[MAX_ROUNDS];
} Series;

static void series_open(Series *series, const Trial *trial) {
    *series = (Series){.lab = lab_open(&(const LabOptions){.max_threads = trial->threads})};
    Request *request = &series->request;
    request_init(request);
    add_source(request, trial->program, ".cu", true);
    add_source(request, "peak", ".cuh", false);
    request_set_device(request, "sim");
    request->checks = trial->checks;
    request->timeout_s = PATIENCE_S;
    if (trial->argument != NULL) {
        strings_add(&request->arguments, trial->argument);
    }
    run_once(series->lab, request); // this one may compile
}

static void series_run(Series *series) {
    const Cost cost = run_once(series->lab, &series->request);
    series->kernel_ms[series->rounds] = cost.kernel_ms;
    series->whole_ms[series->rounds] = cost.whole_ms;
    series->peak_bytes[series->rounds++] = cost.peak_bytes;
}

static Cost series_close(Series *series) {
    lab_close(series->lab);
    request_free(&series->request);
    return (Cost){bench_median(series->kernel_ms, series->rounds),
                  bench_median(series->whole_ms, series->rounds),
                  bench_median(series->peak_bytes, series->rounds)};
}

void time_in_turn(const Trial *trials, size_t count, Cost *costs) {
    Series *series = mem_alloc(count, sizeof *series);
    for (size_t i = 0; i < count; i++) {
        series_open(&series[i], &trials[i]);
    }
    const size_t rounds = trials->rounds > 0 ? trials->rounds : MAX_ROUNDS;
    for (size_t round = 0; round < rounds; round++) {
        for (size_t i = 0; i < count; i++) {
            series_run(&series[i]);
        }
    }
    for (size_t i = 0; i < count; i++) {
        costs[i] = series_close(&series[i]);
    }
    free(series);
}

Cost time_simulator(const Trial *trial) {
    Cost cost;
    time_in_turn(trial, 1, &cost);
    return cost;
}

double time_peer(Peer peer, const Workload *workload) {
    // One round of Oclgrind takes seconds, and varies little.
    static const struct {
        const char *wrapper[4], *platform, *rounds, *package;
    } peers[] = {
        [PEER_POCL] = {{NULL}, "Portable Computing Language", "21", "pocl-opencl-icd"},
        [PEER_OCLGRIND] = {{"oclgrind"}, "Oclgrind", "1", "oclgrind"},
        [PEER_OCLGRIND_CHECKING] = {{"oclgrind", "--data-races", "--uninitialized"},
                                    "Oclgrind",
                                    "1",
                                    "oclgrind"},
    };
    Strings words = {0};
    for (const char *const *word = peers[peer].wrapper; *word != NULL; word++) {
        strings_add(&words, *word);
    }
    char *program = paths_program("cudatutor-bench-opencl");
    strings_add(&words, program);
    strings_add(&words, peers[peer].platform);
    strings_add(&words, workload->name);
    strings_add(&words, peers[peer].rounds);

    Buffer output = {0};
    const int status = file_exists(program) ? process_capture(&words, &output) : -1;
    static const char label[] = "median ms:"; // Oclgrind may have its own say before this
    const char *figure = status == STATUS_OK ? strstr(buffer_text(&output), label) : NULL;
    const double elapsed_ms = figure != NULL ? strtod(figure + strlen(label), NULL) : 0;
    if (status == -1 || status == STATUS_ENVIRONMENT) {
        printf("  %-11s not compared: install %s, and build with ocl-icd-opencl-dev\n",
               workload->name, peers[peer].package);
    } else if (elapsed_ms <= 0) {
        bench_abandon(buffer_text(&output));
    }
    buffer_free(&output);
    strings_free(&words);
    free(program);
    return elapsed_ms;
}

double time_plain_c(const Workload *workload) {
    Arrays arrays = workload_arrays(workload);
    double times[MAX_ROUNDS];
    for (size_t round = 0; round < MAX_ROUNDS; round++) {
        const double start = clock_ms();
        workload->run_in_c(&arrays);
        times[round] = clock_ms() - start;
    }
    workload_free(&arrays);
    return bench_median(times, MAX_ROUNDS);
}
