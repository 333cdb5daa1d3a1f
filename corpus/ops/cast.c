// Conversions between element types.
#include "corpus/ops/common.h"

enum { ANY_WIDTH, WIDENS, NARROWS, SAME_WIDTH, ONE_IS_INDEX };

// The first seven serve the narrow scopes.
static const Element candidates[] = {I32,    I8,         I1,         INDEX,      F32, F16,
                                     F64,    16,         I64,        BF16,       4,   128,
                                     F8E8M0, F8E8M0 + 1, F8E8M0 + 4, F8E8M0 + 10};

static bool converts(const Recipe *recipe, Element from, Element to) {
  if (!type_in(&(Type){.element = from}, recipe->takes | SCALAR) ||
      !type_in(&(Type){.element = to}, recipe->gives | SCALAR))
    return false;
  switch (recipe->variant) {
  case WIDENS:
    return element_width(from) < element_width(to);
  case NARROWS:
    return element_width(from) > element_width(to);
  case SAME_WIDTH:
    return element_width(from) == element_width(to);
  case ONE_IS_INDEX:
    return (from == INDEX) != (to == INDEX);
  default:
    return true;
  }
}

static bool suits(const Request *request, Element other) {
  return request->forward ? converts(request->recipe, request->type.element, other)
                          : converts(request->recipe, other, request->type.element);
}

// The element type on the other side of the cast, or 0 if there is none.
static Element draw_other_side(Builder *b, const Request *request) {
  if (b->echo.element && suits(request, b->echo.element) && !chance(b, EVEN))
    return b->echo.element;
  uint8_t weights[G_N_ELEMENTS(candidates)];
  bool any = false;
  for (unsigned i = 0; i < G_N_ELEMENTS(candidates); i++) {
    bool usual = i < 10, allowed = i < 7 || b->scope->all_types;
    any |= weights[i] = allowed && suits(request, candidates[i]) ? 1 + 4 * usual : 0;
  }
  return any ? candidates[WEIGHTED(b, weights)] : 0;
}

static const char *draw_cast_flags(Builder *b, const Request *request) {
  static const char *const overflows[] = {" overflow<nsw>", " overflow<nuw>",
                                          " overflow<nsw, nuw>"};
  static const char *const modes[] = {" to_nearest_even", " downward",        " upward",
                                      " toward_zero",     " to_nearest_away", " fastmath<contract>",
                                      " fastmath<fast>"};
  bool floats = request->recipe->gives == (LIFTED | OF_FLOAT);
  if (request->recipe->variant == NARROWS)
    return floats ? OPTION(b, modes) : OPTION(b, overflows);
  return floats && request->recipe->variant == WIDENS ? draw_fastmath(b) : "";
}

// A recipe with a text takes a scale too.
static Value *write_cast(Builder *b, const Request *request) {
  Element other = draw_other_side(b, request), own = request->type.element;
  if (!other)
    return NULL;
  b->echo.element = own;
  Type source = type_with_element(&request->type, request->forward ? own : other);
  Value *value = operand(b, &source);
  b->echo.element = source.element;
  Type result = type_with_element(&value->type, request->forward ? other : own);
  const char *flags = draw_cast_flags(b, request);
  if (!request->recipe->text)
    return emit_op(b, &result, "$s $v$s : $t to $R", request->name, value, flags, value);
  Type scales = type_with_element(&value->type, chance(b, CORNER) ? F32 : F8E8M0);
  Value *scale = exact_operand(b, &scales, ROLE_SIDE);
  return emit_op(b, &result, "$s $v, $v$s : $t, $t to $R", request->name, value, scale, flags,
                 value, scale);
}

Value *convert_element(Builder *b, Value *value, Element element) {
  Element from = value->type.element;
  if (from == element)
    return value;
  bool from_float = from > INDEX, to_float = element > INDEX;
  int growth = element_width(element) - element_width(from);
  if ((from == INDEX && to_float) || (element == INDEX && from_float))
    return convert_element(b, convert_element(b, value, I32), element);
  if (from_float && to_float && growth == 0)
    return convert_element(b, convert_element(b, value, F32), element);
  bool is_unsigned = chance(b, CORNER);
  const char *name;
  if (from == INDEX || element == INDEX)
    name = is_unsigned ? "index_castui" : "index_cast";
  else if (from_float)
    name = to_float ? (growth > 0 ? "extf" : "truncf") : is_unsigned ? "fptoui" : "fptosi";
  else if (to_float)
    name = is_unsigned ? "uitofp" : "sitofp";
  else
    name = growth < 0 ? "trunci" : is_unsigned ? "extui" : "extsi";
  Type result = type_with_element(&value->type, element);
  return emit_op(b, &result, "arith.$s $u to $R", name, value);
}

#define BITS (LIFTED | OF_BITS)
#define REAL (LIFTED | OF_FLOAT)

const Recipe cast_recipes[] = {
    {"arith.extsi arith.extui", write_cast, BITS, BITS, WIDENS},
    {"arith.trunci", write_cast, BITS, BITS, NARROWS},
    {"arith.extf", write_cast, REAL, REAL, WIDENS},
    {"arith.truncf", write_cast, REAL, REAL, NARROWS},
    {"arith.scaling_extf", write_cast, REAL, REAL, WIDENS, "scaled"},
    {"arith.scaling_truncf", write_cast, REAL, REAL, NARROWS, "scaled"},
    {"arith.sitofp arith.uitofp", write_cast, REAL, BITS},
    {"arith.fptosi arith.fptoui", write_cast, BITS, REAL},
    {"arith.bitcast", write_cast, BITS | OF_FLOAT, BITS | OF_FLOAT, SAME_WIDTH},
    {"arith.index_cast arith.index_castui", write_cast, LIFTED | OF_WHOLE, LIFTED | OF_WHOLE,
     ONE_IS_INDEX},
    {"index.casts index.castu", write_cast, SCALAR | OF_WHOLE, SCALAR | OF_WHOLE, ONE_IS_INDEX},
    {"tensor.bitcast", write_cast, TENSOR | OF_BITS | OF_FLOAT, TENSOR | OF_BITS | OF_FLOAT,
     SAME_WIDTH},
    {0}};
