// Whether a program is written for several GPUs, as far as its text shows.
#pragma once

#include "report/request.h"

// It makes a peer call, chooses device 1, or tests the count of devices for being more than one.
bool peers_wanted(const Request *request);
