// Float terms. Signs and comparisons are spelled out on bits; arithmetic is a TERM_FLOAT, which a
// solver may treat as uninterpreted.
#pragma once

#include "semantics/terms/term.h"

// The transcendental functions, with the C expression of x and y that approximates each.
#define FLOAT_FUNCTIONS(X)                                                                         \
  X(ACOS, acos(x))                                                                                 \
  X(ACOSH, acosh(x))                                                                               \
  X(ASIN, asin(x))                                                                                 \
  X(ASINH, asinh(x))                                                                               \
  X(ATAN, atan(x))                                                                                 \
  X(ATAN2, atan2(x, y))                                                                            \
  X(ATANH, atanh(x))                                                                               \
  X(CBRT, cbrt(x))                                                                                 \
  X(COS, cos(x))                                                                                   \
  X(COSH, cosh(x))                                                                                 \
  X(ERF, erf(x))                                                                                   \
  X(ERFC, erfc(x))                                                                                 \
  X(EXP, exp(x))                                                                                   \
  X(EXP2, exp2(x))                                                                                 \
  X(EXPM1, expm1(x))                                                                               \
  X(LOG, log(x))                                                                                   \
  X(LOG10, log10(x))                                                                               \
  X(LOG1P, log1p(x))                                                                               \
  X(LOG2, log2(x))                                                                                 \
  X(POWER, pow(x, y))                                                                              \
  X(RSQRT, 1 / sqrt(x))                                                                            \
  X(SIN, sin(x))                                                                                   \
  X(SINH, sinh(x))                                                                                 \
  X(TAN, tan(x))                                                                                   \
  X(TANH, tanh(x))

typedef enum {
  FLOAT_ADD,
  FLOAT_MULTIPLY,
  FLOAT_MINIMUM,
  FLOAT_MAXIMUM,
  FLOAT_MINIMUM_NUMBER,
  FLOAT_MAXIMUM_NUMBER, // up to here they commute, and can be reductions
  FLOAT_DIVIDE,
  FLOAT_REMAINDER,
  FLOAT_FUSED,
  FLOAT_SQUARE_ROOT,
  FLOAT_ROUND,
  FLOAT_CONVERT,
  FLOAT_FROM_SIGNED,
  FLOAT_FROM_UNSIGNED,
  FLOAT_TO_INTEGER,    // the low bits of the integer part, if that has at most 128
  FLOAT_EXPOSE,        // the operand itself, where a NaN's bits are about to be seen
  FLOAT_INTEGER_POWER, // this and all that follow are approximate
#define X(name, expression) FLOAT_##name,
  FLOAT_FUNCTIONS(X)
#undef X
      FLOAT_CODE_COUNT
} FloatCode;

// The bits of arith's fast-math flags.
enum {
  FAST_REASSOCIATE = 1,
  FAST_NO_NAN = 2,
  FAST_NO_INFINITY = 4,
  FAST_NO_SIGNED_ZERO = 8,
  FAST_RECIPROCAL = 16,
  FAST_CONTRACT = 32,
  FAST_APPROXIMATE = 64,
};

typedef union {
  struct {
    unsigned code : 6;
    unsigned format : 5; // of the result, or of the operand if the result is an integer
    unsigned source : 5; // of the operand of FLOAT_CONVERT
    unsigned rounding : 3;
    unsigned freedom : 7; // fast-math flags that allow other results
    unsigned unused : 6;
  };
  uint32_t detail;
} FloatOperation;

static inline FloatOperation float_operation(Term term) {
  return (FloatOperation){.detail = term->detail};
}

static inline bool term_is_float(Term term, FloatCode code) {
  return term->kind == TERM_FLOAT && float_operation(term).code == code;
}

Term float_constant(Terms *terms, Format format, double value);
Term float_apply(Terms *terms, FloatOperation operation, unsigned width, unsigned count,
                 const Term *operands);
Term float_binary(Terms *terms, FloatCode code, Format format, Term left, Term right);

// The operand that changes nothing, or null if the format lacks it.
Term float_identity(Terms *terms, FloatCode code, Format format);

Term float_negate(Terms *terms, Format format, Term value);
Term float_magnitude(Terms *terms, Format format, Term value);
Term float_is_negative(Terms *terms, Format format, Term value); // the sign bit
Term float_is_nan(Terms *terms, Format format, Term value);
Term float_is_infinite(Terms *terms, Format format, Term value);
Term float_is_zero(Terms *terms, Format format, Term value);

// These two ignore the chance of a NaN.
Term float_less(Terms *terms, Format format, Term left, Term right);
Term float_equal(Terms *terms, Format format, Term left, Term right);

// Equal bits or two NaNs. For a format that is no float, equal bits.
Term float_same(Terms *terms, Format format, Term left, Term right);

// float_compute.c
Bits float_compute(Terms *terms, FloatOperation operation, unsigned width, const Term *operands,
                   const Bits *values);

// The relative error that a transcendental result may have.
double float_tolerance(const Terms *terms, Format format);

// Follows a float reduction, to tell whether every order would give its result.
typedef struct {
  unsigned count; // of finite operands other than zero
  int lowest, digits;
  double total, least;
  bool special;
} OrderWatch;
void order_watch_add(OrderWatch *watch, FloatOperation operation, Bits operand);
bool order_watch_matters(const OrderWatch *watch, FloatOperation operation);
