// Terms without binders as Z3 expressions. It knows no op.
#pragma once

#include <z3.h>

#include "semantics/map.h"
#include "semantics/terms/float.h"

// What is left uninterpreted can only add models, never remove one.
typedef struct {
  bool integers_as_bits; // each just wide enough for its interval
  bool exact_floats;
  bool exact_bits; // wide multiplication and division, and conversions to and from integers
} Encoding;

typedef struct {
  Z3_context z3;
  Terms *terms;
  Encoding encoding;
  Map expressions, floats, widths;
  GPtrArray *axioms; // Z3_ast
  GPtrArray *inputs; // Term
} Encoder;

// A term of one bit becomes a Boolean.
Z3_ast encode(Encoder *encoder, Term term);
Z3_ast encode_bits(Encoder *encoder, Term term);                    // even if it has one bit
Z3_ast encode_numeral(Encoder *encoder, unsigned width, Bits bits); // an integer if the width is 0

// An uninterpreted function, named by the term's kind and detail, of the term's operands.
Z3_ast encode_uninterpreted(Encoder *encoder, Term term, const char *name, bool commutes);

// Whether it is a wide multiplication or division of two unknowns.
bool encode_is_dear(Term term);

// encode_integer.c
Z3_ast encode_integer_node(Encoder *encoder, Term term);
Z3_ast encode_integer_as(Encoder *encoder, Term term, unsigned width); // if integers are bits
unsigned encode_integer_width(Encoder *encoder, Term term);            // 0 unless integers are bits
void encode_interval(Encoder *encoder, Term term, Z3_ast expression);

// encode_float.c
Z3_ast encode_float(Encoder *encoder, Term term);
