// vector.print, and the functions of MLIR's runner that print and compare, in its own formats.
// Outside a program, printing is an event like an external call.
#include <math.h>

#include "semantics/memory.h"
#include "semantics/ops/rule.h"
#include "semantics/text.h"

enum { MOST_PRINTED = 1 << 24 };

static MlirType operand_element(const Op *op) {
  MlirType type = mlirValueGetType(mlirOperationGetOperand(op->op, 0));
  while (mlirTypeIsAShaped(type))
    type = mlirShapedTypeGetElementType(type);
  return type;
}

typedef enum { AS_SIGNED, AS_UNSIGNED, AS_CHARACTER } Notation;

static void print_number(GString *output, Element type, Bits bits, Notation notation) {
  if (format_is_float(type.format)) {
    double number = format_decode(type.format, bits);
    g_string_append_printf(output, "%g", isnan(number) ? NAN : number);
  } else if (notation == AS_CHARACTER && g_ascii_isprint((char)bits)) {
    g_string_append_c(output, (char)bits);
  } else {
    text_append_integer(output, bits, type.width, notation != AS_UNSIGNED && type.width > 1);
  }
}

static void print_element(Op *op, const Value *value, const Wide *position, Notation notation) {
  GString *output = op->run->options.output;
  Bits bits;
  bool is_poison;
  value_evaluate(op->run, value, position, &bits, &is_poison);
  if (is_poison) {
    g_string_append(output, "poison");
  } else if (mlirTypeIsAComplex(operand_element(op))) {
    Element part = element_of(op->run, mlirComplexTypeGetElementType(operand_element(op)));
    g_string_append_c(output, '(');
    print_number(output, part, bits & bits_ones(part.width), AS_SIGNED);
    g_string_append_c(output, ',');
    print_number(output, part, bits >> part.width, AS_SIGNED);
    g_string_append_c(output, ')');
  } else {
    print_number(output, value->type, bits, notation);
  }
}

static void print_vector(Op *op, const Value *value, unsigned d, Wide *position,
                         Notation notation) {
  GString *output = op->run->options.output;
  if (d == value->rank) {
    print_element(op, value, position, notation);
    return;
  }
  for (position[d] = 0; position[d] < value->sizes[d]->low; position[d]++) {
    g_string_append(output, position[d] ? ", " : "( ");
    print_vector(op, value, d + 1, position, notation);
  }
  g_string_append(output, " )");
}

static bool prints_unsigned(MlirType type) {
  return mlirTypeIsAIndex(type) || (mlirTypeIsAInteger(type) && mlirIntegerTypeIsUnsigned(type));
}

static void require_printable(Op *op, const Value *value) {
  if (op->run->domain_count || op->run->guard != op->terms->yes ||
      (value && sizes_count(value->rank, value->sizes, MOST_PRINTED) < 0))
    run_unsupported(op->run, "printing here, or this much");
}

void rule_print(Op *op) {
  static const char *const punctuation[] = {"", "\n", ", ", "( ", " )"};
  MlirAttribute literal = ir_attribute(op->op, "stringLiteral");
  int64_t mark = op_has(op, "punctuation") ? op_number(op, "punctuation") : 1;
  const char *text = literal.ptr ? mlirStringAttrGetValue(literal).data : "";
  if (!op->run->options.is_program) {
    event_record(op, hash_text(text) ^ (uint64_t)mark);
    return;
  }
  GString *output = op->run->options.output;
  require_printable(op, op->count ? op->in[0] : NULL);
  if (op->count) {
    bool is_boxed = op->in[0]->kind == VALUE_VECTOR && !op->in[0]->rank;
    Wide position[MOST_RANK];
    g_string_append(output, is_boxed ? "( " : "");
    print_vector(op, op->in[0], 0, position,
                 prints_unsigned(operand_element(op)) ? AS_UNSIGNED : AS_SIGNED);
    g_string_append(output, is_boxed ? " )" : "");
  }
  g_string_append(output, literal.ptr ? text : punctuation[mark]);
}

static void print_rows(Op *op, const Value *value, unsigned d, Wide *position) {
  GString *output = op->run->options.output;
  unsigned rank = value->rank - value->lane_rank;
  if (d == rank) {
    print_vector(op, value, d, position, value->type.width == 8 ? AS_CHARACTER : AS_SIGNED);
    return;
  }
  g_string_append_c(output, '[');
  for (position[d] = 0; position[d] < value->sizes[d]->low; position[d]++) {
    if (position[d])
      g_string_append_printf(output, d + 1 < rank ? ", \n%*s" : ", %*s", (int)d + 1, "");
    print_rows(op, value, d + 1, position);
  }
  g_string_append_c(output, ']');
}

static void print_list(GString *output, const char *name, unsigned count, const Term *numbers) {
  g_string_append_printf(output, " %s = [", name);
  for (unsigned i = 0; i < count; i++)
    g_string_append_printf(output, "%s%lld", i ? ", " : "", (long long)numbers[i]->low);
  g_string_append_c(output, ']');
}

