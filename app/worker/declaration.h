// Where a kernel's array is declared. PTX has no line for that, so it is looked up in the source.
#pragma once

#include "report/report.h"
#include "report/request.h"

// Makes that line the second place of a finding that is about a shared, constant or device array.
void declaration_add(Finding *finding, const Request *request);
