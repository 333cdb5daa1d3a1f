// The reducer's edits of ops and signatures. Each is made on a copy of the best program, and knows
// no op but func's: a value that loses its definition becomes an argument of the function.
#include "core/ir.h"
#include "corpus/reduce_passes.h"

// Makes an edit at `ops[0]`, and returns false if there is none of this `option`.
typedef bool (*Edit)(const MlirOperation *ops, unsigned option);

static bool is_used(MlirValue value) { return !mlirOpOperandIsNull(mlirValueGetFirstUse(value)); }

static MlirOperation function_around(MlirOperation op) {
  do
    op = mlirOperationGetParentOperation(op);
  while (op.ptr && !ir_is(op, "func.func"));
  return op;
}

static GArray *new_values(void) { return g_array_new(false, false, sizeof(MlirValue)); }

static GArray *values_of(MlirOperation op, intptr_t count,
                         MlirValue (*get)(MlirOperation, intptr_t)) {
  GArray *values = new_values();
  for (intptr_t index = 0; index < count; index++)
    g_array_append_vals(values, (MlirValue[]){get(op, index)}, 1);
  return values;
}

static GArray *operands_of(MlirOperation op) {
  return values_of(op, mlirOperationGetNumOperands(op), mlirOperationGetOperand);
}

static GArray *results_of(MlirOperation op) {
  return values_of(op, mlirOperationGetNumResults(op), mlirOperationGetResult);
}

static GArray *arguments_of(MlirBlock block) {
  GArray *values = new_values();
  for (intptr_t index = 0; index < mlirBlockGetNumArguments(block); index++)
    g_array_append_vals(values, (MlirValue[]){mlirBlockGetArgument(block, index)}, 1);
  return values;
}

static MlirValue value_at(const GArray *values, unsigned index) {
  return g_array_index(values, MlirValue, index);
}

static bool same_type(MlirValue one, MlirValue other) {
  return mlirTypeEqual(mlirValueGetType(one), mlirValueGetType(other));
}

static GArray *returns_of(MlirOperation function) {
  GArray *returns = g_array_new(false, false, sizeof(MlirOperation));
  for (MlirBlock block = ir_block(function, 0); block.ptr;
       block = mlirBlockGetNextInRegion(block)) {
    MlirOperation last = mlirBlockGetTerminator(block);
    if (ir_is(last, "func.return"))
      g_array_append_val(returns, last);
  }
  return returns;
}

static MlirType *types_of(const GArray *values) {
  MlirType *types = g_new(MlirType, values->len);
  for (unsigned index = 0; index < values->len; index++)
    types[index] = mlirValueGetType(value_at(values, index));
  return types;
}

// Makes the function's type agree with its body.
static void retype(MlirOperation function) {
  g_autoptr(GArray) returns = returns_of(function);
  g_autoptr(GArray) arguments = arguments_of(ir_block(function, 0));
  g_autoptr(GArray) results =
      returns->len ? operands_of(g_array_index(returns, MlirOperation, 0)) : new_values();
  g_autofree MlirType *inputs = types_of(arguments), *outputs = types_of(results);
  MlirAttribute type = mlirTypeAttrGet(mlirFunctionTypeGet(
      mlirOperationGetContext(function), arguments->len, inputs, results->len, outputs));
  if (mlirAttributeEqual(type, ir_attribute(function, "function_type")))
    return;
  mlirOperationSetAttributeByName(function, ir_string("function_type"), type);
  mlirOperationRemoveAttributeByName(function, ir_string("arg_attrs"));
  mlirOperationRemoveAttributeByName(function, ir_string("res_attrs"));
}

// Gives the uses of each value to a new argument of the function around `op`.
static bool make_arguments(MlirOperation op, const GArray *values) {
  MlirOperation function = function_around(op);
  for (unsigned index = 0; index < values->len; index++) {
    MlirValue value = value_at(values, index);
    if (!is_used(value))
      continue;
    if (!function.ptr)
      return false;
    mlirValueReplaceAllUsesOfWith(value, mlirBlockAddArgument(ir_block(function, 0),
                                                              mlirValueGetType(value),
                                                              mlirOperationGetLocation(op)));
  }
  return true;
}

static bool erase(MlirOperation op) {
  g_autoptr(GArray) results = results_of(op);
  if (reduce_is_terminator(op) || !make_arguments(op, results))
    return false;
  mlirOperationDestroy(op);
  return true;
}

// Option N erases N ops in a row.
static bool erase_run(const MlirOperation *ops, unsigned option) {
  unsigned count = 0;
  while (count < option && ops[count].ptr)
    count++;
  bool changed = false;
  while (count--)
    changed |= erase(ops[count]);
  return changed;
}

