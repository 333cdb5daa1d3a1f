// Makes a program runnable where MLIR has no lowering for some of it.
#pragma once

#include <glib.h>

#include <mlir-c/IR.h>

// Few machines have scalable vectors, so they become the fixed ones that `vscale` gives.
char *respell_text(const char *program, long long vscale, GError **error);

// Turns `tensor.gather` and `tensor.scatter` into calls of loops.
void respell_ops(MlirOperation module);
