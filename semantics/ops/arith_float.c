// Float ops of the arith dialect.
#include "semantics/ops/float_lanes.h"

Term lane_operation(Lane *lane) {
  FloatOperation operation = {{lane->variant, lane->to.format}};
  return lane_float(lane, operation, lane->op->count, (Term[]){lane->x, lane->y, lane->z});
}

static Term binary(Lane *lane, FloatCode code, Format format, Term left, Term right) {
  return lane_float(lane, (FloatOperation){{code, format}}, 2, (Term[]){left, right});
}

static Term convert(Lane *lane, Term value, Format from, Format to) {
  FloatOperation operation = {{FLOAT_CONVERT, to, from, op_number(lane->op, "roundingmode")}};
  return lane_float(lane, operation, 1, &value);
}

Term lane_loosen_zero(Lane *lane, Term value) {
  if (!(lane->flags & FAST_NO_SIGNED_ZERO))
    return value;
  lane->flags &= FAST_NO_SIGNED_ZERO | FAST_NO_NAN | FAST_NO_INFINITY;
  return convert(lane, value, lane->from.format, lane->from.format);
}

Term lane_expose(Lane *lane, Term value) {
  if (!format_is_float(lane->from.format))
    return value;
  run_reads(lane->op->run, READING_NAN_EQUAL);
  return float_apply(lane->terms, (FloatOperation){{FLOAT_EXPOSE, lane->from.format}}, value->width,
                     1, &value);
}

static Term subtract(Lane *lane) {
  Format format = lane->to.format;
  return binary(lane, FLOAT_ADD, format, lane->x, float_negate(lane->terms, format, lane->y));
}

static Term negate(Lane *lane) {
  return lane_loosen_zero(lane, float_negate(lane->terms, lane->to.format, lane->x));
}

static Term compare(Lane *lane) {
  enum { EQUAL = 1, GREATER = 2, LESS = 4, UNORDERED = 8 };
  // The outcomes that satisfy each predicate: false, the seven ordered ones, and so on.
  static const uint8_t outcomes[] = {0, 1, 2, 3, 4, 5, 6, 7, 9, 10, 11, 12, 13, 14, 8, 15};
  Terms *terms = lane->terms;
  Format format = lane->from.format;
  unsigned accepted = outcomes[op_number(lane->op, "predicate")];
  // Two of the three ordered outcomes are the negation of the third.
  bool negates = __builtin_popcount(accepted & ~UNORDERED) > 1;
  unsigned single = (negates ? ~accepted : accepted) & (EQUAL | GREATER | LESS);
  Term ordered = single == EQUAL     ? float_equal(terms, format, lane->x, lane->y)
                 : single == GREATER ? float_less(terms, format, lane->y, lane->x)
                 : single == LESS    ? float_less(terms, format, lane->x, lane->y)
                                     : terms->no;
  Term is_unordered =
      term_or(terms, float_is_nan(terms, format, lane->x), float_is_nan(terms, format, lane->y));
  return term_if(terms, is_unordered, term_truth(terms, accepted & UNORDERED),
                 negates ? term_not(terms, ordered) : ordered);
}

static Term resize(Lane *lane) {
  return convert(lane, lane->x, lane->from.format, lane->to.format);
}

static Term to_integer(Lane *lane) {
  Terms *terms = lane->terms;
  Format format = lane->from.format;
  bool is_signed = lane->variant;
  unsigned width = lane->to.width;
  Term whole = lane_float(lane, (FloatOperation){{FLOAT_ROUND, format, .rounding = ROUND_TO_ZERO}},
                          1, &lane->x);
  Bits highest = format_round(format, false, bits_ones(width - is_signed), 0, ROUND_TO_ZERO);
  Term outside =
      term_or(terms, float_is_nan(terms, format, lane->x),
              float_less(terms, format, term_constant(terms, whole->width, highest), whole));
  if (format_layouts[format].specials != SPECIALS_EXPONENT_ONLY) {
    Bits lowest = format_round(format, true, (Bits)is_signed, (int)width - 1, ROUND_TO_ZERO);
    outside = term_or(terms, outside,
                      float_less(terms, format, whole, term_constant(terms, whole->width, lowest)));
  }
  if (outside != terms->no && !run_reads(lane->op->run, READING_SPECULATABLE))
    run_undefined(lane->op->run, outside, "the float is out of the integer's range");
  lane->poison = term_or(terms, lane->poison, outside);
  return lane_float(lane, (FloatOperation){{FLOAT_TO_INTEGER, format}}, 1, &lane->x);
}

static Term bitcast(Lane *lane) {
  return lane->from.format == lane->to.format ? lane->x : lane_expose(lane, lane->x);
}

// The scale is a power of two, applied in the wider format.
static Term scale(Lane *lane) {
  bool extends = lane->variant;
  Format wide = extends ? lane->to.format : lane->from.format, given = lane->op->in[1]->type.format;
  Term power =
      lane_float(lane, (FloatOperation){{FLOAT_CONVERT, FORMAT_Float8E8M0FNU, given}}, 1, &lane->y);
  power =
      lane_float(lane, (FloatOperation){{FLOAT_CONVERT, wide, FORMAT_Float8E8M0FNU}}, 1, &power);
  if (extends)
    return binary(lane, FLOAT_MULTIPLY, wide, resize(lane), power);
  return convert(lane, binary(lane, FLOAT_DIVIDE, wide, lane->x, power), wide, lane->to.format);
}

const OpRow arith_float_ops[] = {
    ELEMENTWISE("arith.addf", lane_operation, FLOAT_ADD),
    ELEMENTWISE("arith.subf", subtract, 0),
    ELEMENTWISE("arith.mulf", lane_operation, FLOAT_MULTIPLY),
    ELEMENTWISE("arith.divf", lane_operation, FLOAT_DIVIDE),
    ELEMENTWISE("arith.remf", lane_operation, FLOAT_REMAINDER),
    ELEMENTWISE("arith.negf", negate, 0),
    ELEMENTWISE("arith.minimumf", lane_operation, FLOAT_MINIMUM),
    ELEMENTWISE("arith.maximumf", lane_operation, FLOAT_MAXIMUM),
    ELEMENTWISE("arith.minnumf", lane_operation, FLOAT_MINIMUM_NUMBER),
    ELEMENTWISE("arith.maxnumf", lane_operation, FLOAT_MAXIMUM_NUMBER),
    ELEMENTWISE("arith.cmpf", compare, 0),
    ELEMENTWISE("arith.extf", resize, 0),
    ELEMENTWISE("arith.truncf", resize, 0),
    ELEMENTWISE("arith.sitofp", lane_operation, FLOAT_FROM_SIGNED),
    ELEMENTWISE("arith.uitofp", lane_operation, FLOAT_FROM_UNSIGNED),
    ELEMENTWISE("arith.fptosi", to_integer, true),
    ELEMENTWISE("arith.fptoui", to_integer, false),
    ELEMENTWISE("arith.bitcast", bitcast, 0),
    ELEMENTWISE("tensor.bitcast", bitcast, 0),
    ELEMENTWISE("arith.scaling_extf", scale, true),
    ELEMENTWISE("arith.scaling_truncf", scale, false),
    {NULL},
};
