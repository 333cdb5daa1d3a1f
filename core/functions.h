// The functions of a module, by names that tell them apart.
#pragma once

#include <glib.h>
#include <stdbool.h>

#include <mlir-c/IR.h>

typedef struct {
  char *name; // after those of the nested modules around it, `a::f`; then `#2` if it is taken
  MlirOperation op;
} NamedFunction;

// An array of NamedFunction: those with a body, in order, in nested modules too. Other dialects'
// functions, such as `gpu.func`, are among them. If `scope` is itself a function, it is the one.
GArray *functions_collect(MlirOperation scope);

// Turns a function into a private declaration.
void function_drop_body(MlirOperation function);

// Whether a function is private and has a caller, so that a pass may rely on what it is passed.
bool function_is_internal(MlirOperation function, MlirOperation module);
