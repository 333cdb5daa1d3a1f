// Tidying up is not firing, but an outside tool does not say which of the two it did.
#pragma once

#include <stdbool.h>

#include <mlir-c/IR.h>

// Whether two functions of one context differ only in ops whose results nothing needs, and in where
// and how often their constants are defined. It is for counting cases, and decides no verdict.
bool tidying_explains(MlirOperation before, MlirOperation after);
