// One MLIR context with every dialect registered, and the parsing of modules into it.
#pragma once

#include <glib.h>
#include <stdbool.h>

#include <mlir-c/IR.h>

#include "core/source.h"

enum { SESSION_PARSER_MILLISECONDS = 120000 }; // of CPU time, for a user's file

typedef struct Session Session;

Session *session_new(void);
void session_free(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)

MlirContext session_context(const Session *session);

// Makes MLIR's passes known by name. It takes milliseconds, so call it only where one is needed.
void session_register_passes(void);

// Parses and verifies text or bytecode. The result is a `builtin.module` that the caller destroys
// with mlirOperationDestroy, or null with MLIR's diagnostics in `error`.
MlirOperation session_parse(Session *session, const char *bytes, size_t length, const char *name,
                            GError **error);

// The same for a part of a file, whose locations then have the file's line numbers.
MlirOperation session_parse_chunk(Session *session, Chunk chunk, const char *name, GError **error);

// The same for a whole file, or for standard input if the path is `-`.
MlirOperation session_parse_file(Session *session, const char *path, GError **error);

// Only parses: the text is taken to be shallow and valid. Null if it cannot be parsed.
MlirOperation session_parse_trusted(Session *session, const char *text);

// Returns the errors that MLIR has emitted since the last call, for the caller to free.
char *session_take_diagnostics(Session *session);

// The first sentence of the first error among diagnostics, without its place. The caller frees it.
char *diagnostics_headline(const char *diagnostics);

// Moves them into `error`, or `fallback` if there are none. Returns false.
bool session_fail(Session *session, const char *fallback, GError **error);

// Forgets them.
void session_drop_diagnostics(Session *session);

// Returns the verifier's errors for the caller to free, or null if the op is valid.
char *session_verify(Session *session, MlirOperation op);

// From now on, prints warnings and remarks to standard error and does not drop them.
void session_show_remarks(Session *session);
