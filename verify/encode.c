#include "verify/encode.h"

#include "semantics/input.h"
#include "semantics/text.h"

enum { MOST_LISTED = 4096, WIDEST_CHEAP_PRODUCT = 8 };

Z3_ast encode_numeral(Encoder *encoder, unsigned width, Bits bits) {
  Z3_context z3 = encoder->z3;
  g_autoptr(GString) text = g_string_new(NULL);
  text_append_integer(text, bits, 128, true);
  return Z3_mk_numeral(z3, text->str, width ? Z3_mk_bv_sort(z3, width) : Z3_mk_int_sort(z3));
}

Z3_ast encode_bits(Encoder *encoder, Term term) {
  Z3_ast expression = encode(encoder, term);
  return term->width != 1 ? expression
                          : Z3_mk_ite(encoder->z3, expression, encode_numeral(encoder, 1, 1),
                                      encode_numeral(encoder, 1, 0));
}

static Z3_sort sort_of(Encoder *encoder, unsigned width) {
  return width == 1 ? Z3_mk_bool_sort(encoder->z3)
         : width    ? Z3_mk_bv_sort(encoder->z3, width)
                    : Z3_mk_int_sort(encoder->z3);
}

// All applications of a function need one sort. Whatever is out of this range is never used.
enum { OPERAND_WIDTH = 72 };

Z3_ast encode_uninterpreted(Encoder *encoder, Term term, const char *name, bool commutes) {
  Z3_context z3 = encoder->z3;
  unsigned first = term->kind == TERM_PICK, count = term->count - first;
  Z3_ast *operands = TERMS_NEW(encoder->terms, Z3_ast, count + 1);
  Z3_sort *sorts = TERMS_NEW(encoder->terms, Z3_sort, count + 1);
  g_autoptr(GString) full = g_string_new(name);
  for (unsigned i = 0; i < count; i++) {
    Term operand = term->operands[first + i];
    bool is_resized = !operand->width && encoder->encoding.integers_as_bits;
    operands[i] =
        is_resized ? encode_integer_as(encoder, operand, OPERAND_WIDTH) : encode(encoder, operand);
    sorts[i] = Z3_get_sort(z3, operands[i]);
  }
  unsigned width = term->width ? term->width : encode_integer_width(encoder, term);
  // SMT-LIB text may not give one name to functions of different sorts.
  g_string_append_printf(full, "_w%u", width);
  for (unsigned i = 0; i < MIN(count, TERM_MOST_OPERANDS); i++)
    if (term->operands[first + i]->width)
      g_string_append_printf(full, "_%u", term->operands[first + i]->width);
  g_string_append_printf(full, "_n%u", count);
  Z3_func_decl function = Z3_mk_func_decl(z3, Z3_mk_string_symbol(z3, full->str), count, sorts,
                                          sort_of(encoder, width));
  Z3_ast result = Z3_mk_app(z3, function, count, operands);
  if (commutes) {
    Z3_ast swapped[] = {operands[1], operands[0], operands[2]};
    g_ptr_array_add(encoder->axioms, Z3_mk_eq(z3, result, Z3_mk_app(z3, function, count, swapped)));
  }
  if (!term->width)
    encode_interval(encoder, term, result);
  return result;
}

static Z3_ast encode_input(Encoder *encoder, Term term) {
  static const char *const roles[16] = {"argument", "size",   "stride",   "offset", "base",
                                        "global",   "memory", "vscale",   "result", "result_size",
                                        "pure",     "state",  "position", "fresh",  "auxiliary"};
  InputKey key = {.key = term_input_type(term).key};
  char name[64];
  g_snprintf(name, sizeof name, "%s%u_%u%s", roles[key.role], key.number, key.part,
             key.is_poison ? "_poison" : "");
  g_ptr_array_add(encoder->inputs, term);
  return encode_uninterpreted(encoder, term, name, false);
}

