// Integer ops of the arith and index dialects, constants, select and poison.
#include "semantics/ops/rule.h"

enum { NO_SIGNED_WRAP = 1, NO_UNSIGNED_WRAP = 2, MOST_CONSTANT_ELEMENTS = 1 << 21 };

// Variants of division: a signedness, and a direction.
enum { SIGNED = 1, CEILING = 2, FLOOR = 4, REMAINDER = 8 };

static Term number(Lane *lane, Wide value) {
  return term_constant(lane->terms, lane->from.width, (Bits)value);
}

static void poison_if(Lane *lane, Term condition) {
  lane->poison = term_or(lane->terms, lane->poison, condition);
}

static Term plain(Lane *lane) { return term_binary(lane->terms, lane->variant, lane->x, lane->y); }

static Term wrapping(Lane *lane) {
  int64_t flags = op_number(lane->op, "overflowFlags");
  if (flags & NO_SIGNED_WRAP)
    poison_if(lane, term_overflows(lane->terms, lane->variant, lane->x, lane->y, true));
  if (flags & NO_UNSIGNED_WRAP)
    poison_if(lane, term_overflows(lane->terms, lane->variant, lane->x, lane->y, false));
  return plain(lane);
}

static Term is_negative(Lane *lane, Term value) {
  return term_binary(lane->terms, TERM_SIGNED_LESS, value, number(lane, 0));
}

static Term divide(Lane *lane) {
  Terms *terms = lane->terms;
  Run *run = lane->op->run;
  Term x = lane->x, y = lane->y, zero = number(lane, 0);
  bool is_signed = lane->variant & SIGNED;
  run_undefined(run, lane->in[1].poison, "the divisor is poison");
  run_undefined(run, term_equal(terms, y, zero), "the divisor is zero");
  if (is_signed) {
    Term least = term_identity(terms, TERM_SIGNED_MAXIMUM, x->width);
    Term overflows = term_and(terms, term_equal(terms, y, number(lane, -1)),
                              term_or(terms, term_or(terms, lane->in[0].poison, lane->op->spoiled),
                                      term_equal(terms, x, least)));
    if (overflows != terms->no &&
        (!(lane->variant & REMAINDER) || run_reads(run, READING_REMAINDER_OVERFLOW)))
      run_undefined(run, overflows, "the least integer is divided by -1");
  }
  Term rest = term_binary(terms, is_signed ? TERM_SIGNED_REMAINDER : TERM_UNSIGNED_REMAINDER, x, y);
  if (lane->variant & REMAINDER)
    return rest;
  Term quotient = term_binary(terms, is_signed ? TERM_SIGNED_DIVIDE : TERM_UNSIGNED_DIVIDE, x, y);
  Term is_inexact = term_differs(terms, rest, zero);
  if (op_has(lane->op, "isExact"))
    poison_if(lane, is_inexact);
  if (!(lane->variant & (CEILING | FLOOR)))
    return quotient;
  Term is_below =
      is_signed ? term_differs(terms, is_negative(lane, x), is_negative(lane, y)) : terms->no;
  bool down = lane->variant & FLOOR;
  return term_if(terms, term_and(terms, is_inexact, down ? is_below : term_not(terms, is_below)),
                 term_binary(terms, TERM_ADD, quotient, number(lane, down ? -1 : 1)), quotient);
}

static void division(Op *op) {
  run_undefined(op->run, op->in[1]->spoiled, "the divisor is poison");
  rule_elementwise(op);
}

static Term shift(Lane *lane) {
  Terms *terms = lane->terms;
  poison_if(lane,
            term_binary(terms, TERM_UNSIGNED_LESS, number(lane, lane->from.width - 1), lane->y));
  Term result = plain(lane);
  int64_t flags = lane->variant == TERM_SHIFT_LEFT ? op_number(lane->op, "overflowFlags") : 0;
  // Each flag promises that the opposite shift restores the operand.
  const bool promises[] = {op_has(lane->op, "isExact"), flags & NO_UNSIGNED_WRAP,
                           flags & NO_SIGNED_WRAP};
  for (int i = 0; i < 3; i++)
    if (promises[i])
      poison_if(lane, term_differs(terms, term_binary(terms, TERM_SHIFT_LEFT + i, result, lane->y),
                                   lane->x));
  return result;
}

