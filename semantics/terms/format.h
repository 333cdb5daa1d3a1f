// Float formats. A float is its bits everywhere; every format fits a double, so arithmetic is the
// hardware's, followed by one rounding to the format.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef unsigned __int128 Bits;
typedef __int128 Wide;

typedef enum {
  SPECIALS_IEEE,           // infinities and NaNs in the top exponent
  SPECIALS_NAN_ALL_ONES,   // no infinity; the largest magnitude is NaN
  SPECIALS_NAN_MINUS_ZERO, // no infinity; the pattern of -0 is NaN
  SPECIALS_NONE,
  SPECIALS_EXPONENT_ONLY, // a power of two with no sign and no zero; all ones is NaN
} Specials;

// Name in the C API, exponent bits, stored mantissa bits, bias, special values.
#define FORMATS(X)                                                                                 \
  X(F32, 8, 23, 127, IEEE)                                                                         \
  X(F64, 11, 52, 1023, IEEE)                                                                       \
  X(F16, 5, 10, 15, IEEE)                                                                          \
  X(BF16, 8, 7, 127, IEEE)                                                                         \
  X(TF32, 8, 10, 127, IEEE)                                                                        \
  X(Float8E5M2, 5, 2, 15, IEEE)                                                                    \
  X(Float8E4M3, 4, 3, 7, IEEE)                                                                     \
  X(Float8E3M4, 3, 4, 3, IEEE)                                                                     \
  X(Float8E4M3FN, 4, 3, 7, NAN_ALL_ONES)                                                           \
  X(Float8E5M2FNUZ, 5, 2, 16, NAN_MINUS_ZERO)                                                      \
  X(Float8E4M3FNUZ, 4, 3, 8, NAN_MINUS_ZERO)                                                       \
  X(Float8E4M3B11FNUZ, 4, 3, 11, NAN_MINUS_ZERO)                                                   \
  X(Float6E2M3FN, 2, 3, 1, NONE)                                                                   \
  X(Float6E3M2FN, 3, 2, 3, NONE)                                                                   \
  X(Float4E2M1FN, 2, 1, 1, NONE)                                                                   \
  X(Float8E8M0FNU, 8, 0, 127, EXPONENT_ONLY)

// How the bits of a scalar are read.
typedef enum {
  FORMAT_INTEGER,
  FORMAT_INDEX,
#define X(name, exponent, mantissa, bias, specials) FORMAT_##name,
  FORMATS(X)
#undef X
      FORMAT_COUNT
} Format;

typedef struct {
  unsigned width, exponent, mantissa;
  int bias;
  Specials specials;
} FormatLayout;

// In the order of arith's rounding modes.
typedef enum { ROUND_EVEN, ROUND_DOWN, ROUND_UP, ROUND_TO_ZERO, ROUND_AWAY } Rounding;

extern const FormatLayout format_layouts[FORMAT_COUNT];

static inline bool format_is_float(Format format) { return format > FORMAT_INDEX; }

static inline Bits bits_ones(unsigned width) { return width ? ~(Bits)0 >> (128 - width) : 0; }

static inline Wide bits_signed(Bits bits, unsigned width) {
  return (Wide)(bits << (128 - width)) >> (128 - width);
}

// The number of bits up to the highest one that is set.
unsigned bits_length(Bits bits);

double format_decode(Format format, Bits bits);
Bits format_encode(Format format, double value, Rounding rounding);

// Rounds significand * 2^exponent, exactly once.
Bits format_round(Format format, bool negative, Bits significand, int exponent, Rounding rounding);

Bits format_nan(Format format);
Bits format_largest(Format format); // finite
