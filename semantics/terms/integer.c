// Integer terms in a normal form: a polynomial is a sum of distinct atoms with constant factors,
// in the order of their ids. Divisions by constants shed what they can and then become atoms.
#include <string.h>

#include "semantics/terms/term.h"

enum { MOST_ADDENDS = 20, MOST_FACTORS = 12 };

typedef struct {
  Wide factor;
  Term atom;
} Addend;

typedef struct {
  Wide constant;
  unsigned count;
  Addend addends[MOST_ADDENDS];
} Linear;

static Wide multiply_add(Terms *terms, Wide left, Wide right, Wide addend) {
  Wide result = 0;
  if (left == (int64_t)left && right == (int64_t)right)
    result = left * right;
  else if (__builtin_mul_overflow(left, right, &result))
    terms_fail(terms, "an index computation exceeds 128 bits");
  if (__builtin_add_overflow(result, addend, &result) || result == -WIDE_INFINITY - WIDE_INFINITY)
    terms_fail(terms, "an index computation exceeds 128 bits");
  return result;
}

static void linear_start(Linear *linear, Wide constant) {
  linear->constant = constant;
  linear->count = 0;
}

static Term linear_node(Terms *terms, const Linear *linear) {
  if (!linear->count)
    return term_integer(terms, linear->constant);
  if (linear->count == 1 && !linear->constant && linear->addends[0].factor == 1)
    return linear->addends[0].atom;
  Term operands[1 + 2 * MOST_ADDENDS];
  operands[0] = term_integer(terms, linear->constant);
  for (unsigned i = 0; i < linear->count; i++) {
    operands[1 + 2 * i] = term_integer(terms, linear->addends[i].factor);
    operands[2 + 2 * i] = linear->addends[i].atom;
  }
  return term_node(terms, TERM_SUM, WIDTH_INTEGER, 0, 1 + 2 * linear->count, operands);
}

static void linear_insert(Terms *terms, Linear *linear, Wide factor, Term atom) {
  if (linear->count == MOST_ADDENDS) {
    // A long sum becomes one atom, which keeps each step cheap.
    Term whole = linear_node(terms, linear);
    linear_start(linear, 0);
    if (term_is_constant(whole))
      linear->constant = whole->low;
    else
      linear->addends[linear->count++] = (Addend){1, whole};
  }
  unsigned place = 0;
  while (place < linear->count && linear->addends[place].atom->id < atom->id)
    place++;
  Addend *at = &linear->addends[place];
  if (place == linear->count || at->atom != atom) {
    memmove(at + 1, at, (linear->count++ - place) * sizeof *at);
    *at = (Addend){0, atom};
  }
  at->factor = multiply_add(terms, factor, 1, at->factor);
  if (!at->factor)
    memmove(at, at + 1, (--linear->count - place) * sizeof *at);
}

static void linear_add(Terms *terms, Linear *linear, Wide factor, Term term) {
  if (term_is_constant(term)) {
    linear->constant = multiply_add(terms, factor, term->low, linear->constant);
  } else if (term->kind == TERM_SUM) {
    linear->constant = multiply_add(terms, factor, term->operands[0]->low, linear->constant);
    for (unsigned i = 1; i < term->count; i += 2)
      linear_insert(terms, linear, multiply_add(terms, factor, term->operands[i]->low, 0),
                    term->operands[i + 1]);
  } else {
    linear_insert(terms, linear, factor, term);
  }
}

static void linear_of(Terms *terms, Linear *linear, Term term) {
  linear_start(linear, 0);
  linear_add(terms, linear, 1, term);
}

static bool linear_holds(const Linear *linear, Wide factor, Term atom) {
  for (unsigned i = 0; i < linear->count; i++)
    if (linear->addends[i].atom == atom)
      return linear->addends[i].factor == factor;
  return false;
}

// Puts c * (x floordiv c) + x mod c together again as x, which undoes a delinearisation.
static bool recombine(Terms *terms, Linear *linear) {
  for (unsigned i = 0; i < linear->count && linear->count > 1; i++) {
    Addend rest = linear->addends[i];
    if (rest.atom->kind != TERM_MODULO || !term_is_constant(rest.atom->operands[1]))
      continue;
    Term dividend = rest.atom->operands[0], divisor = rest.atom->operands[1];
    Term quotient = term_quotient(terms, dividend, divisor);
    Wide factor;
    if (__builtin_mul_overflow(rest.factor, divisor->low, &factor) ||
        !linear_holds(linear, factor, quotient))
      continue;
    linear_add(terms, linear, -factor, quotient);
    linear_add(terms, linear, -rest.factor, rest.atom);
    linear_add(terms, linear, rest.factor, dividend);
    return true;
  }
  return false;
}