static Z3_ast encode_like(Encoder *encoder, Term term, Term model) {
  unsigned width = model->width ? 0 : encode_integer_width(encoder, model);
  return width ? encode_integer_as(encoder, term, width) : encode(encoder, term);
}

static Z3_ast pick_between(Encoder *encoder, Term pick, unsigned first, unsigned end) {
  Terms *terms = encoder->terms;
  if (end - first == 1)
    return encode_like(encoder, pick->operands[0]->operands[first], pick);
  unsigned middle = (first + end) / 2;
  return Z3_mk_ite(
      encoder->z3,
      encode(encoder, term_less(terms, pick->operands[1], term_integer(terms, middle))),
      pick_between(encoder, pick, first, middle), pick_between(encoder, pick, middle, end));
}

static Z3_ast encode_pick(Encoder *encoder, Term term) {
  unsigned count = term->operands[0]->count;
  char name[32];
  g_snprintf(name, sizeof name, "list%u", term->operands[0]->id);
  if (count > MOST_LISTED)
    return encode_uninterpreted(encoder, term, name, false);
  return Z3_mk_ite(encoder->z3, encode(encoder, term_is_natural(encoder->terms, term->operands[1])),
                   pick_between(encoder, term, 0, count),
                   pick_between(encoder, term, count - 1, count));
}

typedef Z3_ast (*Binary)(Z3_context, Z3_ast, Z3_ast);

static Z3_ast resize(Z3_context z3, Z3_ast bits, unsigned from, unsigned to, bool is_signed) {
  return to <= from ? Z3_mk_extract(z3, to - 1, 0, bits)
                    : (is_signed ? Z3_mk_sign_ext : Z3_mk_zero_ext)(z3, to - from, bits);
}

static Z3_ast encode_on_bits(Encoder *encoder, Term term) {
  static const Binary operations[] = {[TERM_AND] = Z3_mk_bvand,
                                      [TERM_OR] = Z3_mk_bvor,
                                      [TERM_XOR] = Z3_mk_bvxor,
                                      [TERM_ADD] = Z3_mk_bvadd,
                                      [TERM_MULTIPLY] = Z3_mk_bvmul,
                                      [TERM_UNSIGNED_MINIMUM] = Z3_mk_bvult,
                                      [TERM_UNSIGNED_MAXIMUM] = Z3_mk_bvugt,
                                      [TERM_SIGNED_MINIMUM] = Z3_mk_bvslt,
                                      [TERM_SIGNED_MAXIMUM] = Z3_mk_bvsgt,
                                      [TERM_SUBTRACT] = Z3_mk_bvsub,
                                      [TERM_UNSIGNED_DIVIDE] = Z3_mk_bvudiv,
                                      [TERM_UNSIGNED_REMAINDER] = Z3_mk_bvurem,
                                      [TERM_SIGNED_DIVIDE] = Z3_mk_bvsdiv,
                                      [TERM_SIGNED_REMAINDER] = Z3_mk_bvsrem,
                                      [TERM_SHIFT_LEFT] = Z3_mk_bvshl,
                                      [TERM_UNSIGNED_SHIFT_RIGHT] = Z3_mk_bvlshr,
                                      [TERM_SIGNED_SHIFT_RIGHT] = Z3_mk_bvashr,
                                      [TERM_EQUAL] = Z3_mk_eq,
                                      [TERM_UNSIGNED_LESS] = Z3_mk_bvult,
                                      [TERM_SIGNED_LESS] = Z3_mk_bvslt};
  Z3_context z3 = encoder->z3;
  TermKind kind = term->kind;
  unsigned width = term->operands[0]->width;
  Z3_ast left = encode_bits(encoder, term->operands[0]);
  if (kind == TERM_RESIZE)
    return resize(z3, left, width, term->width, term->detail);
  Z3_ast right = encode_bits(encoder, term->operands[1]), zero = encode_numeral(encoder, width, 0);
  if (kind == TERM_OVERFLOWS) {
    Z3_ast exact = Z3_mk_bvmul(z3, resize(z3, left, width, 2 * width, term->detail),
                               resize(z3, right, width, 2 * width, term->detail));
    return Z3_mk_not(z3, Z3_mk_eq(z3, exact,
                                  resize(z3, Z3_mk_extract(z3, width - 1, 0, exact), width,
                                         2 * width, term->detail)));
  }
  Z3_ast result = operations[kind](z3, left, right);
  if (kind >= TERM_UNSIGNED_MINIMUM && kind <= TERM_SIGNED_MAXIMUM)
    return Z3_mk_ite(z3, result, left, right);
  if (kind >= TERM_UNSIGNED_DIVIDE && kind <= TERM_SIGNED_REMAINDER)
    return Z3_mk_ite(z3, Z3_mk_eq(z3, right, zero), zero, result);
  return result;
}

