// What an op's rule is given, and the helpers that rules share.
//
// A rule builds the op's results from its operands. Unless its row says otherwise, the executor
// then makes each result fit its type, and spoils all results if an operand was spoiled.
#pragma once

#include "core/bridge/attributes.h"
#include "core/ir.h"
#include "semantics/op_table.h"
#include "semantics/run.h"

typedef struct {
  Run *run;
  Terms *terms;
  MlirOperation op;
  const OpRow *row;
  unsigned count, result_count;
  const Value **in, **out;
  unsigned next;  // the first operand that op_take has not given out
  Term spoiled;   // the results are poison, or under `is_strict` behaviour is undefined
  bool is_strict; // the op is not speculatable
} Op;

// One position of an elementwise op.
typedef struct {
  Op *op;
  Terms *terms;
  int variant;
  unsigned result; // which one is asked for
  Element from, to;
  Term x, y, z; // the operands' values
  Scalar in[3];
  unsigned flags; // fast-math or overflow flags
  Term poison;    // starts as that of any operand
} Lane;

enum {
  OP_ACCESSES = 1, // strict if an operand is a memref
  OP_STRICT = 2,
  OP_FORWARDS = 4,  // it passes values on as they are, spoiled or not
  OP_LANES = 8,     // it understands tensors and memrefs of vectors
  OP_EFFECTS = 16,  // the order of its executions matters
  OP_PARTIAL = 64,  // it can be undefined, so its rule runs even on operands that are poison
  OP_MASKABLE = 32, // it heeds the mask in the run
};

struct OpRow {
  const char *name;
  void (*rule)(Op *op); // null if the op that holds it gives it its meaning
  unsigned flags;
  int variant;
  Term (*lane)(Lane *lane);
};

#define OP_FAMILIES(X)                                                                             \
  X(arith)                                                                                         \
  X(arith_float)                                                                                   \
  X(math)                                                                                          \
  X(affine)                                                                                        \
  X(function)                                                                                      \
  X(scf)                                                                                           \
  X(tensor)                                                                                        \
  X(slice)                                                                                         \
  X(linalg)                                                                                        \
  X(relayout)                                                                                      \
  X(vector)                                                                                        \
  X(vector_reduction)                                                                              \
  X(transfer) X(gather) X(memref) X(view) X(bufferization)
#define X(family) extern const OpRow family##_ops[];
OP_FAMILIES(X)
#undef X

// rule.c
static inline const Value *op_take(Op *op) { return op->in[op->next++]; }
static inline MlirType op_result_type(const Op *op, unsigned result) {
  return mlirValueGetType(mlirOperationGetResult(op->op, result));
}
static inline int64_t op_number(const Op *op, const char *name) {
  return attribute_number(ir_attribute(op->op, name));
}
static inline bool op_has(const Op *op, const char *name) { return ir_attribute(op->op, name).ptr; }

// The op has no result where this holds: poison if it is speculatable, else undefined behaviour.
void op_fail_if(Op *op, Term condition, const char *reason);
void op_strain(Op *op, Term condition); // poison, where a lowering may well crash
void op_require(Op *op, Term condition, const char *reason);

// An integer operand as a signed integer term. The op fails if it is poison.
Term op_integer(Op *op, const Value *value);
Term op_condition(Op *op, const Value *value);
void op_take_integers(Op *op, unsigned count, Term *integers);

// An array attribute of integers; the count is 0 if it is missing.
typedef struct {
  unsigned count;
  int64_t at[MOST_RANK];
} Numbers;
Numbers numbers_of(Run *run, MlirAttribute attribute);
Numbers op_numbers(Op *op, const char *name);

// The attribute's numbers, with the next operand in place of each that is dynamic.
unsigned op_take_mixed(Op *op, const char *name, Term *integers);

// The shape of result 0, with the next operand in place of each dynamic size.
Shape op_take_shape(Op *op);
void op_check_sizes(Op *op, unsigned rank, const Term *sizes);

