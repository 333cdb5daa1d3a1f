// A nest of loops and how operands are indexed in it: the shape of every linalg op and of
// vector.contract. Named ops give theirs as a signature in the manner of einsum:
//
//   "ik,kj,ij"        a letter for each loop; the last operand is the output
//   "nWc,zcf,nwf"     D, H and W are windows: output d, h, w strided, plus kernel x, y, z dilated
//   "ik,kj,.,.,ij"    a dot is a scalar
//   "bijk:bik,bkj,ij" the order of the loops, where it is not the output's and then the others'
#pragma once

#include "corpus/ops/common.h"

enum { MAXIMUM_LOOPS = 10, MAXIMUM_OPERANDS = 6, NO_LOOP = -1, WINDOWS = 3 };

// loop * stride + kernel * dilation + offset
typedef struct {
  int loop, stride, kernel, dilation, offset;
} Subscript;

typedef struct {
  bool scalar;
  int rank;
  Subscript subscripts[MAXIMUM_RANK];
} Access;

typedef struct {
  int loops, extents[MAXIMUM_LOOPS];
  unsigned hidden, reductions; // a bit per loop
  int inputs, count;           // of operands; the outputs follow the inputs
  Access accesses[MAXIMUM_OPERANDS];
  int windows, strides[WINDOWS], dilations[WINDOWS];
  bool only_moves; // its body is a lone yield
  int anchor;      // the operand that has the request's type
} Nest;

static inline Subscript plain_subscript(int loop) { return (Subscript){loop, 1, NO_LOOP}; }

Nest elementwise_nest(int loops, int inputs);
Nest nest_parse(Builder *b, const char *signature, bool strided);

// Permutes an operand's dimensions; drops some of them; renumbers the loops.
void nest_permute_access(Builder *b, Access *access);
void nest_project_access(Builder *b, Access *access);
void nest_permute_loops(Builder *b, Nest *nest);

// Whether every loop is some operand's dimension, which is how its extent is found.
bool nest_is_complete(const Nest *nest);

// Gives the loops extents such that an operand has the request's type. False if none can.
bool nest_bind(Builder *b, Nest *nest, const Request *request);

Type nest_operand_type(const Nest *nest, int operand, Kind kind, Element element);

// Gets the inputs and the outputs of a linalg op. `elements` has an entry for each operand.
void nest_operands(Builder *b, const Nest *nest, Kind kind, const Element *elements, Values *inputs,
                   Values *outputs);

void emit_indexing_maps(Builder *b, const Nest *nest);
void emit_iterator_types(Builder *b, const Nest *nest);

// named.c: the signature of some contraction or convolution.
const char *draw_signature(Builder *b, bool *strided);
const char *draw_contraction_signature(Builder *b);

// Ends an op that states the type of its result last, if it has one.
Value *end_named(Builder *b, Value *result);
