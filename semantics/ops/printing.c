// vector.print and the print functions of MLIR's runner, in the runner's own formats. Outside a
// program, printing is an event like an external call.
#include <math.h>

#include "semantics/memory.h"
#include "semantics/ops/rule.h"
#include "semantics/text.h"

enum { MOST_PRINTED = 1 << 24 };

static void print_element(Op *op, const Value *value, const Wide *position, bool is_unsigned) {
  GString *output = op->run->options.output;
  Bits bits;
  bool is_poison;
  value_evaluate(op->run, value, position, &bits, &is_poison);
  if (is_poison) {
    g_string_append(output, "poison");
  } else if (format_is_float(value->type.format)) {
    double number = format_decode(value->type.format, bits);
    g_string_append_printf(output, "%g", isnan(number) ? NAN : number);
  } else {
    text_append_integer(output, bits, value->type.width, !is_unsigned && value->type.width > 1);
  }
}

static void print_vector(Op *op, const Value *value, unsigned d, Wide *position, bool is_unsigned) {
  GString *output = op->run->options.output;
  if (d == value->rank) {
    print_element(op, value, position, is_unsigned);
    return;
  }
  for (position[d] = 0; position[d] < value->sizes[d]->low; position[d]++) {
    g_string_append(output, position[d] ? ", " : "( ");
    print_vector(op, value, d + 1, position, is_unsigned);
  }
  g_string_append(output, " )");
}

static bool prints_unsigned(MlirValue value) {
  MlirType type = mlirValueGetType(value);
  type = mlirTypeIsAShaped(type) ? mlirShapedTypeGetElementType(type) : type;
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
    print_vector(op, op->in[0], 0, position, prints_unsigned(mlirOperationGetOperand(op->op, 0)));
    g_string_append(output, is_boxed ? " )" : "");
  }
  g_string_append(output, literal.ptr ? text : punctuation[mark]);
}

static void print_rows(Op *op, const Value *value, unsigned d, Wide *position) {
  GString *output = op->run->options.output;
  unsigned rank = value->rank - value->lane_rank;
  if (d == rank) {
    print_vector(op, value, d, position, false);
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

bool call_runner_function(Op *op, const char *name) {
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
    print_element(op, op->in[0], NULL, name[5] == 'U');
  else
    return false;
  return true;
}
