// Reads the matching half of a pdl.pattern from its root upwards. Whatever it does not know for
// certain is an obstacle. MLIR's own interpreter does the rewriting, so that half is only vetted.
#include "verify/prove_graph.h"

#include "core/ir.h"

typedef struct {
  unsigned values[RULE_MOST_ARITY], count;
} Values;

typedef struct {
  Rule *rule;
  MlirOperation rewrite;
  GHashTable *bound; // from a PDL value to the Values that it is, or has the types of
  bool reuses_results;
  char *obstacle;
} Reader;

G_GNUC_PRINTF(2, 3) static bool refuse(Reader *reader, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  if (!reader->obstacle)
    reader->obstacle = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return false;
}

static const char *intern(char *text) {
  const char *interned = g_intern_string(text);
  g_free(text);
  return interned;
}

unsigned type_variable_find(const TypeVariable *variables, unsigned value) {
  while (variables[value].parent != value)
    value = variables[value].parent;
  return value;
}

// Types that clash give instances that do not verify, or on which the rule does not fire.
static void join(TypeVariable *variables, unsigned one, unsigned other) {
  TypeVariable *first = &variables[type_variable_find(variables, one)];
  TypeVariable *second = &variables[type_variable_find(variables, other)];
  first->element = first->element ? first->element : second->element;
  first->is_scalar |= second->is_scalar;
  second->parent = first->parent;
}

static void join_types(Rule *rule, unsigned one, unsigned other) {
  join(rule->elements, one, other);
  join(rule->shapes, one, other);
}

static void fix_element(Rule *rule, unsigned value, const char *element) {
  rule->elements[type_variable_find(rule->elements, value)].element = element;
}

static bool fix_type(Reader *reader, unsigned value, MlirType type) {
  const char *text = intern(ir_type_text(type));
  if (!mlirTypeIsAInteger(type) && !mlirTypeIsAIndex(type) && !mlirTypeIsAFloat(type))
    return refuse(reader, "it names the type %s", text);
  fix_element(reader->rule, value, text);
  reader->rule->shapes[type_variable_find(reader->rule->shapes, value)].is_scalar = true;
  return true;
}

static Values new_values(Rule *rule, unsigned count) {
  Values fresh = {.count = count};
  for (unsigned i = 0; i < count; i++) {
    unsigned value = fresh.values[i] = rule->value_count++;
    rule->elements[value].parent = rule->shapes[value].parent = value;
  }
  return fresh;
}

static const Values *lookup(const Reader *reader, MlirValue value) {
  return g_hash_table_lookup(reader->bound, value.ptr);
}

static const Values *remember(Reader *reader, MlirValue value, Values values) {
  Values *copy = g_memdup2(&values, sizeof values);
  g_hash_table_insert(reader->bound, (void *)value.ptr, copy);
  return copy;
}

// `variable` is a pdl.type, or a pdl.types that stands for all of these.
static bool constrain_types(Reader *reader, MlirValue variable, Values values) {
  MlirOperation op = ir_definition(variable);
  const Values *earlier = lookup(reader, variable);
  if (ir_attribute(op, "constantTypes").ptr || (earlier && earlier->count != values.count) ||
      (ir_is(op, "pdl.type") && values.count != 1))
    return refuse(reader, "it has a list of types that cannot be followed");
  for (unsigned i = 0; earlier && i < values.count; i++)
    join_types(reader->rule, earlier->values[i], values.values[i]);
  remember(reader, variable, values);
  MlirAttribute fixed = ir_attribute(op, "constantType");
  return !fixed.ptr || fix_type(reader, values.values[0], mlirTypeAttrGetValue(fixed));
}

static const Values *read_op(Reader *reader, MlirValue handle);

// `count` is how many values a range of operands has room for.
static const Values *read_values(Reader *reader, MlirValue value, unsigned count) {
  MlirOperation op = ir_definition(value);
  if (lookup(reader, value))
    return lookup(reader, value);
  if (ir_is(op, "pdl.operand") || ir_is(op, "pdl.operands")) {
    const Values *fresh =
        remember(reader, value, new_values(reader->rule, ir_is(op, "pdl.operand") ? 1 : count));
    bool is_typed = mlirOperationGetNumOperands(op) > 0;
    return !is_typed || constrain_types(reader, mlirOperationGetOperand(op, 0), *fresh) ? fresh
                                                                                        : NULL;
  }
  const Values *results = ir_is(op, "pdl.result") || ir_is(op, "pdl.results")
                              ? read_op(reader, mlirOperationGetOperand(op, 0))
                              : NULL;
  MlirAttribute index = ir_attribute(op, "index");
  uint64_t chosen = index.ptr ? mlirIntegerAttrGetValueInt(index) : 0;
  if (results && chosen < results->count && (ir_is(op, "pdl.result") || results->count == 1))
    return remember(reader, value, (Values){{results->values[chosen]}, 1});
  refuse(reader, "it has an operand that cannot be followed");
  return NULL;
}

