// Arithmetic of arith, math and index, on scalars, vectors and tensors.
#include "corpus/ops/control.h"

#include <string.h>

enum { ARITY = 3, OVERFLOW = 4, EXACT = 8, FASTMATH = 16, DIVIDES = 32, TWO_RESULTS = 64 };

const char *draw_fastmath(Builder *b) {
  static const char *const flags[] = {" fastmath<fast>",
                                      " fastmath<nnan>",
                                      " fastmath<ninf>",
                                      " fastmath<nsz>",
                                      " fastmath<reassoc>",
                                      " fastmath<contract>",
                                      " fastmath<arcp>",
                                      " fastmath<afn>",
                                      " fastmath<nnan,ninf>",
                                      " fastmath<nnan,nsz>",
                                      " fastmath<nnan,ninf,contract>",
                                      " fastmath<reassoc,nnan,ninf,afn>"};
  if (!b->echo.fastmath || !*b->echo.fastmath || !echoes(b))
    b->echo.fastmath = OPTION(b, flags);
  return b->echo.fastmath;
}

static const char *draw_flags(Builder *b, unsigned variant) {
  static const char *const overflows[] = {" overflow<nsw>", " overflow<nuw>",
                                          " overflow<nsw, nuw>"};
  if (variant & OVERFLOW)
    return OPTION(b, overflows);
  if (variant & EXACT)
    return chance(b, CORNER) ? " exact" : "";
  return variant & FASTMATH ? draw_fastmath(b) : "";
}

static bool is_index_op(const Request *request) {
  return g_str_has_prefix(request->name, "index.");
}

// An arbitrary divisor is too often zero somewhere.
static Value *nonzero_operand(Builder *b, const Type *type) {
  static const int divisors[] = {1, -1, 2, 3, -2, 4};
  int divisor = type->element == I1 ? 1 : PICK(b, divisors);
  if (type->element < 4 && divisor == 4)
    divisor = 1;
  if (type->kind == KIND_SCALAR)
    return chance(b, EVEN) ? known_constant(b, type->element, divisor)
                           : known_argument(b, type->element, divisor);
  Value *scalar = known_constant(b, type->element, divisor);
  if (type->kind == KIND_VECTOR)
    return emit_op(b, type, "vector.broadcast $u to $R", scalar);
  Values sizes = hidden_sizes(b, type);
  return emit_op(b, type, sizes.count ? "tensor.splat $v[$V] : $R" : "tensor.splat $v : $R", scalar,
                 &sizes);
}

static Values uniform_operands(Builder *b, const Request *request) {
  unsigned variant = request->recipe->variant;
  if (!(variant & DIVIDES) || chance(b, CORNER))
    return same_operands(b, &request->type, (int)(variant & ARITY));
  Values operands = same_operands(b, &request->type, 1);
  values_add(&operands, nonzero_operand(b, &operands.at[0]->type));
  return operands;
}

// Operands and results of one type.
static Value *write_uniform(Builder *b, const Request *request) {
  Values operands = uniform_operands(b, request);
  const char *flags = draw_flags(b, request->recipe->variant);
  const Type *type = &operands.at[0]->type;
  if (is_index_op(request))
    return emit_op(b, type, "$s $V", request->name, &operands);
  if (!(request->recipe->variant & TWO_RESULTS))
    return emit_op(b, type, "$s $V$s : $R", request->name, &operands, flags);
  Values results = begin_op_like(b, &(Values){2, {operands.at[0], operands.at[0]}});
  emit(b, "$s $V$s : $T", request->name, &operands, flags, type);
  end_op_with(b, &results);
  int wanted = pick(b, 2);
  results.at[!wanted]->uses = chance(b, EVEN);
  return results.at[wanted];
}

static Value *write_add_with_carry(Builder *b, const Request *request) {
  Values operands = same_operands(b, &request->type, 2);
  Type flag = type_with_element(&operands.at[0]->type, I1);
  Values results = {1, {new_value(b, &operands.at[0]->type)}};
  values_add(&results, new_value(b, &flag));
  emit(b, "$N = arith.addui_extended $V : $Y", &results, &operands, &results);
  results.at[1]->uses = chance(b, CORNER);
  return end_op_with(b, &results);
}

