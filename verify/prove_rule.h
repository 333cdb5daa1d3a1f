// Turns a declarative rule into finitely many programs that stand for every place where it matches.
//
// A rule over elementwise ops, with no native code, does the same to all operands and constants. So
// it is right everywhere if it is right on its matched ops with arguments for those, at each choice
// of types and attributes. That an element is right carries over to every shape, provided that the
// rewrite gives valid IR for shaped types at all, which some of the instances check.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

#include <mlir-c/IR.h>

typedef struct Rule Rule;

// Reads a pdl.pattern. Returns null if the argument above does not hold for it, and then sets
// `obstacle` to the reason, for the caller to free.
Rule *rule_read(MlirOperation pattern, char **obstacle);
void rule_free(Rule *rule);

// An upper bound: many numbers give no instance, or one that does not verify.
uint64_t rule_instance_count(const Rule *rule);

// Writes a module whose @f holds the matched ops, and returns false if this number gives none.
// Constants that the rule leaves open are 1, or have the values of a witness to a generalised
// instance.
bool rule_write_instance(const Rule *rule, uint64_t number, const json_t *witness, GString *text);

bool rule_has_open_constants(const Rule *rule);

// Puts arguments in place of the open constants, in an instance before or after its rewrite.
// Returns the function.
MlirOperation rule_generalise(const Rule *rule, MlirOperation module);

// The rarer float types that a text names, a bit each. The checker may lack some of them.
uint32_t rare_floats_in(const char *text);

// What it means that every instance is proved, but for those with these types. The caller frees it.
char *rule_scope(const Rule *rule, uint32_t skipped_floats);