static Term compare(Lane *lane) {
  // eq, ne, then lt, le, gt and ge: signed first.
  int64_t predicate = op_number(lane->op, lane->variant ? "pred" : "predicate");
  if (predicate < 2)
    return (predicate ? term_differs : term_equal)(lane->terms, lane->x, lane->y);
  int64_t order = (predicate - 2) % 4;
  bool swaps = order == 1 || order == 2;
  Term less = term_binary(lane->terms, predicate < 6 ? TERM_SIGNED_LESS : TERM_UNSIGNED_LESS,
                          swaps ? lane->y : lane->x, swaps ? lane->x : lane->y);
  return order % 2 ? term_not(lane->terms, less) : less;
}

static Term resize(Lane *lane) {
  return term_resize(lane->terms, lane->x, lane->to.width, lane->variant);
}

static Term truncate_integer(Lane *lane) {
  Term result = resize(lane);
  int64_t flags = op_number(lane->op, "overflowFlags");
  for (int flag = NO_SIGNED_WRAP; flag <= NO_UNSIGNED_WRAP; flag++)
    if (flags & flag)
      poison_if(lane, term_differs(lane->terms, lane->x,
                                   term_resize(lane->terms, result, lane->from.width,
                                               flag == NO_SIGNED_WRAP)));
  return result;
}

static Term add_extended(Lane *lane) {
  return lane->result ? term_overflows(lane->terms, TERM_ADD, lane->x, lane->y, false)
                      : term_binary(lane->terms, TERM_ADD, lane->x, lane->y);
}

// The upper half of an unsigned product of over 64 bits, from four products of 64-bit halves.
static Term wide_upper_half(Lane *lane) {
  Terms *terms = lane->terms;
  unsigned width = lane->from.width;
  Term mask = term_constant(terms, 128, UINT64_MAX), half = term_constant(terms, 128, 64),
       parts[2][2];
  for (int i = 0; i < 2; i++) {
    Term operand = term_resize(terms, lane->in[i].value, 128, false);
    if (i == 0) // scaled, so that the upper half of 256 bits is that of 2 * width
      operand =
          term_binary(terms, TERM_SHIFT_LEFT, operand, term_constant(terms, 128, 128 - width));
    parts[i][0] = term_binary(terms, TERM_AND, operand, mask);
    parts[i][1] = term_binary(terms, TERM_UNSIGNED_SHIFT_RIGHT, operand, half);
  }
  Term upper = term_binary(terms, TERM_MULTIPLY, parts[0][1], parts[1][1]);
  Term middle = term_binary(terms, TERM_UNSIGNED_SHIFT_RIGHT,
                            term_binary(terms, TERM_MULTIPLY, parts[0][0], parts[1][0]), half);
  for (int i = 0; i < 2; i++) {
    middle = term_binary(terms, TERM_ADD, middle,
                         term_binary(terms, TERM_MULTIPLY, parts[0][i], parts[1][1 - i]));
    upper = term_binary(terms, TERM_ADD, upper,
                        term_binary(terms, TERM_UNSIGNED_SHIFT_RIGHT, middle, half));
    middle = term_binary(terms, TERM_AND, middle, mask);
  }
  return term_resize(terms, upper, width, false);
}

static Term multiply_extended(Lane *lane) {
  Terms *terms = lane->terms;
  unsigned width = lane->from.width;
  if (!lane->result)
    return term_binary(terms, TERM_MULTIPLY, lane->x, lane->y);
  if (width > 64) {
    Term upper = wide_upper_half(lane);
    for (int i = 0; i < 2 && lane->variant; i++)
      upper = term_binary(terms, TERM_SUBTRACT, upper,
                          term_if(terms, is_negative(lane, lane->in[i].value),
                                  lane->in[1 - i].value, number(lane, 0)));
    return upper;
  }
  Term product =
      term_binary(terms, TERM_MULTIPLY, term_resize(terms, lane->x, 2 * width, lane->variant),
                  term_resize(terms, lane->y, 2 * width, lane->variant));
  Term upper = term_binary(terms, TERM_UNSIGNED_SHIFT_RIGHT, product,
                           term_constant(terms, 2 * width, width));
  return term_resize(terms, upper, width, false);
}

