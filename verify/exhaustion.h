// Decides a formula by evaluating it on every input. That reaches what Z3 has no theory for, such
// as the float formats without infinities, where the inputs have few bits.
#pragma once

#include "verify/solver.h"

// As solver_check. Unknown if there are too many inputs, or the formula leaves a choice open.
Answer exhaustion_check(Terms *terms, Term formula, World *model);
