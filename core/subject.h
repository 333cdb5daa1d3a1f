// What is handed over to be judged: a function, inputs to try first, and handles that moved.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include <mlir-c/IR.h>

typedef struct {
  MlirOperation function; // a func.func with a body; it may be a detached copy
  MlirOperation symbols;  // the module in which its callees and globals are looked up
} Subject;

enum { HINT_MAXIMUM_RANK = 8, HINT_MAXIMUM_ARGUMENTS = 32 };

// What the generator had in mind for one argument, so that the program is defined.
typedef struct {
  bool has_value; // an integer or index argument that should be `value`
  bool has_sizes; // a tensor or memref whose run-time sizes should be `sizes`
  int64_t value;
  int64_t sizes[HINT_MAXIMUM_RANK];
} ArgumentHint;

// Hints only order the search for inputs; no verdict depends on them.
typedef struct {
  unsigned count;
  unsigned vscale; // 0 for any
  ArgumentHint arguments[HINT_MAXIMUM_ARGUMENTS];
} InputHints;

// A handle that named something in the function before a step and names another thing after it.
typedef struct {
  MlirOperation old_op, new_op;   // in the two copies of the function; null for a value handle
  MlirValue old_value, new_value; // the results to compare; null for an op without results
  const char *rule; // the tracking rule that looked past the replacement, or null if none did
} HandleMove;