static Term linear_term(Terms *terms, Linear *linear) {
  while (recombine(terms, linear))
    terms_spend(terms, 1);
  return linear_node(terms, linear);
}

static Term combination(Terms *terms, Wide first, Term left, Wide second, Term right) {
  Linear linear;
  linear_start(&linear, 0);
  linear_add(terms, &linear, first, left);
  linear_add(terms, &linear, second, right);
  return linear_term(terms, &linear);
}

Term term_sum(Terms *terms, unsigned count, const Term *operands) {
  Linear linear;
  linear_start(&linear, operands[0]->low);
  for (unsigned i = 1; i < count; i += 2)
    linear_add(terms, &linear, operands[i]->low, operands[i + 1]);
  return linear_term(terms, &linear);
}

Term term_add(Terms *terms, Term left, Term right) {
  if (left == terms->zero || right == terms->zero)
    return left == terms->zero ? right : left;
  return combination(terms, 1, left, 1, right);
}

Term term_subtract(Terms *terms, Term left, Term right) {
  return right == terms->zero ? left : combination(terms, 1, left, -1, right);
}

Term term_offset(Terms *terms, Term term, Wide amount) {
  return amount ? combination(terms, 1, term, amount, terms->one) : term;
}

Term term_scale(Terms *terms, Term term, Wide factor) {
  return factor == 1 ? term : combination(terms, factor, term, 0, terms->zero);
}

static Term monomial(Terms *terms, Term left, Term right) {
  Term factors[2 * MOST_FACTORS];
  unsigned count = 0;
  for (unsigned which = 0; which < 2; which++) {
    Term side = which ? right : left;
    bool flat = side->kind == TERM_PRODUCT && side->count <= MOST_FACTORS;
    for (unsigned i = 0; i < (flat ? side->count : 1); i++) {
      Term factor = flat ? side->operands[i] : side;
      unsigned place = count++;
      for (; place && factors[place - 1]->id > factor->id; place--)
        factors[place] = factors[place - 1];
      factors[place] = factor;
    }
  }
  return term_node(terms, TERM_PRODUCT, WIDTH_INTEGER, 0, count, factors);
}

Term term_multiply(Terms *terms, Term left, Term right) {
  if (term_is_constant(left))
    return term_scale(terms, right, left->low);
  if (term_is_constant(right))
    return term_scale(terms, left, right->low);
  Linear first, second, product;
  linear_of(terms, &first, left);
  linear_of(terms, &second, right);
  // A large constant is the bias of a wrap-around, which is best kept next to its modulo.
  bool biased =
      first.constant != (int32_t)first.constant || second.constant != (int32_t)second.constant;
  if (biased || first.count * second.count > MOST_ADDENDS / 2)
    return monomial(terms, left, right);
  linear_start(&product, 0);
  linear_add(terms, &product, first.constant, right);
  for (unsigned i = 0; i < first.count; i++) {
    Addend one = first.addends[i];
    linear_add(terms, &product, multiply_add(terms, one.factor, second.constant, 0), one.atom);
    for (unsigned j = 0; j < second.count; j++)
      linear_add(terms, &product, multiply_add(terms, one.factor, second.addends[j].factor, 0),
                 monomial(terms, one.atom, second.addends[j].atom));
  }
  return linear_term(terms, &product);
}

static Wide floor_divide(Wide dividend, Wide divisor) {
  return dividend / divisor - (dividend % divisor < 0);
}

static Wide common_factor(const Linear *linear, Wide common) {
  for (unsigned i = 0; i < linear->count && common != 1; i++) {
    Wide other = ABS(linear->addends[i].factor);
    while (other) {
      Wide rest = common % other;
      common = other;
      other = rest;
    }
  }
  return common;
}

static void linear_divide(Linear *linear, Wide divisor) {
  for (unsigned i = 0; i < linear->count && divisor != 1; i++)
    linear->addends[i].factor /= divisor;
  linear->constant = floor_divide(linear->constant, divisor);
}

// Writes `term` as divisor * whole + rest, and returns the rest.
static Term split(Terms *terms, Term term, Wide divisor, Term *whole) {
  Linear all, multiples, rest;
  linear_of(terms, &all, term);
  linear_start(&multiples, floor_divide(all.constant, divisor));
  linear_start(&rest, all.constant - multiples.constant * divisor);
  for (unsigned i = 0; i < all.count; i++) {
    Addend addend = all.addends[i];
    if (addend.factor % divisor == 0)
      multiples.addends[multiples.count++] = (Addend){addend.factor / divisor, addend.atom};
    else
      rest.addends[rest.count++] = addend;
  }
  *whole = linear_node(terms, &multiples);
  return linear_node(terms, &rest);
}

