// What shows only when the program ends: errors that it never looked at, and memory that it never
// freed.
#pragma once

#include "sim/runtime/call.h"

// This thread's next call is a `<<<>>>`, whose result the program cannot see.
void audit_expect_launch(void);
// The running call returns this.
void audit_result(cudaError_t result);
// This thread has asked for its last error.
void audit_look(cudaError_t error);

// A program that has failed has an excuse for its leaks.
void audit_finish(bool succeeded);
