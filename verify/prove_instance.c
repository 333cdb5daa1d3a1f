// An instance's number is read as digits: one for each attribute, one for the shapes, and one for
// each element type that the rule leaves open. Ops are written in MLIR's generic form.
#include "verify/prove_graph.h"

#include "core/ir.h"

#define CONSTANT_MARK "assay.constant"

enum { WIDEST = 64, FIRST_RARE = 5 };

static const char *const other_elements[] = {
    "index",      "f32",           "f64",      "f16",      "bf16",    "tf32",      "f80",
    "f128",       "f8E5M2",        "f8E4M3",   "f8E4M3FN", "f8E3M4",  "f8E8M0FNU", "f8E5M2FNUZ",
    "f8E4M3FNUZ", "f8E4M3B11FNUZ", "f6E2M3FN", "f6E3M2FN", "f4E2M1FN"};

enum { ELEMENT_COUNT = WIDEST + G_N_ELEMENTS(other_elements) };

// Whether shaped types are valid does not depend on the width, so a few stand for all.
static const char *const lifted_elements[] = {"i1",    "i8",  "i16", "i32", "i64",
                                              "index", "f16", "f32", "f64", NULL};
static const char *const containers[] = {"vector", "tensor"};

typedef struct {
  char types[RULE_MOST_VALUES][48];
  const char *attributes[RULE_MOST_ATTRIBUTES];
} Instance;

static bool is_open_element(const Rule *rule, unsigned value) {
  return rule->elements[value].parent == value && !rule->elements[value].element;
}

static bool is_open_shape(const Rule *rule, unsigned value) {
  return rule->shapes[value].parent == value && !rule->shapes[value].is_scalar;
}

// All scalars, or a container with a non-empty set of the open shapes.
static uint64_t form_count(const Rule *rule) {
  uint64_t subsets = 1;
  for (unsigned value = 0; value < rule->value_count; value++)
    subsets <<= is_open_shape(rule, value);
  return 1 + G_N_ELEMENTS(containers) * (subsets - 1);
}

uint64_t rule_instance_count(const Rule *rule) {
  double count = (double)form_count(rule);
  for (unsigned i = 0; i < rule->attribute_count; i++)
    count *= rule->attributes[i].option_count;
  for (unsigned value = 0; value < rule->value_count; value++)
    count *= is_open_element(rule, value) ? ELEMENT_COUNT : 1;
  return (uint64_t)MIN(count, 0x1p62);
}

static uint64_t take_digit(uint64_t *number, uint64_t base) {
  uint64_t digit = *number % base;
  *number /= base;
  return digit;
}

static bool choose_types(const Rule *rule, uint64_t number, Instance *instance) {
  uint64_t form = take_digit(&number, form_count(rule));
  uint64_t shaped = (form + G_N_ELEMENTS(containers) - 1) / G_N_ELEMENTS(containers);
  char elements[RULE_MOST_VALUES][32];
  bool is_shaped[RULE_MOST_VALUES];
  for (unsigned value = 0; value < rule->value_count; value++) {
    is_shaped[value] = is_open_shape(rule, value) && take_digit(&shaped, 2);
    if (!is_open_element(rule, value))
      continue;
    unsigned digit = take_digit(&number, ELEMENT_COUNT);
    if (digit < WIDEST)
      g_snprintf(elements[value], sizeof *elements, "i%u", digit + 1);
    else
      g_strlcpy(elements[value], other_elements[digit - WIDEST], sizeof *elements);
    if (form && !g_strv_contains(lifted_elements, elements[value]))
      return false;
  }
  for (unsigned value = 0; value < rule->value_count; value++) {
    unsigned first = type_variable_find(rule->elements, value);
    const char *element =
        rule->elements[first].element ? rule->elements[first].element : elements[first];
    if (is_shaped[type_variable_find(rule->shapes, value)])
      g_snprintf(instance->types[value], sizeof *instance->types, "%s<2x%s>",
                 containers[form % G_N_ELEMENTS(containers)], element);
    else
      g_strlcpy(instance->types[value], element, sizeof *instance->types);
  }
  return true;
}

// Appends `%v1, %v2`, or the types of those.
static void write_list(GString *text, const Instance *instance, const unsigned *values,
                       unsigned count) {
  for (unsigned i = 0; i < count; i++) {
    g_string_append(text, i ? ", " : "");
    if (instance)
      g_string_append(text, instance->types[values[i]]);
    else
      g_string_append_printf(text, "%%v%u", values[i]);
  }
}

static void write_open_constant(GString *text, const char *type, const json_t *argument) {
  const json_t *values = json_object_get(argument, "values");
  const char *element = strchr(type, '<') ? strchr(type, 'x') + 1 : type;
  bool is_shaped = element != type, is_float = *element != 'i';
  g_string_append(text, is_shaped ? "value = dense<[" : "value = ");
  for (size_t i = 0; i < (is_shaped ? 2 : 1); i++) {
    const char *value = json_string_value(json_array_get(values, i));
    value = value ? value : "1";
    int digits = (int)strcspn(value, ".eE"); // MLIR requires a point in a float
    g_string_append_printf(text, "%s%.*s%s%s", i ? ", " : "", digits, value,
                           is_float && value[digits] != '.' ? ".0" : "", value + digits);
  }
  g_string_append_printf(text, "%s : %s", is_shaped ? "]>" : "", type);
}

