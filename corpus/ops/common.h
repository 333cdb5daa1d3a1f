// What the writers of several families share.
#pragma once

#include "corpus/builder/builder.h"

static const Type INDEX_TYPE = {.element = INDEX};

// The dialect that has an op for this kind of shaped type.
static inline const char *dialect_of(const Type *type) {
  return type->kind == KIND_MEMREF ? "memref" : "tensor";
}

// elementwise.c
const char *draw_fastmath(Builder *b);

// An op that makes one value of two. The plain choice adds, or multiplies.
Value *emit_combination(Builder *b, Value *left, Value *right, bool multiply);

// The value, or now and then an op of its type applied to it.
Value *twist_value(Builder *b, Value *value);

// cast.c
Value *convert_element(Builder *b, Value *value, Element element);

// tensor.c: the request's type if it is shaped, or else a shaped type that holds it. False if there
// is no element to point at.
bool container_for(Builder *b, const Request *request, Kind kind, Type *container);
Value *write_dim(Builder *b, const Request *request);
Value *write_pad(Builder *b, const Request *request);
Value *write_shaped_cast(Builder *b, const Request *request);

// reshape.c
Type draw_same_count(Builder *b, const Type *type);

// memref_view.c: the allocation behind a buffer, with rank 0.
Value *emit_base_buffer(Builder *b, Value *buffer);

// vector_mask.c
Value *mask_operand(Builder *b, const Type *like);

// A mask for `vector.mask` to put around an op: if the request asks for one, and now and then.
Value *draw_enclosing_mask(Builder *b, const Request *request, const Type *like);

// These go around the op's text, and do nothing without a mask. The result may be a buffer.
void begin_masked(Builder *b, Value *mask);
void end_masked(Builder *b, Value *mask, Value *result);

// affine_map.c: an affine map's operands and results.
typedef struct {
  Values dimensions, symbols;
  bool inline_operands; // `%v + symbol(%w)` in place of `d0 + s0`
  bool is_set;          // the results are constraints
  GString *results;
} AffineMap;

AffineMap affine_map_begin(bool inline_operands);

// Adds a result that is any expression, or one that stays from `low` to `high`.
void affine_map_add_any(Builder *b, AffineMap *map);
void affine_map_add_within(Builder *b, AffineMap *map, int low, int high);

// Emits `affine_map<...>(operands)[symbols]`, or just the results if inline, and frees the map.
void emit_affine_map(Builder *b, AffineMap *map);

// slice.c: offers the next slice the place where an op has put one of its operands.
void echo_part(Builder *b, const Type *whole, const Type *part, const Mixed *offsets);

// The terminator of an scf.forall writes each iteration's own part of `shared`.
typedef struct {
  Slice slice;
  Value *part;
} ParallelInsert;
ParallelInsert prepare_parallel_insert(Builder *b, Value *shared, const Values *inductions,
                                       const int *steps);
void emit_parallel_insert(Builder *b, const ParallelInsert *insert, Value *shared);

// vector_access.c: a buffer and a vector that fits in its trailing dimensions, one of which is the
// request's type. False if there is none within the rank.
bool draw_vector_window(Builder *b, const Request *request, int maximum_rank, Type *buffer,
                        Type *vector);

// The buffer, or another in its place if its innermost elements are not adjacent.
Value *with_unit_stride(Builder *b, Value *buffer);