static Term select_lane(Lane *lane) {
  Scalar chosen = scalar_choose(lane->terms, lane->x, lane->in[1], lane->in[2]);
  lane->poison = term_or(lane->terms, lane->in[0].poison, chosen.poison);
  return chosen.value;
}

static void select_value(Op *op) {
  const Value *condition = op->in[0];
  if (condition->kind == VALUE_SCALAR) {
    op->out[0] = value_choose(op->run, condition->element.value, op->in[1], op->in[2]);
    op->spoiled = condition->element.poison;
    return;
  }
  for (unsigned i = 0; i < op->count; i++)
    op_fail_if(op, op->in[i]->spoiled, "an operand is poison as a whole");
  rule_elementwise(op);
  if (op->spoiled != op->terms->yes && condition->kind == VALUE_TENSOR)
    op_fail_if(op, value_conform(op->run, op->out, op_result_type(op, 0)), "the sizes differ");
}

const Value *constant_value(Run *run, MlirAttribute attribute, MlirType type) {
  Terms *terms = run->terms;
  Shape shape = shape_of(run, type);
  if (shape.kind != VALUE_SCALAR && !mlirShapedTypeHasStaticShape(type))
    run_unsupported(run, "a constant of dynamic shape");
  bool is_splat = shape.kind == VALUE_SCALAR || (mlirAttributeIsADenseElements(attribute) &&
                                                 mlirDenseElementsAttrIsSplat(attribute));
  int64_t count = is_splat ? 1 : sizes_count(shape.rank, shape.sizes, MOST_CONSTANT_ELEMENTS);
  if (count < 0)
    run_unsupported(run, "a constant with over 2 million different elements");
  uint64_t *words = TERMS_NEW(terms, uint64_t, 2 * count);
  if (!attribute_bits(attribute, count, words))
    run_unsupported(run, "this kind of constant");
  Term *values = TERMS_NEW(terms, Term, count);
  for (int64_t i = 0; i < count; i++)
    values[i] = term_constant(terms, shape.type.width, (Bits)words[2 * i + 1] << 64 | words[2 * i]);
  ValueKind kind = shape.kind == VALUE_MEMREF ? VALUE_TENSOR : shape.kind;
  if (!is_splat)
    return value_listed(run, kind, shape.type, shape.rank, shape.sizes, count, values, NULL);
  Value *splat = value_new(run, kind, shape.type, shape.rank, shape.sizes);
  splat->element = scalar_defined(terms, values[0]);
  return splat;
}

static void constant(Op *op) {
  if (mlirTypeIsAMemRef(op_result_type(op, 0)))
    run_unsupported(op->run, "a constant memref");
  op->out[0] = constant_value(op->run, ir_attribute(op->op, "value"), op_result_type(op, 0));
}

static void poison(Op *op) {
  Shape shape = shape_of(op->run, op_result_type(op, 0));
  op->out[0] = value_poison(op->run, &shape);
}

static void size_of_index(Op *op) {
  run_reads(op->run, READING_INDEX_64);
  op->out[0] = value_index(op->run, term_integer(op->terms, op->terms->index_width));
}

#define DIVISION(name, variant) {name, division, OP_PARTIAL, variant, divide}

