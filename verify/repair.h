// Finds sizes and indices on which a function is defined, without a solver: a local search that
// mends the first broken condition by solving it for one of its inputs.
#pragma once

#include "semantics/run.h"
#include "verify/world.h"

// `run` is symbolic. Sets entries of the world, and returns whether all conditions now hold.
bool repair_world(const Run *run, World *world);
