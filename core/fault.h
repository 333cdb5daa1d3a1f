// The kinds of fault, from the gravest to the mildest.
#pragma once

typedef enum {
  FAULT_NONE,
  FAULT_WRONG_VALUE,
  FAULT_WRONG_SHAPE,
  FAULT_WRONG_MEMORY,
  FAULT_WRONG_CALL,
  FAULT_NEW_UB,
  FAULT_NEW_POISON,
  FAULT_CRASH,
  FAULT_HANG,
  FAULT_INVALID_IR,
  FAULT_DANGLING_HANDLE,
  FAULT_WRONG_HANDLE,
  FAULT_IGNORED_VETO,
  FAULT_BROKEN_CONTRACT,
  FAULT_NO_CONVERGENCE,
  FAULT_KIND_COUNT,
} FaultKind;

const char *fault_name(FaultKind kind);

// FAULT_NONE if no kind has that name.
FaultKind fault_from_name(const char *name);
