// The way from every supported dialect down to LLVM's, by stock passes only.
#pragma once

#include "core/session.h"

// A nested module to put in the program. It lowers the ops that no pass does, and is then erased.
extern const char lowering_script[];

// The pipeline for a program, as --pass-pipeline takes it. The caller frees it.
char *lowering_pipeline(const char *program);

// The lowered module for the caller to destroy, or null. It may crash, as MLIR's passes do.
MlirOperation lowering_run(Session *session, const char *program, GError **error);