// The op's first result is replaced by its operand `option`.
static bool bypass(const MlirOperation *ops, unsigned option) {
  if (option >= mlirOperationGetNumOperands(*ops) || mlirOperationGetNumResults(*ops) == 0)
    return false;
  MlirValue result = mlirOperationGetResult(*ops, 0),
            operand = mlirOperationGetOperand(*ops, option);
  if (!same_type(result, operand))
    return false;
  mlirValueReplaceAllUsesOfWith(result, operand);
  return erase(*ops);
}

// The op becomes the constant `option`, for faults that need a constant where it stands.
static bool make_constant(const MlirOperation *ops, unsigned option) {
  if (mlirOperationGetNumResults(*ops) != 1 || g_str_has_suffix(ir_name(*ops), ".constant"))
    return false;
  MlirContext context = mlirOperationGetContext(*ops);
  MlirValue result = mlirOperationGetResult(*ops, 0);
  MlirType type = mlirValueGetType(result);
  bool shaped = mlirTypeIsAShaped(type);
  MlirType element = shaped ? mlirShapedTypeGetElementType(type) : type;
  g_autofree char *type_text = ir_type_text(type);
  g_autofree char *text =
      g_strdup_printf("%s%u%s%s : %s", shaped ? "dense<" : "", option,
                      mlirTypeIsAFloat(element) ? ".0" : "", shaped ? ">" : "", type_text);
  MlirNamedAttribute value = mlirNamedAttributeGet(mlirIdentifierGet(context, ir_string("value")),
                                                   mlirAttributeParseGet(context, ir_string(text)));
  if (!value.attribute.ptr || !mlirContextGetOrLoadDialect(context, ir_string("arith")).ptr)
    return false;
  MlirOperationState state =
      mlirOperationStateGet(ir_string("arith.constant"), mlirOperationGetLocation(*ops));
  mlirOperationStateAddResults(&state, 1, &type);
  mlirOperationStateAddAttributes(&state, 1, &value);
  MlirOperation constant = mlirOperationCreate(&state);
  mlirBlockInsertOwnedOperationBefore(mlirOperationGetBlock(*ops), *ops, constant);
  mlirValueReplaceAllUsesOfWith(result, mlirOperationGetResult(constant, 0));
  return erase(*ops);
}

// The function ends after this op, and returns its results.
static bool end_here(const MlirOperation *ops, unsigned option) {
  (void)option;
  MlirBlock block = mlirOperationGetBlock(*ops);
  MlirOperation last = mlirBlockGetTerminator(block);
  if (!ir_is(last, "func.return") || last.ptr == ops->ptr)
    return false;
  g_autoptr(GArray) results = results_of(*ops);
  mlirOperationSetOperands(last, results->len, (MlirValue *)results->data);
  for (MlirOperation next; (next = mlirOperationGetNextInBlock(*ops)).ptr != last.ptr;)
    if (!erase(next))
      return false;
  return true;
}

static void move_body(MlirBlock block, MlirOperation before) {
  MlirOperation last = mlirBlockGetTerminator(block);
  for (MlirOperation op; (op = mlirBlockGetFirstOperation(block)).ptr != last.ptr;)
    mlirOperationMoveBefore(op, before);
}

// The op gives way to the body of its region `option`, whose yielded values replace its results.
static bool unwrap(const MlirOperation *ops, unsigned option) {
  if (option >= mlirOperationGetNumRegions(*ops) || !function_around(*ops).ptr)
    return false;
  MlirBlock body = ir_block(*ops, option);
  if (!body.ptr || mlirBlockGetNextInRegion(body).ptr || !mlirBlockGetTerminator(body).ptr)
    return false;
  g_autoptr(GArray) arguments = arguments_of(body);
  make_arguments(*ops, arguments);
  move_body(body, *ops);
  g_autoptr(GArray) results = results_of(*ops);
  g_autoptr(GArray) yielded = operands_of(mlirBlockGetTerminator(body));
  // Where the types differ, only a `return` can take the new value.
  for (unsigned index = 0; index < MIN(results->len, yielded->len); index++)
    mlirValueReplaceAllUsesOfWith(value_at(results, index), value_at(yielded, index));
  return erase(*ops);
}

