// The tutor through a real Slurm with one make-believe GPU.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "servers.h"
#include "tui/rig.h"
#include "worker/rig.h"

// A real GPU is hidden from the job, so that the tests are the same on every machine.
static const char route[] = "srun -J tutor --gres=gpu:1 env CUDA_VISIBLE_DEVICES=";
static const char queued[] = "queued and waiting for resources";
static const char measured[] = "The job ran this on its simulator";

static int tear_down(void **state) {
    rig_tear_down(state);
    servers_empty_queue();
    return 0;
}

// The id of the only job with this name and in one of these states, or 0 if there is none.
static long find_job(const char *name, const char *states) {
    Outcome outcome = RUN("squeue", "-h", "-o", "%i", "-n", name, "-t", states);
    char *rest = NULL;
    const long job = strtol(outcome.output, &rest, 10);
    assert_int_equal(outcome.status, 0);
    assert_true(strlen(rest) <= 1);
    outcome_free(&outcome);
    return job;
}

static long tutor_job(void) {
    return find_job("tutor", "PD,R");
}

static void await_no_tutor_job(void) {
    for (const Patience patience = rig_patience(); tutor_job() != 0;) {
        rig_pause(patience, "the job to go");
    }
}

static void succeed(Outcome outcome) {
    if (outcome.status != 0) {
        fail_msg("status %d: %s%s", outcome.status, outcome.output, outcome.errors);
    }
    outcome_free(&outcome);
}

static void take_the_gpu(void) {
    succeed(RUN("sbatch", "-J", "other", "--gres=gpu:1", "-o", "/dev/null", "--wrap",
                "exec sleep 900"));
    for (const Patience patience = rig_patience(); find_job("other", "R") == 0;) {
        rig_pause(patience, "the other job to start");
    }
}

static void free_the_gpu(void) {
    succeed(RUN("scancel", "-n", "other"));
}

static void submit(Lab *lab, const char *mood) {
    Request request = rig_program(mood);
    lab_submit(lab, &request);
    request_free(&request);
}

static Report *await_report(Lab *lab) {
    Report *report = NULL;
    for (const Patience patience = rig_patience(); (report = lab_pump(lab)) == NULL;) {
        rig_pause(patience, "a report");
    }
    return report;
}

static void the_newest_request_keeps_the_place_and_the_hold_ends(void **state) {
    (void)state;
    take_the_gpu();
    Lab *lab = lab_open(&(const LabOptions){.via = route, .hold_s = 0.2});
    submit(lab, "spin");
    for (const Patience patience = rig_patience(); tutor_job() == 0;) {
        rig_pause(patience, "the job to be queued");
    }
    const long job = tutor_job();
    submit(lab, "calm");
    assert_null(lab_pump(lab));
    assert_int_equal(lab_activity(lab).phase, PHASE_WAITING);
    assert_int_equal(tutor_job(), job);
    free_the_gpu();
    for (int round = 0; round < 2; round++) {
        Report *report = await_report(lab);
        assert_int_equal(report_status(report), STATUS_OK);
        report_free(report);
        // Nothing is pumped, so it is the worker that ends the job. The next request starts
        // another.
        await_no_tutor_job();
        submit(lab, "calm");
    }
    lab_close(lab);
    await_no_tutor_job();
}

static void two_tasks_are_refused(void **state) {
    (void)state;
    Lab *lab = lab_open(&(const LabOptions){.via = "srun -J tutor -n2"});
    submit(lab, "spin");
    Report *report = await_report(lab);
    assert_int_equal(report->failure.status, STATUS_BAD_INPUT);
    assert_contains(report->failure.message, "srun -n1");
    report_free(report);
    lab_close(lab);
    await_no_tutor_job();
}

static void only_m_joins_the_queue_and_escape_leaves_it(void **state) {
    (void)state;
    take_the_gpu();
    rig_start_ready((Start){.via = route, .any_device = true});
    rig_see("m measure");
    PRESS("d");
    rig_see("sim:t4");
    assert_int_equal(tutor_job(), 0);
    PRESS("Escape");
    rig_see_no("sim:t4");
    PRESS("m");
    rig_see(queued);
    rig_see("Waiting for a GPU");
    const long job = tutor_job();
    PRESS("*");
    rig_see("Half as many blocks");
    PRESS("m", "v");
    rig_see("CRASHED");
    rig_see("Waiting for a GPU");
    assert_int_equal(tutor_job(), job);
    PRESS("Escape");
    rig_see("The measurement is cancelled");
    rig_see_no(queued);
    await_no_tutor_job();
}