const OpRow arith_ops[] = {
    {"arith.constant", constant, OP_FORWARDS},
    {"arith.select", select_value, OP_FORWARDS, 0, select_lane},
    ELEMENTWISE("arith.addi", wrapping, TERM_ADD),
    ELEMENTWISE("arith.subi", wrapping, TERM_SUBTRACT),
    ELEMENTWISE("arith.muli", wrapping, TERM_MULTIPLY),
    ELEMENTWISE("arith.andi", plain, TERM_AND),
    ELEMENTWISE("arith.ori", plain, TERM_OR),
    ELEMENTWISE("arith.xori", plain, TERM_XOR),
    ELEMENTWISE("arith.minsi", plain, TERM_SIGNED_MINIMUM),
    ELEMENTWISE("arith.maxsi", plain, TERM_SIGNED_MAXIMUM),
    ELEMENTWISE("arith.minui", plain, TERM_UNSIGNED_MINIMUM),
    ELEMENTWISE("arith.maxui", plain, TERM_UNSIGNED_MAXIMUM),
    DIVISION("arith.divui", 0),
    DIVISION("arith.divsi", SIGNED),
    DIVISION("arith.ceildivui", CEILING),
    DIVISION("arith.ceildivsi", SIGNED | CEILING),
    DIVISION("arith.floordivsi", SIGNED | FLOOR),
    DIVISION("arith.remui", REMAINDER),
    DIVISION("arith.remsi", SIGNED | REMAINDER),
    ELEMENTWISE("arith.shli", shift, TERM_SHIFT_LEFT),
    ELEMENTWISE("arith.shrui", shift, TERM_UNSIGNED_SHIFT_RIGHT),
    ELEMENTWISE("arith.shrsi", shift, TERM_SIGNED_SHIFT_RIGHT),
    ELEMENTWISE("arith.cmpi", compare, false),
    ELEMENTWISE("arith.extui", resize, false),
    ELEMENTWISE("arith.extsi", resize, true),
    ELEMENTWISE("arith.trunci", truncate_integer, false),
    ELEMENTWISE("arith.index_cast", resize, true),
    ELEMENTWISE("arith.index_castui", resize, false),
    ELEMENTWISE("arith.addui_extended", add_extended, 0),
    ELEMENTWISE("arith.mului_extended", multiply_extended, false),
    ELEMENTWISE("arith.mulsi_extended", multiply_extended, true),

    {"index.constant", constant, OP_FORWARDS},
    {"index.bool.constant", constant, OP_FORWARDS},
    {"index.sizeof", size_of_index},
    ELEMENTWISE("index.add", plain, TERM_ADD),
    ELEMENTWISE("index.sub", plain, TERM_SUBTRACT),
    ELEMENTWISE("index.mul", plain, TERM_MULTIPLY),
    ELEMENTWISE("index.and", plain, TERM_AND),
    ELEMENTWISE("index.or", plain, TERM_OR),
    ELEMENTWISE("index.xor", plain, TERM_XOR),
    ELEMENTWISE("index.mins", plain, TERM_SIGNED_MINIMUM),
    ELEMENTWISE("index.maxs", plain, TERM_SIGNED_MAXIMUM),
    ELEMENTWISE("index.minu", plain, TERM_UNSIGNED_MINIMUM),
    ELEMENTWISE("index.maxu", plain, TERM_UNSIGNED_MAXIMUM),
    DIVISION("index.divu", 0),
    DIVISION("index.divs", SIGNED),
    DIVISION("index.ceildivu", CEILING),
    DIVISION("index.ceildivs", SIGNED | CEILING),
    DIVISION("index.floordivs", SIGNED | FLOOR),
    DIVISION("index.remu", REMAINDER),
    DIVISION("index.rems", SIGNED | REMAINDER),
    ELEMENTWISE("index.shl", shift, TERM_SHIFT_LEFT),
    ELEMENTWISE("index.shru", shift, TERM_UNSIGNED_SHIFT_RIGHT),
    ELEMENTWISE("index.shrs", shift, TERM_SIGNED_SHIFT_RIGHT),
    ELEMENTWISE("index.cmp", compare, true),
    ELEMENTWISE("index.casts", resize, true),
    ELEMENTWISE("index.castu", resize, false),

    {"ub.poison", poison, OP_FORWARDS},
    {"ub.unreachable"},
    {NULL},
};