// One of the three groups of a pdl.operation's operands: values, attributes or types.
typedef struct {
  intptr_t start, count;
} Segment;

static Segment segment(MlirOperation op, intptr_t index) {
  MlirAttribute sizes = ir_attribute(op, "operandSegmentSizes");
  Segment found = {0, mlirDenseI32ArrayGetElement(sizes, index)};
  while (index--)
    found.start += mlirDenseI32ArrayGetElement(sizes, index);
  return found;
}

static bool read_operands(Reader *reader, MlirOperation op, RuleOp *node, unsigned arity) {
  Segment given = segment(op, 0);
  for (intptr_t i = 0; i < given.count; i++) {
    MlirValue operand = mlirOperationGetOperand(op, i);
    if (i + 1 < given.count && ir_is(ir_definition(operand), "pdl.operands"))
      return refuse(reader, "it has a range of operands before others");
    const Values *values = read_values(reader, operand, arity - node->operand_count);
    if (!values || node->operand_count + values->count > arity)
      return refuse(reader, "it gives %s too many operands", node->name);
    for (unsigned j = 0; j < values->count; j++)
      node->operands[node->operand_count++] = values->values[j];
  }
  return node->operand_count == arity || refuse(reader, "it gives %s too few operands", node->name);
}

static bool read_results(Reader *reader, MlirOperation op, const RuleOp *node, Values results) {
  Segment given = segment(op, 2);
  if (given.count == 1)
    return constrain_types(reader, mlirOperationGetOperand(op, given.start), results);
  if (given.count != results.count)
    return refuse(reader, "it gives %s the wrong number of results", node->name);
  for (unsigned i = 0; i < results.count; i++)
    if (!constrain_types(reader, mlirOperationGetOperand(op, given.start + i),
                         (Values){{results.values[i]}, 1}))
      return false;
  return true;
}

static void apply_signature(Rule *rule, const RuleOp *node, const char *types) {
  unsigned values[2 * RULE_MOST_ARITY];
  memcpy(mempcpy(values, node->operands, node->operand_count * sizeof *values), node->results,
         node->result_count * sizeof *values);
  g_autoptr(GString) letters = g_string_erase(g_string_new(types), node->operand_count, 1);
  unsigned main = values[strchr(letters->str, 'a') - letters->str];
  for (size_t i = 0; i < letters->len; i++) {
    char letter = letters->str[i];
    if (letter != 's')
      join(rule->shapes, main, values[i]);
    if (letter == 'a')
      join(rule->elements, main, values[i]);
    else if (letter != 'c')
      fix_element(rule, values[i], "i1");
  }
}

static const char *attribute_name(MlirOperation op, intptr_t index) {
  return mlirStringAttrGetValue(
             mlirArrayAttrGetElement(ir_attribute(op, "attributeValueNames"), index))
      .data;
}

static MlirValue named_attribute(MlirOperation op, const char *name) {
  Segment given = segment(op, 1);
  for (intptr_t i = 0; i < given.count; i++)
    if (g_strcmp0(attribute_name(op, i), name) == 0)
      return mlirOperationGetOperand(op, given.start + i);
  return (MlirValue){NULL};
}

static MlirAttribute literal_of(MlirValue variable) {
  return variable.ptr ? ir_attribute(ir_definition(variable), "value") : (MlirAttribute){NULL};
}

static void add_attribute(Rule *rule, RuleOp *node, AttributeVariable attribute) {
  rule->attributes[rule->attribute_count] = attribute;
  node->attributes[node->attribute_count++] = rule->attribute_count++;
}

