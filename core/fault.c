#include "core/fault.h"

#include <string.h>

static const char *const names[FAULT_KIND_COUNT] = {
    [FAULT_NONE] = "none",
    [FAULT_WRONG_VALUE] = "wrong-value",
    [FAULT_WRONG_SHAPE] = "wrong-shape",
    [FAULT_WRONG_MEMORY] = "wrong-memory",
    [FAULT_WRONG_CALL] = "wrong-call",
    [FAULT_NEW_UB] = "new-ub",
    [FAULT_NEW_POISON] = "new-poison",
    [FAULT_CRASH] = "crash",
    [FAULT_HANG] = "hang",
    [FAULT_INVALID_IR] = "invalid-ir",
    [FAULT_DANGLING_HANDLE] = "dangling-handle",
    [FAULT_WRONG_HANDLE] = "wrong-handle",
    [FAULT_IGNORED_VETO] = "ignored-veto",
    [FAULT_BROKEN_CONTRACT] = "broken-contract",
    [FAULT_NO_CONVERGENCE] = "no-convergence",
};

const char *fault_name(FaultKind kind) { return names[kind]; }

FaultKind fault_from_name(const char *name) {
  for (FaultKind kind = FAULT_NONE; kind < FAULT_KIND_COUNT; kind++)
    if (strcmp(names[kind], name) == 0)
      return kind;
  return FAULT_NONE;
}