// A size that outgrows `index` fails the op, unless `is_excused` blames an operand that is absurdly
// large already: then the input is out of scope.
void op_assume_fits(Op *op, Term size, Term is_excused);

// Result 0 as a function of position. With null `sizes`, they are those of its type.
void result_open(Op *op, Domain *domain, unsigned rank, const Term *sizes);
void result_close(Op *op, Domain *domain, Scalar element);

// Runs the op's first region on index values, and returns the scalar that it yields.
Scalar op_yield_at(Op *op, unsigned rank, const Term *position);
// A body that cannot be speculated may not run over sizes that are poison.
void op_check_body(Op *op);
bool op_has_effects(Run *run, MlirOperation op); // in its regions

// The part of a value at a prefix of its position, and the value with that part replaced.
Value *value_part(Run *run, const Value *value, unsigned count, const Term *prefix, ValueKind kind);
Value *value_with_part(Run *run, const Value *value, unsigned count, const Term *prefix,
                       const Value *part, Term condition);

void rule_forward(Op *op); // results are the operands

// elementwise.c
void rule_elementwise(Op *op);
#define ELEMENTWISE(name, lane_rule, variant) {name, rule_elementwise, 0, variant, lane_rule}

// A float operation with the lane's flags, less those that the other side of a proof lacks.
Term lane_float(Lane *lane, FloatOperation operation, unsigned count, const Term *operands);

// The combiner of vector's combining kind, or of arith's atomic kind.
Combiner combiner_of_vector_kind(int64_t kind, Element type);
Combiner combiner_of_atomic_kind(Run *run, int64_t kind, Element type);
enum { ATOMIC_ASSIGN = 3 };
Scalar scalar_combine(Terms *terms, Combiner combiner, Scalar left, Scalar right);

// Combines `start` with `element` over the domain's dimensions in `dimensions`, a bit for each.
Scalar scalar_reduce(Run *run, const Domain *domain, unsigned dimensions, Combiner combiner,
                     Scalar start, Scalar element);

// arith.c
const Value *constant_value(Run *run, MlirAttribute attribute, MlirType type);

// affine_map.c: each result of the map. `fault` gains the condition that one has no value.
unsigned map_apply(Run *run, MlirAffineMap map, const Term *inputs, Term *results, Term *fault);
Term expression_apply(Run *run, MlirAffineExpr expression, const Term *dimensions,
                      const Term *symbols, Term *fault);
int map_dimension(MlirAffineMap map, unsigned result); // -1 if that result is no plain dimension
MlirAffineMap op_map(const Op *op, const char *name);

// slice.c
typedef struct {
  unsigned rank;
  Term offsets[MOST_RANK], sizes[MOST_RANK], strides[MOST_RANK];
  int kept[MOST_RANK]; // the dimension of the smaller value, or -1 if it lacks this one
} Slice;
Slice op_take_slice(Op *op, const Value *whole, MlirType part);
Value *slice_insert(Op *op, const Slice *slice, const Value *part, const Value *whole);

// access.c: one element of a tensor or memref, or a vector of them if its elements are vectors.
const Value *shaped_load(Op *op, const Value *base, const Term *position);
void shaped_store(Op *op, const Value *base, const Term *position, const Value *value);
// A vector access may start out of bounds, and rewrites add to that index. Inputs on which such an
// index, or a size, comes near the limit of `index` are out of scope.
void shaped_assume_near(Op *op, Term position);

const Value *shaped_contents(Op *op, const Value *base); // a tensor is its own contents
void shaped_assign(Op *op, const Value *base, const Value *contents, unsigned result);

// transfer.c: a contiguous vector at a position of a memref.
const Value *vector_load(Op *op, const Value *base, const Term *position, const Value *mask,
                         const Value *otherwise);
void vector_store(Op *op, const Value *base, const Term *position, const Value *mask,
                  const Value *data);

// opaque.c
void rule_opaque(Op *op);
void call_external(Op *op, const char *name);
Event *event_record(Op *op, uint64_t identity);
uint64_t hash_text(const char *text);

// printing.c
void rule_print(Op *op);
bool call_runner_function(Op *op, const char *name);
