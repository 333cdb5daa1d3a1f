// Arguments given as text: `7`, `poison`, `[[1, 2], [3, 4]]`, or one scalar for every element.
#pragma once

#include "semantics/run.h"
#include "verify/world.h"

// Sets the world's entries for the subject's first arguments; `_` skips one. The run is concrete
// in that world and has not started. Returns null, or an error for the caller to free.
char *literals_read(Run *run, char *const *texts, World *world);