// A flag that the rule does not mention only makes the old program less defined, so it can stay at
// its default, unless the new program goes on using the op.
static bool read_attribute(Reader *reader, MlirOperation op, RuleOp *node, const char *name,
                           const char *const *options, bool must_vary) {
  MlirValue variable = named_attribute(op, name);
  MlirAttribute literal = literal_of(variable);
  const Values *earlier = variable.ptr ? lookup(reader, variable) : NULL;
  if (literal.ptr) {
    add_attribute(reader->rule, node,
                  (AttributeVariable){name, .option_count = 1, intern(ir_attribute_text(literal))});
  } else if (earlier) {
    node->attributes[node->attribute_count++] = earlier->values[0];
    return (earlier->count == 0 &&
            reader->rule->attributes[earlier->values[0]].options == options) ||
           refuse(reader, "it compares attributes of different kinds");
  } else if (variable.ptr && strcmp(name, "fastmath") == 0) {
    return refuse(reader, "it passes fast-math flags on, some of which permit other rewrites");
  } else if (variable.ptr || must_vary) {
    options += variable.ptr && !**options; // a variable is bound only to an attribute that is there
    if (variable.ptr)
      remember(reader, variable, (Values){{reader->rule->attribute_count}, 0});
    add_attribute(reader->rule, node,
                  (AttributeVariable){name, options, g_strv_length((char **)options)});
  }
  return true;
}

static bool read_constant(Reader *reader, MlirOperation op, RuleOp *node) {
  Rule *rule = reader->rule;
  MlirValue variable = named_attribute(op, "value");
  MlirAttribute literal = literal_of(variable);
  unsigned result = node->results[0];
  if (literal.ptr) {
    add_attribute(
        rule, node,
        (AttributeVariable){"value", .option_count = 1, intern(ir_attribute_text(literal))});
    return fix_type(reader, result, mlirAttributeGetType(literal));
  }
  const Values *earlier = variable.ptr ? lookup(reader, variable) : NULL;
  if (earlier && earlier->count != 1)
    return refuse(reader, "it compares attributes of different kinds");
  node->open_constant = earlier ? earlier->values[0] : rule->open_constant_count++;
  if (earlier)
    join_types(rule, rule->open_constants[node->open_constant], result);
  rule->open_constants[node->open_constant] = result;
  if (!variable.ptr)
    return true;
  remember(reader, variable, (Values){{node->open_constant}, 1});
  MlirOperation declaration = ir_definition(variable);
  return mlirOperationGetNumOperands(declaration) == 0 ||
         constrain_types(reader, mlirOperationGetOperand(declaration, 0), (Values){{result}, 1});
}

static bool read_attributes(Reader *reader, MlirOperation op, RuleOp *node,
                            const Signature *signature) {
  for (intptr_t i = 0; i < segment(op, 1).count; i++) {
    const char *name = attribute_name(op, i);
    if (g_strcmp0(name, node->is_constant ? "value" : signature->choice) != 0 &&
        g_strcmp0(name, signature->flag) != 0)
      return refuse(reader, "it asks for the attribute %s of %s", name, node->name);
  }
  if (node->is_constant)
    return read_constant(reader, op, node);
  bool is_root = mlirOperationEqual(op, ir_definition(mlirOperationGetOperand(reader->rewrite, 0)));
  return (!signature->choice ||
          read_attribute(reader, op, node, signature->choice, signature->choices, true)) &&
         (!signature->flag || read_attribute(reader, op, node, signature->flag, signature->flags,
                                             reader->reuses_results && !is_root));
}

static const char *op_name(MlirOperation op) {
  MlirAttribute name = ir_attribute(op, "opName");
  return name.ptr ? g_intern_string(mlirStringAttrGetValue(name).data) : "an op of any name";
}

// Returns its results.
static const Values *read_op(Reader *reader, MlirValue handle) {
  if (lookup(reader, handle))
    return lookup(reader, handle);
  MlirOperation op = ir_definition(handle);
  RuleOp node = {op_name(op), .open_constant = -1};
  const Signature *signature = signature_of(node.name);
  if (!read_operands(reader, op, &node, strcspn(signature->types, ">")))
    return NULL;
  Values results = new_values(reader->rule, strlen(signature->types) - node.operand_count - 1);
  for (; node.result_count < results.count; node.result_count++)
    reader->rule->is_result[node.results[node.result_count] = results.values[node.result_count]] =
        true;
  node.is_constant = node.operand_count == 0;
  apply_signature(reader->rule, &node, signature->types);
  if (!read_results(reader, op, &node, results) || !read_attributes(reader, op, &node, signature))
    return NULL;
  reader->rule->ops[reader->rule->op_count++] = node;
  return remember(reader, handle, results);
}

static bool is_matched(const Reader *reader, MlirOperation op) {
  return !mlirOperationEqual(mlirOperationGetParentOperation(op), reader->rewrite);
}

