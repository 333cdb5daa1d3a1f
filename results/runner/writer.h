// The two halves of a case's entry point: making its inputs, and printing its results.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

#include <mlir-c/IR.h>

typedef struct {
  const char *label;
  GString *globals, *body;
  GStringChunk *strings; // holds every text that the functions below return
  unsigned names;
} Writer;

const char *writer_format(Writer *writer, const char *format, ...) G_GNUC_PRINTF(2, 3);
const char *writer_type(Writer *writer, MlirType type);

// Adds an op with one result to the body, and returns the name of that result.
const char *writer_op(Writer *writer, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Builds a witness's VALUE as one of this type, with zeros for poison. Null if that cannot be done.
const char *writer_input(Writer *writer, MlirType type, const json_t *value);

// Prints the SSA value `name` as one line. False if it is of a type that cannot be printed.
bool writer_print(Writer *writer, MlirType type, const char *name, const char *title);
