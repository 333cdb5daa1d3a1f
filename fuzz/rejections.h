// A script or a tool may well fail on most programs, but on every one is a mistake.
#pragma once

#include "fuzz/supervisor.h"

// Stops the campaign with an error if at least `enough` programs were rejected, and none was not.
void rejections_check(Supervisor *supervisor, uint64_t enough);
