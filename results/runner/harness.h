// Writes the MLIR that calls a function on a witness's inputs and prints what it gives. The output
// has a line for each value: `LABEL NAME, sizes: 2 2, elements: 1 2 3 4`.
#pragma once

#include "results/runner/runner.h"

// The ops of the case's module, and `@LABEL.main`, which runs it. All their names start with LABEL.
char *harness_write_case(Session *session, const RunnerCase *subject, const char *label,
                         GError **error);

// The functions that a case prints with, as declarations and as definitions.
extern const char harness_declarations[], harness_definitions[];

// Parses what a case printed into an array of {"shape", "values"}.
json_t *harness_read_output(const char *output);

// Parses a function into the module. False if it does not parse.
bool harness_add_function(MlirOperation module, const char *text);

// Puts a call with one result after `op`.
MlirOperation harness_add_call(MlirOperation op, const char *callee, intptr_t count,
                               const MlirValue *operands, MlirType result);

// Passes the results of ops through calls, so that no lowering can fold one op into another.
void harness_hide_values(Session *session, MlirOperation module);

// Puts `prefix` before the name of every symbol that the module defines, but for `kept`.
void harness_prefix_symbols(MlirOperation module, const char *prefix, const char *kept);

bool harness_is_declaration(MlirOperation op);