static Value *write_clamp(Builder *b, const Request *request) {
  Values x = same_operands(b, &request->type, 3);
  return emit_op(b, &x.at[0]->type, "math.clampf $v to [$v, $v]$s : $R", x.at[0], x.at[1], x.at[2],
                 draw_fastmath(b));
}

static Value *write_integer_power(Builder *b, const Request *request) {
  Value *base = operand(b, &request->type);
  Type type = type_with_element(&base->type, draw_element(b, OF_INTEGER));
  Value *power = exact_operand(b, &type, ROLE_SIDE);
  return emit_op(b, &base->type, "math.fpowi $v, $v$s : $R, $t", base, power, draw_fastmath(b),
                 power);
}

// The operands' type of an op that gives i1.
static Type compared_type(Builder *b, const Request *request) {
  return request->forward
             ? request->type
             : type_with_element(&request->type, draw_element(b, request->recipe->takes));
}

static Value *write_comparison(Builder *b, const Request *request) {
  static const char *const integer[] = {"eq",  "ne",  "slt", "sle", "sgt",
                                        "sge", "ult", "ule", "ugt", "uge"};
  static const char *const floating[] = {"oeq", "ogt", "oge", "olt", "ole", "one", "ord",  "ueq",
                                         "ugt", "uge", "ult", "ule", "une", "uno", "true", "false"};
  Type type = compared_type(b, request);
  bool is_float = type_in(&type, LIFTED | OF_FLOAT);
  const char *predicate = is_float ? floating[choices_variant(b->choices, G_N_ELEMENTS(floating))]
                                   : integer[choices_variant(b->choices, G_N_ELEMENTS(integer))];
  Values operands = same_operands(b, &type, 2);
  Type result = type_with_element(&operands.at[0]->type, I1);
  if (is_index_op(request))
    return emit_op(b, &result, "index.cmp $s($V)", predicate, &operands);
  return emit_op(b, &result, "$s $s, $V$s : $t", request->name, predicate, &operands,
                 is_float ? draw_fastmath(b) : "", operands.at[0]);
}

static Value *write_classification(Builder *b, const Request *request) {
  Type type = compared_type(b, request);
  Value *value = operand(b, &type);
  Type result = type_with_element(&value->type, I1);
  return emit_op(b, &result, "$s $u", request->name, value);
}

static Value *write_select(Builder *b, const Request *request) {
  bool whole = type_in(&request->type, SCALAR | MEMREF | OF_ANY) || chance(b, OFTEN);
  // The condition may compare the arms, or they may come from it; either must exist first.
  Value *condition = whole && chance(b, CORNER) ? condition_operand(b) : NULL;
  Values arms = same_operands(b, &request->type, 2);
  const Type *type = &arms.at[0]->type;
  Type flags = whole ? scalar_type(I1) : type_with_element(type, I1);
  if (!condition && type->kind != KIND_MEMREF && flags.kind == type->kind && chance(b, CORNER)) {
    Value *left = arms.at[pick(b, 2)];
    static const char *const integer[] = {"cmpi eq", "cmpi ne", "cmpi slt", "cmpi ugt"};
    static const char *const floating[] = {"cmpf oeq", "cmpf une", "cmpf olt", "cmpf ugt"};
    const char *test = type_in(type, LIFTED | OF_FLOAT) ? PICK(b, floating) : PICK(b, integer);
    condition = emit_op(b, &flags, "arith.$s, $v, $u", test, left, arms.at[left == arms.at[0]]);
  }
  if (!condition)
    condition = whole ? condition_operand(b) : exact_operand(b, &flags, ROLE_MAIN);
  Type result = *type;
  result.read_only |= arms.at[1]->type.read_only;
  return emit_op(b, &result, "arith.select $v, $V : $t, $R", condition, &arms, condition);
}