// Whether a value that the rewrite uses comes from a matched op, other than a constant.
static bool is_matched_result(const Reader *reader, MlirValue value) {
  MlirOperation op = ir_definition(value);
  if (ir_is(op, "pdl.result") || ir_is(op, "pdl.results"))
    op = ir_definition(mlirOperationGetOperand(op, 0));
  return ir_is(op, "pdl.operation") && is_matched(reader, op) &&
         !g_str_has_suffix(op_name(op), ".constant");
}

typedef struct {
  Reader *reader;
  unsigned matched, replacements, copied_constants, new_constants;
} Survey;

static void survey_created_op(Survey *survey, MlirOperation op) {
  for (intptr_t i = 0; i < segment(op, 1).count; i++) {
    const char *name = attribute_name(op, i);
    bool is_value = strcmp(name, "value") == 0,
         is_literal = literal_of(named_attribute(op, name)).ptr;
    survey->copied_constants += is_value && !is_literal;
    survey->new_constants += is_value && is_literal;
    MlirValue variable = named_attribute(op, name);
    const Values *bound = lookup(survey->reader, variable);
    if (bound && is_value != (bound->count == 1))
      refuse(survey->reader, "it uses a constant's value as another kind of attribute");
  }
}

static MlirWalkResult survey_op(MlirOperation op, void *data) {
  Survey *survey = data;
  Reader *reader = survey->reader;
  bool is_replacement = ir_is(op, "pdl.replace");
  if (g_str_has_prefix(ir_name(op), "pdl.apply_native") ||
      (ir_is(op, "pdl.rewrite") && ir_attribute(op, "name").ptr))
    refuse(reader, "it calls native code");
  else if (ir_is(op, "pdl.operation") && !signature_of(op_name(op)))
    refuse(reader, "%s is not an elementwise op of arith, index or math", op_name(op));
  else if (ir_is(op, "pdl.erase") ||
           (is_replacement && !mlirValueEqual(mlirOperationGetOperand(op, 0),
                                              mlirOperationGetOperand(reader->rewrite, 0))))
    refuse(reader, "it changes an op other than its root");
  else if (ir_is(op, "pdl.operation") && !is_matched(reader, op))
    survey_created_op(survey, op);
  survey->matched += ir_is(op, "pdl.operation") && is_matched(reader, op);
  survey->replacements += is_replacement;
  bool is_user = is_replacement || ir_is(op, "pdl.operation") || ir_is(op, "pdl.range");
  for (intptr_t i = is_replacement;
       is_user && !is_matched(reader, op) && i < mlirOperationGetNumOperands(op); i++)
    reader->reuses_results |= is_matched_result(reader, mlirOperationGetOperand(op, i));
  return MlirWalkResultAdvance;
}

// The first survey keeps out what the graph cannot hold. The second sees the variables bound.
static bool read_pattern(Reader *reader, MlirOperation pattern) {
  if (mlirOperationGetNumOperands(reader->rewrite) == 0)
    return refuse(reader, "it names no root");
  Survey first = {reader}, second = {reader};
  mlirOperationWalk(pattern, survey_op, &first, MlirWalkPreOrder);
  if (reader->obstacle)
    return false;
  if (first.matched > MIN(RULE_MOST_OPS, RULE_MOST_VALUES / (2 * RULE_MOST_ARITY)))
    return refuse(reader, "it matches too many ops");
  if (!read_op(reader, mlirOperationGetOperand(reader->rewrite, 0)))
    return false;
  if (first.matched != reader->rule->op_count || first.replacements != 1)
    return refuse(reader, "it is not one root, with the ops that feed it, and one replacement");
  reader->rule->copies_constant = first.copied_constants;
  if (first.copied_constants && (first.new_constants || reader->rule->open_constant_count != 1))
    return refuse(reader, "it copies a constant that cannot be told from its others");
  mlirOperationWalk(pattern, survey_op, &second, MlirWalkPreOrder);
  return !reader->obstacle;
}

Rule *rule_read(MlirOperation pattern, char **obstacle) {
  enum { MOST_INSTANCES = 20000000 };
  g_autoptr(GHashTable) bound = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  Reader reader = {g_new0(Rule, 1), mlirBlockGetTerminator(ir_block(pattern, 0)), bound};
  if (read_pattern(&reader, pattern) && rule_instance_count(reader.rule) > MOST_INSTANCES)
    refuse(&reader, "its types and attributes combine in too many ways");
  *obstacle = reader.obstacle;
  if (reader.obstacle)
    g_clear_pointer(&reader.rule, rule_free);
  return reader.rule;
}

void rule_free(Rule *rule) { g_free(rule); }
