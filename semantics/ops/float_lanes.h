// Scalar float rules that several families use.
#pragma once

#include "semantics/ops/rule.h"

// The float operation that the row's variant names, on all the operands.
Term lane_operation(Lane *lane);

// Under `nsz`, lets a zero have either sign.
Term lane_loosen_zero(Lane *lane, Term value);

// Marks an operand whose sign or bits are about to be seen, which a NaN leaves open.
Term lane_expose(Lane *lane, Term value);

// Whether `nnan` or `ninf` forbids the value.
Term lane_breaks_flags(Lane *lane, Element type, Term value);