Value *emit_combination(Builder *b, Value *left, Value *right, bool multiply) {
  static const char *const integer[] = {"addi",  "muli",  "subi", "maxsi", "minsi",
                                        "maxui", "minui", "andi", "ori",   "xori"};
  static const char *const floating[] = {"addf",     "mulf",    "subf",    "maximumf",
                                         "minimumf", "maxnumf", "minnumf", "divf"};
  bool is_float = element_class(left->type.element) == CLASS_FLOAT;
  unsigned which = multiply;
  if (chance(b, OFTEN))
    which = choices_variant(b->choices, is_float ? G_N_ELEMENTS(floating) : G_N_ELEMENTS(integer));
  bool swap = chance(b, CORNER);
  return emit_op(b, &left->type, "arith.$s $v, $u", is_float ? floating[which] : integer[which],
                 swap ? right : left, swap ? left : right);
}

Value *twist_value(Builder *b, Value *value) {
  static const char *const integer[] = {"math.absi", "math.ctpop"};
  static const char *const floating[] = {"arith.negf", "math.absf", "math.exp",  "math.ceil",
                                         "math.floor", "math.sqrt", "math.tanh", "math.round"};
  if (!chance(b, SELDOM))
    return value;
  if (chance(b, OFTEN))
    return emit_combination(b, value, exact_operand(b, &value->type, ROLE_SIDE), false);
  bool is_float = element_class(value->type.element) == CLASS_FLOAT;
  return emit_op(b, &value->type, "$s $u", is_float ? PICK(b, floating) : PICK(b, integer), value);
}

static Value *write_constant(Builder *b, const Request *request) {
  return new_constant(b, &request->type);
}
static Value *write_poison(Builder *b, const Request *request) {
  return new_poison(b, &request->type);
}

static Value *write_index_leaf(Builder *b, const Request *request) {
  static const char *const numbers[] = {"0",  "1",          "-1",         "2",
                                        "32", "2147483648", "4294967296", "-9223372036854775808"};
  if (request->type.element == I1)
    return emit_op(b, &request->type, "index.bool.constant $s", pick(b, 2) ? "true" : "false");
  return emit_op(b, &request->type, "$s $s", request->name,
                 request->recipe->variant ? PICK(b, numbers) : "");
}

// A function that returns its first argument, or combines two, beside one more result.
static Value *emit_internal_call(Builder *b, const Values *arguments, bool indirect) {
  int label = b->label_count++;
  Region region = open_region(b, true);
  Values parameters = block_arguments_like(b, arguments);
  Value *first = parameters.at[0], *last = parameters.at[parameters.count - 1];
  b->out = b->symbols;
  emit(b, "func.func private @internal_$d($A) -> ($t, $t) {\n", label, &parameters, first, first);
  Values returned = {2,
                     {chance(b, CORNER) ? first : emit_combination(b, first, last, false), last}};
  emit(b, "return $U\n}\n", &returned);
  b->out = b->body;
  close_region(b, region);
  if (indirect)
    emit(b, "%callee_$d = func.constant @internal_$d : ($Y) -> ($Y)\n", label, label, arguments,
         &returned);
  Values results = begin_op_like(b, &returned);
  emit(b, indirect ? "func.call_indirect %callee_$d" : "func.call @internal_$d", label);
  emit(b, "($V) : ($Y) -> ($Y)", arguments, arguments, &results);
  results.at[1]->uses = chance(b, EVEN);
  return end_op_with(b, &results);
}

static Value *write_call(Builder *b, const Request *request) {
  Values arguments = same_operands(b, &request->type, pick_between(b, 1, 2));
  bool indirect = request->recipe->variant;
  if (indirect || chance(b, EVEN))
    return emit_internal_call(b, &arguments, indirect);
  // An unknown function may return any sizes, so only static ones can be relied on.
  Type result = request->type;
  result.hidden = result.kind == KIND_VECTOR ? result.hidden : 0;
  return emit_op(b, &result, "func.call @external_$d($V) : ($Y) -> $R",
                 declare_external(b, &arguments, &result), &arguments, &arguments);
}

#define BOTH(set) set, set
#define WHOLE BOTH(LIFTED | OF_WHOLE)
#define REAL BOTH(LIFTED | OF_FLOAT)

