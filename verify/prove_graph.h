// A rule's matched ops as a graph over type variables: what prove_rule.c reads, and
// prove_instance.c writes out.
#pragma once

#include "verify/prove_rule.h"

enum { RULE_MOST_OPS = 16, RULE_MOST_VALUES = 64, RULE_MOST_ATTRIBUTES = 48, RULE_MOST_ARITY = 3 };

// A set of values with one element type, or with one shape. The first of them speaks for all.
typedef struct {
  unsigned parent;
  const char *element; // interned, if the rule or an op fixes it
  bool is_scalar;      // of a shape, likewise
} TypeVariable;

typedef struct {
  const char *name;
  const char *const *options; // then null; "" is its absence
  unsigned option_count;
  const char *literal; // interned; the one option, if the rule names it
} AttributeVariable;

typedef struct {
  const char *name;
  unsigned operands[RULE_MOST_ARITY], results[RULE_MOST_ARITY], attributes[RULE_MOST_ARITY];
  unsigned operand_count, result_count, attribute_count;
  int open_constant; // its index among the open constants, or -1
  bool is_constant;
} RuleOp;

struct Rule {
  RuleOp ops[RULE_MOST_OPS]; // producers first; the root is last
  TypeVariable elements[RULE_MOST_VALUES], shapes[RULE_MOST_VALUES]; // by value
  bool is_result[RULE_MOST_VALUES];
  AttributeVariable attributes[RULE_MOST_ATTRIBUTES];
  unsigned open_constants[RULE_MOST_OPS]; // a value that holds each
  unsigned op_count, value_count, attribute_count, open_constant_count;
  bool copies_constant; // every constant that the rewrite creates is the one open constant
};

unsigned type_variable_find(const TypeVariable *variables, unsigned value);

// An elementwise op. In `types`, before and after the `>`, each letter is an operand or a result:
// `a` and `c` are two element types of one shape, `b` is i1 in that shape, and `s` is i1 in any.
typedef struct {
  const char *types;
  const char *choice, *const *choices; // an attribute that changes what it computes
  const char *flag, *const *flags;     // one that only adds poison or freedom
} Signature;

// Null for an op that is not known to be elementwise.
const Signature *signature_of(const char *op);
