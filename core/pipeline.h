// Pass pipelines, from their text.
#pragma once

#include <mlir-c/Pass.h>

#include "core/session.h"

// Takes mlir-opt's `builtin.module(func.func(cse))`, or a plain `cse,canonicalize`, in which each
// pass is nested as its flag would be. The caller destroys the result, which is null on failure.
MlirPassManager pipeline_parse(Session *session, const char *text, GError **error);