static void write_op(GString *text, const RuleOp *op, const Rule *rule, const Instance *instance,
                     const json_t *witness) {
  g_string_append(text, "  ");
  write_list(text, NULL, op->results, op->result_count);
  g_string_append_printf(text, " = \"%s\"(", op->name);
  write_list(text, NULL, op->operands, op->operand_count);
  g_string_append(text, ") {");
  const char *separator = op->is_constant ? ", " : "";
  if (op->is_constant)
    g_string_append_printf(text, CONSTANT_MARK " = %d", op->open_constant);
  if (op->open_constant >= 0)
    write_open_constant(g_string_append(text, separator), instance->types[op->results[0]],
                        json_array_get(json_object_get(witness, "arguments"), op->open_constant));
  for (unsigned i = 0; i < op->attribute_count; i++)
    if (*instance->attributes[op->attributes[i]]) {
      g_string_append_printf(text, "%s%s = %s", separator, rule->attributes[op->attributes[i]].name,
                             instance->attributes[op->attributes[i]]);
      separator = ", ";
    }
  g_string_append(text, "} : (");
  write_list(text, instance, op->operands, op->operand_count);
  g_string_append(text, ") -> (");
  write_list(text, instance, op->results, op->result_count);
  g_string_append(text, ")\n");
}

// The first arguments are unused until the instance is generalised.
static void write_function(GString *text, const Rule *rule, const Instance *instance,
                           const json_t *witness) {
  const RuleOp *root = &rule->ops[rule->op_count - 1];
  const char *separator = "";
  g_string_assign(text, "func.func @f(");
  for (unsigned i = 0; i < rule->open_constant_count; i++, separator = ", ")
    g_string_append_printf(text, "%s%%c%u: %s", separator, i,
                           instance->types[rule->open_constants[i]]);
  for (unsigned value = 0; value < rule->value_count; value++)
    if (!rule->is_result[value]) {
      g_string_append_printf(text, "%s%%v%u: %s", separator, value, instance->types[value]);
      separator = ", ";
    }
  write_list(g_string_append(text, ") -> ("), instance, root->results, root->result_count);
  g_string_append(text, ") {\n");
  for (unsigned i = 0; i < rule->op_count; i++)
    write_op(text, &rule->ops[i], rule, instance, witness);
  write_list(g_string_append(text, "  return "), NULL, root->results, root->result_count);
  write_list(g_string_append(text, " : "), instance, root->results, root->result_count);
  g_string_append(text, "\n}\n");
}

bool rule_write_instance(const Rule *rule, uint64_t number, const json_t *witness, GString *text) {
  Instance instance;
  for (unsigned i = 0; i < rule->attribute_count; i++) {
    const AttributeVariable *variable = &rule->attributes[i];
    uint64_t digit = take_digit(&number, variable->option_count);
    instance.attributes[i] = variable->literal ? variable->literal : variable->options[digit];
  }
  if (!choose_types(rule, number, &instance))
    return false;
  write_function(text, rule, &instance, witness);
  return true;
}

bool rule_has_open_constants(const Rule *rule) { return rule->open_constant_count; }

MlirOperation rule_generalise(const Rule *rule, MlirOperation module) {
  MlirOperation function = mlirBlockGetFirstOperation(ir_block(module, 0));
  MlirBlock body = ir_block(function, 0);
  IR_FOR_EACH_OP(op, body) {
    MlirAttribute mark = ir_attribute(op, CONSTANT_MARK);
    bool is_copy = rule->copies_constant && g_str_has_suffix(ir_name(op), ".constant");
    int64_t index = mark.ptr ? mlirIntegerAttrGetValueInt(mark) : is_copy ? 0 : -1;
    if (index >= 0)
      mlirValueReplaceAllUsesOfWith(mlirOperationGetResult(op, 0),
                                    mlirBlockGetArgument(body, index));
  }
  return function;
}

uint32_t rare_floats_in(const char *text) {
  uint32_t found = 0;
  for (size_t i = FIRST_RARE; i < G_N_ELEMENTS(other_elements); i++)
    for (const char *at = text; (at = strstr(at, other_elements[i])); at++)
      found |= (uint32_t)!g_ascii_isalnum(at[strlen(other_elements[i])]) << i;
  return found;
}

char *rule_scope(const Rule *rule, uint32_t skipped_floats) {
  GString *text = g_string_new("all operands, constants and attributes that it matches, at ");
  bool is_open = false;
  for (unsigned value = 0; value < rule->value_count; value++)
    is_open |= is_open_element(rule, value);
  g_string_append(text, is_open ? "every integer width from 1 to 64, index and each float type, as "
                                  "scalars, vectors and tensors"
                                : "the types that it names");
  const char *separator = "; not checked: ";
  for (size_t i = FIRST_RARE; i < G_N_ELEMENTS(other_elements); i++)
    if (skipped_floats >> i & 1) {
      g_string_append_printf(text, "%s%s", separator, other_elements[i]);
      separator = ", ";
    }
  return g_string_free(text, false);
}