// The function keeps only its block `option`, which returns what it passed on.
static bool keep_block(const MlirOperation *ops, unsigned option) {
  MlirBlock entry = ir_is(*ops, "func.func") ? ir_block(*ops, 0) : (MlirBlock){0}, kept = entry;
  for (unsigned index = 0; index < option && kept.ptr; index++)
    kept = mlirBlockGetNextInRegion(kept);
  if (!kept.ptr || !mlirBlockGetNextInRegion(entry).ptr)
    return false;
  MlirOperation branch = mlirBlockGetTerminator(entry);
  if (option > 0) {
    g_autoptr(GArray) arguments = arguments_of(kept);
    make_arguments(branch, arguments);
    move_body(kept, branch);
  }
  g_autoptr(GArray) passed = operands_of(mlirBlockGetTerminator(kept));
  MlirOperationState state =
      mlirOperationStateGet(ir_string("func.return"), mlirOperationGetLocation(branch));
  mlirOperationStateAddOperands(&state, passed->len, (MlirValue *)passed->data);
  mlirOperationDestroy(branch);
  mlirBlockAppendOwnedOperation(entry, mlirOperationCreate(&state));

  // Branches go first, as a block may be destroyed only when nothing refers to it.
  for (MlirBlock block = entry; (block = mlirBlockGetNextInRegion(block)).ptr;) {
    mlirOperationDestroy(mlirBlockGetTerminator(block));
    g_autoptr(GArray) arguments = arguments_of(block);
    make_arguments(mlirBlockGetTerminator(entry), arguments);
    for (MlirOperation op; (op = mlirBlockGetFirstOperation(block)).ptr && erase(op);)
      continue;
  }
  for (MlirBlock block; (block = mlirBlockGetNextInRegion(entry)).ptr; mlirBlockDestroy(block))
    mlirBlockDetach(block);
  return true;
}

// Printing and parsing give an attribute that has a default that value again.
static bool drop_attribute(const MlirOperation *ops, unsigned option) {
  if (option >= mlirOperationGetNumAttributes(*ops))
    return false;
  MlirStringRef name = mlirIdentifierStr(mlirOperationGetAttribute(*ops, option).name);
  return !g_str_has_suffix(name.data, "SegmentSizes") && strcmp(name.data, "function_type") != 0 &&
         mlirOperationRemoveAttributeByName(*ops, name);
}

static bool has_body(MlirOperation op) { return ir_is(op, "func.func") && ir_block(op, 0).ptr; }

static bool drop_result(const MlirOperation *ops, unsigned option) {
  if (!has_body(*ops))
    return false;
  g_autoptr(GArray) returns = returns_of(*ops);
  for (unsigned index = 0; index < returns->len; index++) {
    MlirOperation last = g_array_index(returns, MlirOperation, index);
    g_autoptr(GArray) operands = operands_of(last);
    if (option >= operands->len)
      return false;
    g_array_remove_index(operands, option);
    mlirOperationSetOperands(last, operands->len, (MlirValue *)operands->data);
  }
  return returns->len > 0;
}

// Option 0 drops every unused argument, and option N only argument N - 1.
static bool drop_arguments(const MlirOperation *ops, unsigned option) {
  if (!has_body(*ops))
    return false;
  MlirBlock entry = ir_block(*ops, 0);
  intptr_t count = mlirBlockGetNumArguments(entry);
  for (intptr_t index = count; index-- > 0;)
    if ((option == 0 || option == index + 1) && !is_used(mlirBlockGetArgument(entry, index)))
      mlirBlockEraseArgument(entry, index);
  return mlirBlockGetNumArguments(entry) < count;
}

// Argument `option` gives way to the first one of its type.
static bool merge_argument(const MlirOperation *ops, unsigned option) {
  if (!has_body(*ops))
    return false;
  g_autoptr(GArray) arguments = arguments_of(ir_block(*ops, 0));
  for (unsigned index = 0; index < option && option < arguments->len; index++)
    if (same_type(value_at(arguments, index), value_at(arguments, option))) {
      mlirValueReplaceAllUsesOfWith(value_at(arguments, option), value_at(arguments, index));
      return drop_arguments(ops, option + 1);
    }
  return false;
}

// Retypes every function, and if `sweeps`, erases the ops whose results nothing uses.
static void tidy(MlirOperation module, bool sweeps) {
  g_autoptr(GArray) ops = reduce_nested_ops(module);
  for (unsigned index = ops->len; index-- > 0;) {
    MlirOperation op = g_array_index(ops, MlirOperation, index);
    bool dead = sweeps && mlirOperationGetNumResults(op) > 0;
    for (intptr_t result = 0; dead && result < mlirOperationGetNumResults(op); result++)
      dead = !is_used(mlirOperationGetResult(op, result));
    if (dead)
      erase(op);
    else if (has_body(op))
      retype(op);
  }
}