static void a_measurement_is_shown_only_with_its_own_knobs(void **state) {
    (void)state;
    take_the_gpu();
    rig_start_ready((Start){.via = route});
    PRESS("m");
    rig_see(queued);
    PRESS("v");
    rig_see("CRASHED");
    free_the_gpu();
    assert_contains(rig_see("for other knobs"), "CRASHED");
    PRESS("0");
    rig_see("CORRECT");
    PRESS("m");
    rig_see(measured);
    PRESS("q");
    await_no_tutor_job();
}

static void a_job_that_is_taken_away_can_be_retried(void **state) {
    (void)state;
    take_the_gpu();
    rig_start_ready((Start){.via = route});
    PRESS("m");
    rig_see(queued);
    succeed(RUN("scancel", "-n", "tutor"));
    assert_contains(rig_see("Not measured"), "CORRECT");
    free_the_gpu();
    PRESS("r");
    rig_see(measured);
}

static void a_lecture_keeps_one_job_until_it_quits(void **state) {
    (void)state;
    scratch_file("site/cudatutor/settings.yaml", "hold: 0.1\n");
    char *site = mem_format("XDG_CONFIG_DIRS=%s", scratch_path("site"));
    rig_start((Start){.lesson = "fill", .via = route, .command = {"present"}, .setting = {site}});
    free(site);
    rig_see("Each thread writes");
    PRESS("r");
    rig_see("CORRECT");
    const long job = tutor_job();
    assert_true(job > 0);
    poll(NULL, 0, 1000); // ten times the hold
    PRESS("v");
    rig_see("CRASHED");
    assert_int_equal(tutor_job(), job);
    PRESS("q");
    await_no_tutor_job();
}

static void srun_can_stand_behind_ssh(void **state) {
    (void)state;
    Error error;
    if (!servers_have_ssh(&error)) {
        puts(error.message);
        skip();
    }
    assert_ok(servers_start_ssh(scratch_path("login-node"), &error), error);
    scratch_file("login-node/login", "export SLURM_CONF=$HOME/../slurm/slurm.conf\n" SERVERS_LOGIN);
    char *via = mem_format("ssh -F %s open %s", scratch_path("login-node/config"), route);
    take_the_gpu();
    rig_start_ready((Start){.via = via});
    free(via);
    PRESS("m");
    rig_see(queued);
    free_the_gpu();
    rig_see(measured);
}

// The node has no GPU, so the program that the script starts is the lesson's on the simulator.
static void the_cluster_lesson_writes_a_script_that_slurm_runs(void **state) {
    (void)state;
    succeed(RUN_TUTOR("write", "cluster", "--into", rig_path("")));
    rig_script("cluster",
               "echo \"given GPU $CUDA_VISIBLE_DEVICES\"\n"
               "exec \"$CUDATUTOR_HOME/cudatutor\" run cluster.cu --device sim </dev/null");
    Outcome outcome =
        RUN("sbatch", "--wait", "--parsable", "--chdir", rig_path(""), rig_path("job.sh"));
    char *name = mem_format("primes-%ld.out", strtol(outcome.output, NULL, 10));
    succeed(outcome);
    assert_int_equal(rig_count_in_file(rig_path(name), "given GPU 0\n"), 1);
    assert_true(rig_count_in_file(rig_path(name), "1229") > 0); // primes below 10,000
    free(name);
}

#define SLURM_TEST(test) cmocka_unit_test_setup_teardown(test, rig_set_up, tear_down)

int main(void) {
    Error error;
    if (!rig_prepare()) {
        return TEST_SKIPPED;
    }
    if (!servers_have_slurm(&error)) {
        puts(error.message);
        return TEST_SKIPPED;
    }
    atexit(servers_stop);
    if (!servers_start_slurm(scratch_path("slurm"), 1, &error)) {
        puts(error.message);
        return EXIT_FAILURE;
    }
    const struct CMUnitTest tests[] = {
        SLURM_TEST(the_newest_request_keeps_the_place_and_the_hold_ends),
        SLURM_TEST(two_tasks_are_refused),
        SLURM_TEST(only_m_joins_the_queue_and_escape_leaves_it),
        SLURM_TEST(a_measurement_is_shown_only_with_its_own_knobs),
        SLURM_TEST(a_job_that_is_taken_away_can_be_retried),
        SLURM_TEST(a_lecture_keeps_one_job_until_it_quits),
        SLURM_TEST(srun_can_stand_behind_ssh),
        SLURM_TEST(the_cluster_lesson_writes_a_script_that_slurm_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
