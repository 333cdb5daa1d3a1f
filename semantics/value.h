// What an SSA value stands for. A tensor or vector is its sizes and one element term over index
// variables; a scalar is the same with no dimensions; a memref is a view of a block of memory.
//
// Index variables are allocated like a stack: an open Domain holds the next few slots. An element
// term means nothing outside the sizes, so whoever reads there must discard the result.
#pragma once

#include <mlir-c/IR.h>

#include "semantics/input.h"
#include "semantics/terms/binder.h"

enum { MOST_RANK = 16 };

typedef struct Run Run;
typedef struct Hazard Hazard;

typedef struct {
  Term value, poison;
} Scalar;

typedef struct {
  uint8_t width;
  uint8_t format; // a Format
} Element;

typedef enum { VALUE_SCALAR, VALUE_VECTOR, VALUE_TENSOR, VALUE_MEMREF, VALUE_FUNCTION } ValueKind;

typedef struct {
  Term block;      // its number in the run
  Term origin;     // the address that the offset counts from
  Term offset;     // in elements, as are the strides
  Term contained;  // known to lie within its block
  Term is_partial; // a subview, which may not be freed
  Term strides[MOST_RANK];
} View;

typedef struct {
  ValueKind kind;
  Element type;
  uint8_t rank;
  uint8_t lane_rank;  // how many of the last dimensions belong to a vector element type
  uint8_t first_slot; // of the index variables
  Scalar element;
  Term integer; // may be null: a scalar as a signed integer, where it is not poison
  Term spoiled; // the whole value, sizes included, is poison
  const View *view;
  MlirOperation callee;
  Term sizes[];
} Value;

// What a type says about its values. A size, stride or offset that it leaves open is null.
typedef struct {
  ValueKind kind;
  Element type;
  unsigned rank, lane_rank;
  bool is_unranked;
  Term sizes[MOST_RANK];
} Shape;

// shape.c
Element element_of(Run *run, MlirType type);
Shape shape_of(Run *run, MlirType type);
bool shape_layout(Run *run, MlirType type, const Shape *shape, View *layout); // false if identity
Term run_vscale(Run *run);
Term sizes_product(Terms *terms, unsigned rank, const Term *sizes);
// Sizes whose product, leaving out zeros, is beyond `index` put the input out of scope.
void sizes_assume_fit(Run *run, unsigned rank, const Term *sizes, Term unless);
Term sizes_differ(Terms *terms, unsigned rank, const Term *left, const Term *right);
Term sizes_hold(Terms *terms, unsigned rank, const Term *sizes, const Term *position);
Term position_flatten(Terms *terms, unsigned rank, const Term *sizes, const Term *position);
void position_unflatten(Terms *terms, unsigned rank, const Term *sizes, Term flat, Term *position);

// The number of elements if all sizes are constants and it is at most `limit`, else -1.
int64_t sizes_count(unsigned rank, const Term *sizes, int64_t limit);

// Makes a value fit its type, and returns the condition under which it does not.
Term value_conform(Run *run, const Value **value, MlirType type);

// value.c
typedef struct {
  unsigned rank, first_slot;
  Term sizes[MOST_RANK], index[MOST_RANK];
  Hazard *hazards; // those from before it opened
} Domain;

void domain_open(Run *run, Domain *domain, unsigned rank, const Term *sizes);

// Hazards met since it opened become hazards of some position in it.
void domain_close(Run *run, Domain *domain);

// Closes the domain, and gives the value that has this element at each of its positions.
Value *domain_finish(Run *run, Domain *domain, ValueKind kind, Element type, Scalar element);

Term domain_any(Run *run, const Domain *domain, Term condition);

// Whether `position` leaves [0, size) somewhere in the domain.
Term domain_escapes(Run *run, const Domain *domain, Term position, Term size);

// Visits every position that a box may have, in row-major order.
typedef struct {
  unsigned rank;
  bool started;
  const Term *sizes;
  Wide most[MOST_RANK], position[MOST_RANK];
  Term index[MOST_RANK];
  Term active; // whether the box really has this position
} Walk;
Walk walk_start(Run *run, unsigned rank, const Term *sizes);
bool walk_next(Run *run, Walk *walk);

Value *value_new(Run *run, ValueKind kind, Element type, unsigned rank, const Term *sizes);
Value *value_copy(Run *run, const Value *value);
Value *value_scalar(Run *run, Element type, Scalar scalar);
Value *value_index(Run *run, Term integer); // the caller spoils it if it does not fit
Term value_integer(Terms *terms, const Value *value);
Value *value_poison(Run *run, const Shape *shape);

// An element, without regard to `spoiled`. A value without dimensions ignores the position.
Scalar value_at(Run *run, const Value *value, const Term *position);

// The same for constant positions in a concrete run, without making terms.
void value_evaluate(Run *run, const Value *value, const Wide *position, Bits *bits, bool *poison);

// A value whose elements are listed in row-major order.
Value *value_listed(Run *run, ValueKind kind, Element type, unsigned rank, const Term *sizes,
                    unsigned count, const Term *values, const Term *poisons);

// The same elements in row-major order, under other sizes.
Value *value_reshape(Run *run, const Value *value, unsigned rank, const Term *sizes);
Value *value_spoil(Run *run, const Value *value, Term condition);
const Value *value_choose(Run *run, Term condition, const Value *yes, const Value *no);

// In a concrete run, lists the elements of a value that is dear to evaluate again and again.
const Value *value_settle(Run *run, const Value *value);

Scalar scalar_defined(Terms *terms, Term value);
Scalar scalar_poison(Terms *terms, Element type);
Scalar scalar_choose(Terms *terms, Term condition, Scalar yes, Scalar no);
Scalar scalar_input(Run *run, InputKey key, Element type, unsigned count, const Term *at);
Scalar scalar_uninitialised(Run *run, Element type);
