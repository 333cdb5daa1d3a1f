// The reducer's edits of ops and signatures. They know almost nothing of what ops mean: a value
// that loses its definition becomes an argument of the function, and the verifier has the last
// word.
#pragma once

#include <stdbool.h>

#include <mlir-c/IR.h>

// Makes an edit at `ops[0]`, in a list of a module's ops in pre-order that ends with null. Returns
// false if there is none of this `option`; the module is then fit only to destroy.
typedef bool (*Edit)(const MlirOperation *ops, unsigned option);

// Option N erases N ops in a row.
bool edit_erase_run(const MlirOperation *ops, unsigned option);

// The op's first result is replaced by its operand `option`.
bool edit_bypass(const MlirOperation *ops, unsigned option);

// The op becomes the constant `option`, for faults that need a constant where it stands.
bool edit_make_constant(const MlirOperation *ops, unsigned option);

// The function ends after this op, and returns its results.
bool edit_end_here(const MlirOperation *ops, unsigned option);

// The op gives way to the body of its region `option`, whose yielded values replace its results.
bool edit_unwrap(const MlirOperation *ops, unsigned option);

// The function keeps only its block `option`, which returns what it passed on.
bool edit_keep_block(const MlirOperation *ops, unsigned option);

// Printing and parsing give an attribute that has a default that value again.
bool edit_drop_attribute(const MlirOperation *ops, unsigned option);

// For an optional operand such as a mask, or one of many such as an input of a linalg op.
bool edit_drop_operand(const MlirOperation *ops, unsigned option);

// A result goes with the value that is yielded for it. Loops and linalg ops also have an initial
// value and a block argument for each result, last in their lists.
bool edit_drop_yielded(const MlirOperation *ops, unsigned option);

bool edit_drop_result(const MlirOperation *ops, unsigned option);

// Option 0 drops every unused argument, and option N only argument N - 1.
bool edit_drop_arguments(const MlirOperation *ops, unsigned option);

// Argument `option` gives way to the first one of its type.
bool edit_merge_argument(const MlirOperation *ops, unsigned option);

// Ends an edit: retypes every function, and if `sweeps`, erases the ops whose results nothing uses.
void edit_tidy(MlirOperation module, bool sweeps);

MlirOperation edit_function_around(MlirOperation op); // a func.func, or null
bool edit_has_body(MlirOperation op);                 // whether it is a func.func with a body
