// One MLIR context with every dialect registered, and the parsing of modules into it.
#pragma once

#include <glib.h>
#include <stdbool.h>

#include <mlir-c/IR.h>

typedef struct Session Session;

Session *session_new(void);
void session_free(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)

MlirContext session_context(const Session *session);

// Parses and verifies text or bytecode. The result is a `builtin.module` that the caller destroys
// with mlirOperationDestroy, or null with MLIR's diagnostics in `error`.
MlirOperation session_parse(Session *session, const char *bytes, size_t length, const char *name,
                            GError **error);

// Returns the errors that MLIR has emitted since the last call, for the caller to free.
char *session_take_diagnostics(Session *session);