// An op's own printer may crash where an attribute that has a default is missing.
static char *generic_text(MlirOperation module) {
  GString *text = g_string_new(NULL);
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  mlirOpPrintingFlagsPrintGenericOpForm(flags);
  mlirOperationPrintWithFlags(module, flags, ir_append, text);
  mlirOpPrintingFlagsDestroy(flags);
  return g_string_free(text, false);
}

typedef struct {
  Edit edit;
  unsigned (*count_options)(MlirOperation op);
} EditKind;

static bool offer_edit(Reduction *reduction, Edit edit, unsigned place, unsigned option,
                       bool sweeps) {
  if (!reduction_begin_edit(reduction, (uintptr_t)edit + sweeps, place * 65599 + option))
    return false;
  MlirOperation copy = mlirOperationClone(reduction_module(reduction));
  g_autoptr(GArray) ops = reduce_nested_ops(copy);
  g_array_append_vals(ops, &(MlirOperation){NULL}, 1);
  g_autofree char *text = NULL;
  if (edit(&g_array_index(ops, MlirOperation, place), option)) {
    tidy(copy, sweeps);
    text = mlirOperationVerify(copy) ? generic_text(copy) : NULL;
  }
  mlirOperationDestroy(copy);
  return text && reduction_offer(reduction, text);
}

// A fault may need an op that nothing uses, so each edit is also tried without sweeping.
static bool try_edit(Reduction *reduction, Edit edit, unsigned place, unsigned option) {
  return offer_edit(reduction, edit, place, option, true) ||
         offer_edit(reduction, edit, place, option, false);
}

static MlirOperation op_at(const Reduction *reduction, unsigned place) {
  g_autoptr(GArray) ops = reduce_nested_ops(reduction_module(reduction));
  return place < ops->len ? g_array_index(ops, MlirOperation, place) : (MlirOperation){NULL};
}

static void try_everywhere(Reduction *reduction, const EditKind *kinds, size_t count) {
  for (const EditKind *kind = kinds; kind < kinds + count; kind++) {
    MlirOperation op;
    for (unsigned place = 0; (op = op_at(reduction, place)).ptr;) {
      bool taken = false;
      for (unsigned option = 0; !taken && option < kind->count_options(op); option++)
        taken = try_edit(reduction, kind->edit, place, option);
      place += !taken;
    }
  }
}

static unsigned once(MlirOperation op) { return function_around(op).ptr != NULL; }
static unsigned zero_and_one(MlirOperation op) { return mlirOperationGetNumResults(op) ? 2 : 0; }
static unsigned each_operand(MlirOperation op) { return mlirOperationGetNumOperands(op); }
static unsigned each_region(MlirOperation op) { return mlirOperationGetNumRegions(op); }
static unsigned each_attribute(MlirOperation op) { return mlirOperationGetNumAttributes(op); }

static unsigned each_block(MlirOperation op) {
  unsigned count = 0;
  if (has_body(op))
    for (MlirBlock block = ir_block(op, 0); block.ptr; block = mlirBlockGetNextInRegion(block))
      count++;
  return count;
}

static unsigned each_in_signature(MlirOperation op) {
  if (!has_body(op))
    return 0;
  MlirType type = mlirTypeAttrGetValue(ir_attribute(op, "function_type"));
  return 1 + MAX(mlirFunctionTypeGetNumInputs(type), mlirFunctionTypeGetNumResults(type));
}

// Runs that halve in length take a large file down in a number of steps that is logarithmic.
static void erase_runs(Reduction *reduction) {
  g_autoptr(GArray) ops = reduce_nested_ops(reduction_module(reduction));
  for (unsigned length = ops->len / 2; length > 0; length /= 2)
    for (unsigned place = 0; op_at(reduction, place).ptr;)
      place += try_edit(reduction, erase_run, place, length) ? 0 : length;
}

void reduce_ops(Reduction *reduction) {
  static const EditKind kinds[] = {
      {drop_result, each_in_signature}, {end_here, once},
      {keep_block, each_block},         {unwrap, each_region},
      {bypass, each_operand},           {make_constant, zero_and_one},
      {drop_attribute, each_attribute},
  };
  erase_runs(reduction);
  try_everywhere(reduction, kinds, G_N_ELEMENTS(kinds));
}

void reduce_signatures(Reduction *reduction) {
  static const EditKind kinds[] = {{drop_arguments, each_in_signature},
                                   {merge_argument, each_in_signature}};
  try_everywhere(reduction, kinds, G_N_ELEMENTS(kinds));
}