const Recipe integer_recipes[] = {
    {"arith.addi arith.subi arith.muli arith.shli", write_uniform, WHOLE, 2 | OVERFLOW},
    {"arith.andi arith.ori arith.xori arith.maxsi arith.maxui arith.minsi arith.minui",
     write_uniform, WHOLE, 2},
    {"arith.shrsi arith.shrui", write_uniform, WHOLE, 2 | EXACT},
    {"arith.divsi arith.divui", write_uniform, WHOLE, 2 | EXACT | DIVIDES},
    {"arith.ceildivsi arith.ceildivui arith.floordivsi arith.remsi arith.remui", write_uniform,
     WHOLE, 2 | DIVIDES},
    {"arith.mulsi_extended arith.mului_extended", write_uniform, WHOLE, 2 | TWO_RESULTS},
    {"arith.addui_extended", write_add_with_carry, BOTH(LIFTED | OF_BITS)},
    {0}};

const Recipe float_recipes[] = {
    {"arith.addf arith.subf arith.mulf arith.divf arith.remf arith.maximumf arith.minimumf "
     "arith.maxnumf arith.minnumf",
     write_uniform, REAL, 2 | FASTMATH},
    {"arith.negf", write_uniform, REAL, 1 | FASTMATH},
    {0}};

const Recipe comparison_recipes[] = {
    {"arith.cmpi", write_comparison, LIFTED | OF_BOOL, LIFTED | OF_WHOLE},
    {"arith.cmpf", write_comparison, LIFTED | OF_BOOL, LIFTED | OF_FLOAT},
    {"arith.select", write_select, BOTH(ANY_TYPE)},
    {0}};

const Recipe math_recipes[] = {
    {"math.absf math.acos math.acosh math.asin math.asinh math.atan math.atanh math.cbrt math.ceil "
     "math.cos math.cosh math.erf math.erfc math.exp math.exp2 math.expm1 math.floor math.log "
     "math.log10 math.log1p math.log2 math.round math.roundeven math.rsqrt math.sin math.sinh "
     "math.sqrt math.tan math.tanh math.trunc",
     write_uniform, REAL, 1 | FASTMATH},
    {"math.atan2 math.copysign math.powf", write_uniform, REAL, 2 | FASTMATH},
    {"math.fma", write_uniform, REAL, 3 | FASTMATH},
    {"math.sincos", write_uniform, REAL, 1 | FASTMATH | TWO_RESULTS},
    {"math.clampf", write_clamp, REAL},
    {"math.fpowi", write_integer_power, REAL},
    {"math.absi math.ctlz math.cttz math.ctpop", write_uniform, WHOLE, 1},
    {"math.ipowi", write_uniform, BOTH(LIFTED | OF_BITS), 2},
    {"math.isfinite math.isinf math.isnan math.isnormal", write_classification, LIFTED | OF_BOOL,
     LIFTED | OF_FLOAT},
    {0}};

const Recipe index_recipes[] = {
    {"index.add index.sub index.mul index.maxs index.maxu index.mins index.minu index.and index.or "
     "index.xor index.shl index.shrs index.shru",
     write_uniform, BOTH(INDICES), 2},
    {"index.divs index.divu index.ceildivs index.ceildivu index.floordivs index.rems index.remu",
     write_uniform, BOTH(INDICES), 2 | DIVIDES},
    {"index.cmp", write_comparison, SCALAR | OF_BOOL, INDICES},
    {"index.constant", write_index_leaf, INDICES, 0, true},
    {"index.sizeof", write_index_leaf, INDICES},
    {"index.bool.constant", write_index_leaf, SCALAR | OF_BOOL},
    {0}};

const Recipe leaf_recipes[] = {
    {"func.call", write_call, BOTH(LIFTED | OF_ANY), .effect = true},
    {"func.call_indirect func.constant", write_call, BOTH(SCALARS), true, .effect = true},
    {"arith.constant", write_constant, LIFTED | OF_ANY},
    {"ub.poison", write_poison, LIFTED | OF_ANY},
    {0}};
