// Request.overrides: another grid or block for a chosen kernel. Any thread may call these.
#pragma once

#include "report/report.h"
#include "report/request.h"

// Changes the launch's grid and block as the request says. Its kernel's name must last for good.
void override_apply(const Request *request, Launch *launch);
// At the end of a run: reports each override that met no launch.
void override_finish(const Request *request);
