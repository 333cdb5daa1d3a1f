// Brings the results of a faulty step's root op into view.
#pragma once

#include "core/session.h"
#include "results/finding.h"

// The program just before the step, ending with the root op and returning what that gives. Null if
// the op gives nothing, or lies inside another.
char *exposure_of_root(Session *session, const Counterexample *example);
