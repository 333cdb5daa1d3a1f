// Errors that reach the user. A message names the cause and needs no further context.
#pragma once

#include <glib.h>

#define ASSAY_ERROR (g_quark_from_static_string("mlir-assay"))

typedef enum {
  ASSAY_ERROR_USAGE,       // printed after "mlir-assay: error: "
  ASSAY_ERROR_DIAGNOSTIC,  // already `file:line:col: error: ...`, printed as it is
  ASSAY_ERROR_ENVIRONMENT, // a file, database or program let us down
} AssayError;