static bool has_one_quotient(Term term, Wide divisor) {
  return term->low > -WIDE_INFINITY && term->high < WIDE_INFINITY &&
         floor_divide(term->low, divisor) == floor_divide(term->high, divisor);
}

static Term integer_node(Terms *terms, TermKind kind, Term left, Term right) {
  return term_node(terms, kind, WIDTH_INTEGER, 0, 2, (Term[]){left, right});
}

// Finds a factor of the divisor for which term = factor * whole + rest, with 0 <= rest < factor.
static Wide split_digits(Terms *terms, Term term, Wide divisor, Term *whole, Term *rest) {
  for (unsigned i = 1; term->kind == TERM_SUM && i < term->count; i += 2) {
    Wide factor = ABS(term->operands[i]->low);
    if (factor == 1 || factor >= divisor || divisor % factor)
      continue;
    *rest = split(terms, term, factor, whole);
    if ((*rest)->low >= 0 && (*rest)->high < factor)
      return factor;
  }
  return 0;
}

// The atom without one factor, or null if it is no multiple of it.
static Term without_factor(Terms *terms, Term atom, Term factor) {
  if (atom == factor)
    return terms->one;
  Term rest = terms->one;
  bool is_found = false;
  for (unsigned i = 0; atom->kind == TERM_PRODUCT && i < atom->count; i++) {
    if (atom->operands[i] == factor && !is_found)
      is_found = true;
    else
      rest = term_multiply(terms, rest, atom->operands[i]);
  }
  return is_found ? rest : NULL;
}

// Divides by a divisor that is no constant, taking out what plainly is a multiple of it.
static Term divide_by_unknown(Terms *terms, TermKind kind, Term dividend, Term divisor) {
  Linear all, whole, rest;
  linear_of(terms, &all, dividend);
  linear_start(&whole, 0);
  linear_start(&rest, all.constant);
  for (unsigned i = 0; i < all.count; i++) {
    Term atom = all.addends[i].atom, multiple = without_factor(terms, atom, divisor);
    if (kind == TERM_MODULO && atom->kind == TERM_MODULO && atom->operands[1] == divisor)
      atom = atom->operands[0];
    linear_add(terms, multiple ? &whole : &rest, all.addends[i].factor, multiple ? multiple : atom);
  }
  Term left = linear_node(terms, &rest);
  if (left == dividend)
    return integer_node(terms, kind, dividend, divisor);
  if (kind == TERM_MODULO)
    return term_modulo(terms, left, divisor);
  Term sum = term_add(terms, linear_node(terms, &whole), term_quotient(terms, left, divisor));
  return term_if(terms, term_less(terms, terms->zero, divisor), sum, terms->zero);
}

Term term_quotient(Terms *terms, Term dividend, Term divisor) {
  if (divisor->high <= 0 || dividend == terms->zero)
    return terms->zero;
  if (term_is_constant(dividend))
    return integer_node(terms, TERM_QUOTIENT, dividend, divisor);
  if (!term_is_constant(divisor))
    return divide_by_unknown(terms, TERM_QUOTIENT, dividend, divisor);
  Term whole, upper, lower, rest = split(terms, dividend, divisor->low, &whole);
  Wide factor, product;
  if (has_one_quotient(rest, divisor->low))
    return term_offset(terms, whole, floor_divide(rest->low, divisor->low));
  if (rest->kind == TERM_QUOTIENT && term_is_constant(rest->operands[1]) &&
      !__builtin_mul_overflow(rest->operands[1]->low, divisor->low, &product))
    rest = term_quotient(terms, rest->operands[0], term_integer(terms, product));
  else if ((factor = split_digits(terms, rest, divisor->low, &upper, &lower)))
    rest = term_quotient(terms, upper, term_integer(terms, divisor->low / factor));
  else
    rest = integer_node(terms, TERM_QUOTIENT, rest, divisor);
  return term_add(terms, whole, rest);
}

Term term_ceiling_quotient(Terms *terms, Term dividend, Term divisor) {
  return term_offset(terms, term_quotient(terms, term_offset(terms, dividend, -1), divisor), 1);
}

// The residue nearest to zero, so that small negative numbers stay as they are.
static Wide residue(Wide value, Wide modulus) {
  Wide rest = value % modulus;
  return rest > modulus / 2 ? rest - modulus : rest < -(modulus / 2) ? rest + modulus : rest;
}

