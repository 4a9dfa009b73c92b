#include "runtime/rig.h"

#include "lab/lab.h"
#include "lab/program.h"

Report *rig_run(Trial trial) {
    Strings paths = {0};
    for (size_t i = 0; i < COUNT_OF(trial.files) && trial.files[i] != NULL; i++) {
        strings_addf(&paths, RUNTIME_TESTS "%s", trial.files[i]);
    }
    Request request;
    Error error;
    request_init(&request);
    assert_ok(program_request(&request, &paths, &error), error);
    request_set_device(&request, trial.device);
    request.device_count = trial.device_count > 0 ? trial.device_count : 1;
    request.cold = trial.cold;
    request.checks = !trial.unchecked;
    request.timeout_s = 1200;
    if (trial.argument != NULL) {
        strings_add(&request.arguments, trial.argument);
    }
    if (trial.flag != NULL) {
        strings_add(&request.flags, trial.flag);
    }

    Lab *lab = lab_open(NULL);
    Report *report = lab_run(lab, &request);
    lab_close(lab);
    request_free(&request);
    strings_free(&paths);
    assert_ok(report->failure.status == STATUS_OK, report->failure);
    assert_lacks(report->compiler_output, "error:");
    return report;
}
