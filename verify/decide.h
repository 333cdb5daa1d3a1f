// Decides one formula of an inquiry, through encodings that go from cheap to exact.
#pragma once

#include "verify/goal.h"
#include "verify/inquiry.h"
#include "verify/solver.h"

typedef enum { PATIENCE_SHORT, PATIENCE_LONG } Patience;

// The goal of the inquiry's pair as one formula without binders, or null if that is too large.
Term decide_lower_goal(Inquiry *inquiry, unsigned position_limit);

// Any other formula of that pair.
Term decide_lower(Inquiry *inquiry, Term formula);

// Whether a counterexample exists. Models are replayed, and only a real one makes it satisfiable.
Answer decide_counterexample(Inquiry *inquiry, Term formula, Patience patience);

// Whether the formula has a model, which is then replayed in several styles.
Answer decide_input(Inquiry *inquiry, Term formula);

// Restricts the formula's integer inputs to `bits` bits and a sign. Null if that changes nothing.
Term decide_narrow(Inquiry *inquiry, Term formula, unsigned bits);
