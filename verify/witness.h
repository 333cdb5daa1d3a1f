// From an input on which a replay differs to a counterexample that people can read.
#pragma once

#include "verify/trial.h"

// The readings without which this input would be no counterexample.
Readings witness_dependencies(Replayer *replayer, World *world);

// Makes the input as small and plain as it can while it shows the same kind of fault.
void witness_shrink(Replayer *replayer, World *world, FaultKind kind);

// Replays the input once more, and describes it.
Outcome witness_outcome(Replayer *replayer, World *world, bool is_detailed);