static void print_memref(Op *op, const Value *value) {
  GString *output = op->run->options.output;
  run_undefined(op->run, value->spoiled, "the printed value is poison as a whole");
  require_printable(op, value);
  Term dense[MOST_RANK];
  for (unsigned d = 0; d < value->rank; d++)
    dense[d] = sizes_product(op->terms, value->rank - d - 1, value->sizes + d + 1);
  bool is_ranked = mlirShapedTypeHasRank(mlirValueGetType(mlirOperationGetOperand(op->op, 0)));
  g_string_append_printf(output, "%sMemref base@ = 0x0 rank = %u offset = %lld",
                         is_ranked ? "" : "Unranked ", value->rank,
                         value->view ? (long long)value->view->offset->low : 0);
  print_list(output, "sizes", value->rank, value->sizes);
  print_list(output, "strides", value->rank, value->view ? value->view->strides : dense);
  g_string_append(output, value->rank ? " data = \n" : " data = \n[");
  Wide position[MOST_RANK];
  print_rows(op, shaped_contents(op, value), 0, position);
  g_string_append(output, value->rank ? "\n" : "]\n");
}

// The runner allows f32 and f64 a relative error, and never accepts their infinities.
static bool runner_finds_equal(Element type, bool is_part, Bits actual, Bits expected) {
  if (!format_is_float(type.format))
    return actual == expected;
  double one = format_decode(type.format, actual), other = format_decode(type.format, expected);
  if (is_part || type.width < 32)
    return one == other;
  return isfinite(one) && isfinite(other) &&
         fabs(one - other) <= (type.width == 32 ? 1e-6 : 1e-12) * fabs(other);
}

static int64_t count_differences(Op *op) {
  Run *run = op->run;
  const Value *sides[2];
  for (int side = 0; side < 2; side++) {
    run_undefined(run, op->in[side]->spoiled, "a compared value is poison as a whole");
    require_printable(op, op->in[side]);
    sides[side] = shaped_contents(op, op->in[side]);
  }
  unsigned rank = sides[0]->rank;
  if (rank != sides[1]->rank ||
      sizes_differ(op->terms, rank, sides[0]->sizes, sides[1]->sizes) != op->terms->no)
    return -1;
  MlirType element = operand_element(op);
  bool is_complex = mlirTypeIsAComplex(element);
  Element part = element_of(run, is_complex ? mlirComplexTypeGetElementType(element) : element);
  int64_t count = 0;
  for (Walk walk = walk_start(run, rank, sides[0]->sizes); walk_next(run, &walk);) {
    Bits bits[2];
    bool is_poison, differs = false;
    for (int side = 0; side < 2; side++) {
      value_evaluate(run, sides[side], walk.position, &bits[side], &is_poison);
      run_undefined(run, term_truth(op->terms, is_poison), "a compared element is poison");
    }
    for (unsigned low = 0; low < sides[0]->type.width; low += part.width)
      differs |= !runner_finds_equal(part, is_complex, bits[0] >> low & bits_ones(part.width),
                                     bits[1] >> low & bits_ones(part.width));
    count += differs;
  }
  return count;
}

static bool call_verifier(Op *op) {
  if (op->count != 2 || op->result_count != 1 || !mlirTypeIsAInteger(op_result_type(op, 0)) ||
      op->in[0]->kind < VALUE_TENSOR || op->in[1]->kind < VALUE_TENSOR)
    return false;
  Element type = element_of(op->run, op_result_type(op, 0));
  Term count = term_constant(op->terms, type.width, (Bits)count_differences(op));
  op->out[0] = value_scalar(op->run, type, scalar_defined(op->terms, count));
  return true;
}

bool call_runner_function(Op *op, const char *name) {
  if (g_str_has_prefix(name, "verifyMemRef"))
    return call_verifier(op);
  static const char *const marks[][2] = {
      {"printNewline", "\n"}, {"printComma", ", "}, {"printOpen", "( "}, {"printClose", " )"}};
  if (op->result_count || op->count > 1 || !g_str_has_prefix(name, "print"))
    return false;
  require_printable(op, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(marks) && !op->count; i++) {
    if (strcmp(name, marks[i][0]) == 0) {
      g_string_append(op->run->options.output, marks[i][1]);
      return true;
    }
  }
  if (op->count && g_str_has_prefix(name, "printMemref") && op->in[0]->kind >= VALUE_TENSOR)
    print_memref(op, op->in[0]);
  else if (op->count && op->in[0]->kind == VALUE_SCALAR &&
           g_strv_contains((const char *[]){"printI64", "printU64", "printF16", "printBF16",
                                            "printF32", "printF64", NULL},
                           name))
    print_element(op, op->in[0], NULL, name[5] == 'U' ? AS_UNSIGNED : AS_SIGNED);
  else
    return false;
  return true;
}
