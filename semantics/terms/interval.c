// The interval of an integer term, from those of its operands.
#include "semantics/terms/term.h"

typedef struct {
  Wide low, high;
} Interval;

static const Interval everything = {-WIDE_INFINITY, WIDE_INFINITY};

static bool is_finite(Wide end) { return end > -WIDE_INFINITY && end < WIDE_INFINITY; }

// An end that saturates says nothing on its own side, and must not become a bound on the other.
static Interval saturate(Interval interval) {
  return (Interval){CLAMP(interval.low, -WIDE_INFINITY, WIDE_INFINITY - 1),
                    CLAMP(interval.high, 1 - WIDE_INFINITY, WIDE_INFINITY)};
}

static Interval interval_of(Term term) { return saturate((Interval){term->low, term->high}); }

static Wide multiply_ends(Wide left, Wide right) {
  Wide product;
  if (left == (int64_t)left && right == (int64_t)right)
    return left * right;
  if (!left || !right)
    return 0;
  if (!is_finite(left) || !is_finite(right) || __builtin_mul_overflow(left, right, &product))
    return (left < 0) == (right < 0) ? WIDE_INFINITY : -WIDE_INFINITY;
  return product;
}

static Interval multiply(Interval left, Interval right) {
  Wide a = multiply_ends(left.low, right.low), b = multiply_ends(left.low, right.high);
  Wide c = multiply_ends(left.high, right.low), d = multiply_ends(left.high, right.high);
  return saturate((Interval){MIN(MIN(a, b), MIN(c, d)), MAX(MAX(a, b), MAX(c, d))});
}

static Interval add(Interval left, Interval right) {
  bool has_low = is_finite(left.low) && is_finite(right.low);
  bool has_high = is_finite(left.high) && is_finite(right.high);
  return saturate((Interval){has_low ? left.low + right.low : -WIDE_INFINITY,
                             has_high ? left.high + right.high : WIDE_INFINITY});
}

static Interval hull(Interval left, Interval right) {
  return (Interval){MIN(left.low, right.low), MAX(left.high, right.high)};
}

static Wide divide_end(Wide end, Wide divisor) {
  return is_finite(end) ? end / divisor - (end % divisor < 0) : end;
}

static Interval quotient(Interval dividend, Interval divisor) {
  Wide least = MAX(divisor.low, 1), most = MAX(divisor.high, 1);
  Interval result = {divide_end(dividend.low, dividend.low < 0 ? least : most),
                     divide_end(dividend.high, dividend.high < 0 ? most : least)};
  return divisor.low > 0 ? result : hull(result, (Interval){0, 0});
}

static Interval below(Interval size) {
  return (Interval){0, is_finite(size.high) ? MAX(size.high - 1, 0) : WIDE_INFINITY};
}

static Interval find(Term term) {
  const Term *operands = term->operands;
  Interval result = interval_of(operands[0]);
  switch (term->kind) {
  case TERM_IF:
    return hull(interval_of(operands[1]), interval_of(operands[2]));
  case TERM_LIST:
    for (unsigned i = 1; i < term->count; i++)
      result = hull(result, interval_of(operands[i]));
    return result;
  case TERM_PICK:
    return result;
  case TERM_SUM:
    for (unsigned i = 1; i < term->count; i += 2)
      result = add(result, multiply(interval_of(operands[i]), interval_of(operands[i + 1])));
    return result;
  case TERM_PRODUCT:
    for (unsigned i = 1; i < term->count; i++)
      result = multiply(result, interval_of(operands[i]));
    return result;
  case TERM_QUOTIENT:
    return quotient(result, interval_of(operands[1]));
  case TERM_MODULO: {
    Interval limit = below(interval_of(operands[1]));
    return result.low >= 0 ? (Interval){0, MIN(result.high, limit.high)} : limit;
  }
  case TERM_MINIMUM: {
    Interval other = interval_of(operands[1]);
    return (Interval){MIN(result.low, other.low), MIN(result.high, other.high)};
  }
  case TERM_FROM_BITS: {
    Wide high = (Wide)bits_ones(operands[0]->width - term->detail);
    return (Interval){term->detail ? -high - 1 : 0, high};
  }
  case TERM_COORDINATE:
    return below(interval_of(operands[1 + 2 * term->detail]));
  default:
    return everything;
  }
}

void term_find_interval(Term term) {
  Interval interval = find(term);
  term->low = interval.low;
  term->high = interval.high;
}