Term term_congruent(Terms *terms, Term term, Wide modulus) {
  Linear all, result;
  linear_of(terms, &all, term);
  linear_start(&result, residue(all.constant, modulus));
  for (unsigned i = 0; i < all.count; i++) {
    Term atom = all.addends[i].atom;
    if (atom->kind == TERM_MODULO && term_is_constant(atom->operands[1]) &&
        atom->operands[1]->low % modulus == 0)
      atom = atom->operands[0];
    linear_add(terms, &result, residue(all.addends[i].factor, modulus), atom);
  }
  result.constant = residue(result.constant, modulus);
  return linear_node(terms, &result);
}

Term term_modulo(Terms *terms, Term dividend, Term divisor) {
  if (divisor->high <= 1 || dividend == terms->zero || dividend == divisor)
    return terms->zero;
  if (dividend->low >= 0 && dividend->high < divisor->low && dividend->high < WIDE_INFINITY)
    return dividend;
  if (term_is_constant(dividend))
    return integer_node(terms, TERM_MODULO, dividend, divisor);
  if (!term_is_constant(divisor))
    return divide_by_unknown(terms, TERM_MODULO, dividend, divisor);
  Wide modulus = divisor->low, factor;
  Term whole, upper, lower, rest = split(terms, dividend, modulus, &whole);
  if (!has_one_quotient(rest, modulus))
    rest = split(terms, term_congruent(terms, rest, modulus), modulus, &whole);
  if (has_one_quotient(rest, modulus))
    return term_offset(terms, rest, -floor_divide(rest->low, modulus) * modulus);
  if ((factor = split_digits(terms, rest, modulus, &upper, &lower)))
    return combination(terms, factor,
                       term_modulo(terms, upper, term_integer(terms, modulus / factor)), 1, lower);
  return integer_node(terms, TERM_MODULO, rest, divisor);
}

Term term_minimum(Terms *terms, Term left, Term right) {
  Term gap = term_subtract(terms, right, left);
  if (gap->low >= 0 || gap->high <= 0)
    return gap->low >= 0 ? left : right;
  return left->id < right->id ? integer_node(terms, TERM_MINIMUM, left, right)
                              : integer_node(terms, TERM_MINIMUM, right, left);
}

Term term_maximum(Terms *terms, Term left, Term right) {
  Term least = term_minimum(terms, term_scale(terms, left, -1), term_scale(terms, right, -1));
  return term_scale(terms, least, -1);
}

static bool leads_with_minus(Term term) {
  return term->kind == TERM_SUM && term->operands[1]->low < 0;
}

Term term_is_zero(Terms *terms, Term term) {
  if (term->low > 0 || term->high < 0 || term_is_constant(term))
    return term_truth(terms, term == terms->zero);
  Linear linear;
  linear_of(terms, &linear, leads_with_minus(term) ? term_scale(terms, term, -1) : term);
  Wide common = common_factor(&linear, 0);
  if (common > 1 && linear.constant % common)
    return terms->no;
  linear_divide(&linear, MAX(common, 1));
  return term_node(terms, TERM_IS_ZERO, 1, 0, 1, (Term[]){linear_node(terms, &linear)});
}

Term term_is_natural(Terms *terms, Term term) {
  if (term->low >= 0 || term->high < 0)
    return term_truth(terms, term->low >= 0);
  if (leads_with_minus(term))
    return term_not(terms, term_is_natural(terms, combination(terms, -1, term, -1, terms->one)));
  Linear linear;
  linear_of(terms, &linear, term);
  linear_divide(&linear, common_factor(&linear, 0));
  return term_node(terms, TERM_IS_NATURAL, 1, 0, 1, (Term[]){linear_node(terms, &linear)});
}

Term term_at_most(Terms *terms, Term left, Term right) {
  if (left->high <= right->low && left->high < WIDE_INFINITY && right->low > -WIDE_INFINITY)
    return terms->yes;
  return term_is_natural(terms, term_subtract(terms, right, left));
}

Term term_less(Terms *terms, Term left, Term right) {
  return term_not(terms, term_at_most(terms, right, left));
}

Term term_within(Terms *terms, Term position, Term size) {
  if (position->low >= 0 && position->high < size->low && position->high < WIDE_INFINITY)
    return terms->yes;
  return term_and(terms, term_is_natural(terms, position), term_less(terms, position, size));
}

Term term_fits(Terms *terms, Term integer, unsigned width, bool is_signed) {
  Wide high = (Wide)bits_ones(width - is_signed), low = is_signed ? -high - 1 : 0;
  if (integer->low >= low && integer->high <= high)
    return terms->yes;
  return term_and(terms, term_at_most(terms, term_integer(terms, low), integer),
                  term_at_most(terms, integer, term_integer(terms, high)));
}