bool encode_is_dear(Term term) {
  bool is_nonlinear = term->kind == TERM_MULTIPLY || term->kind == TERM_OVERFLOWS ||
                      (term->kind >= TERM_UNSIGNED_DIVIDE && term->kind <= TERM_SIGNED_REMAINDER);
  return is_nonlinear && term->operands[0]->width > WIDEST_CHEAP_PRODUCT &&
         !term_is_constant(term->operands[1]);
}

static Z3_ast encode_node(Encoder *encoder, Term term) {
  Z3_context z3 = encoder->z3;
  const Term *operands = term->operands;
  if (term_is_constant(term))
    return term->width == 1
               ? (term->bits ? Z3_mk_true : Z3_mk_false)(z3)
               : encode_numeral(encoder,
                                term->width ? term->width : encode_integer_width(encoder, term),
                                term->bits);
  if (term->kind == TERM_INPUT)
    return encode_input(encoder, term);
  if (term->kind == TERM_IF)
    return Z3_mk_ite(z3, encode(encoder, operands[0]), encode_like(encoder, operands[1], term),
                     encode_like(encoder, operands[2], term));
  if (term->kind == TERM_PICK)
    return encode_pick(encoder, term);
  if (term->kind == TERM_FLOAT || term->kind == TERM_COMBINE)
    return encode_float(encoder, term);
  if (term->kind < TERM_AND || term->kind > TERM_COORDINATE)
    terms_fail(encoder->terms, "a binder or a variable reached the solver");
  if (term->kind >= TERM_SUM)
    return encode_integer_node(encoder, term);
  if (term->width == 1 && term->kind <= TERM_XOR) {
    Z3_ast both[] = {encode(encoder, operands[0]), encode(encoder, operands[1])};
    if (term->kind != TERM_XOR)
      return (term->kind == TERM_AND ? Z3_mk_and : Z3_mk_or)(z3, 2, both);
    return term_is_negation(term) ? Z3_mk_not(z3, both[0]) : Z3_mk_xor(z3, both[0], both[1]);
  }
  if (!encoder->encoding.exact_bits && encode_is_dear(term)) {
    char name[32];
    g_snprintf(name, sizeof name, "bits%u_%u", term->kind, term->detail);
    return encode_uninterpreted(encoder, term, name,
                                term->kind == TERM_MULTIPLY || term->kind == TERM_OVERFLOWS);
  }
  Z3_ast result = encode_on_bits(encoder, term);
  bool is_truth = term->kind >= TERM_EQUAL && term->kind != TERM_RESIZE;
  return term->width == 1 && !is_truth ? Z3_mk_eq(z3, result, encode_numeral(encoder, 1, 1))
                                       : result;
}

Z3_ast encode(Encoder *encoder, Term term) {
  Z3_ast expression = (Z3_ast)map_find(&encoder->expressions, term);
  if (!expression) {
    terms_check_depth(encoder->terms, term);
    map_set(encoder->terms, &encoder->expressions, term, expression = encode_node(encoder, term));
  }
  return expression;
}
