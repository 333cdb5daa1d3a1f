// The meaning of a plugin's op is a function that holds a copy of the op, which the plugin then
// expands into ops that the checker knows. The IR under test is never touched.
#include "patterns/control.h"
#include "patterns/own/build.h"
#include "patterns/plugins.h"

static const AssayMeaning *find_meaning(const Plugins *plugins, MlirOperation op) {
  for (guint i = 0; i < plugins->meanings->len; i++) {
    const AssayMeaning *meaning = plugins->meanings->pdata[i];
    if (ir_is(op, meaning->op))
      return meaning;
  }
  return NULL;
}

static MlirType function_type(MlirOperation op) {
  intptr_t inputs = mlirOperationGetNumOperands(op), outputs = mlirOperationGetNumResults(op);
  g_autofree MlirType *types = g_new(MlirType, inputs + outputs + 1);
  for (intptr_t i = 0; i < inputs; i++)
    types[i] = operand_type(op, i);
  for (intptr_t i = 0; i < outputs; i++)
    types[inputs + i] = mlirValueGetType(mlirOperationGetResult(op, i));
  return mlirFunctionTypeGet(mlirOperationGetContext(op), inputs, types, outputs, types + inputs);
}

// Types and attributes are unique in their context, so their addresses stand for them.
static char *signature(MlirOperation op) {
  GString *key = g_string_new(ir_name(op));
  g_string_append_printf(key, " %p", function_type(op).ptr);
  for (intptr_t i = 0; i < mlirOperationGetNumAttributes(op); i++) {
    MlirNamedAttribute attribute = mlirOperationGetAttribute(op, i);
    g_string_append_printf(key, " %p=%p", attribute.name.ptr, attribute.attribute.ptr);
  }
  return g_string_free(key, false);
}

static MlirBlock body_around(MlirOperation op) {
  MlirLocation location = mlirOperationGetLocation(op);
  MlirBlock body = mlirBlockCreate(0, NULL, NULL);
  MlirOperation copy = mlirOperationClone(op);
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); i++)
    mlirOperationSetOperand(copy, i, mlirBlockAddArgument(body, operand_type(op, i), location));
  mlirBlockAppendOwnedOperation(body, copy);
  MlirOperationState state = mlirOperationStateGet(ir_string("func.return"), location);
  for (intptr_t i = 0; i < mlirOperationGetNumResults(op); i++)
    op_add_operand(&state, mlirOperationGetResult(copy, i));
  mlirBlockAppendOwnedOperation(body, mlirOperationCreate(&state));
  return body;
}

static MlirOperation function_around(MlirOperation op) {
  MlirRegion region = mlirRegionCreate();
  mlirRegionAppendOwnedBlock(region, body_around(op));
  MlirOperationState state =
      mlirOperationStateGet(ir_string("func.func"), mlirOperationGetLocation(op));
  op_add_attribute(&state, "sym_name",
                   mlirStringAttrGet(mlirOperationGetContext(op), ir_string(ir_name(op))));
  op_add_attribute(&state, "function_type", mlirTypeAttrGet(function_type(op)));
  mlirOperationStateAddOwnedRegions(&state, 1, &region);
  return mlirOperationCreate(&state);
}

static bool expand(const AssayMeaning *meaning, MlirOperation function) {
  MlirOperation copy = mlirBlockGetFirstOperation(ir_block(function, 0));
  MlirRewriterBase rewriter = mlirIRRewriterCreateFromOp(copy);
  bool expanded = control_run(NULL, meaning->expand, copy, rewriter);
  mlirIRRewriterDestroy(rewriter);
  return expanded && mlirOperationVerify(function);
}

MlirOperation plugins_meaning(Plugins *plugins, MlirOperation op) {
  const AssayMeaning *meaning = find_meaning(plugins, op);
  if (!meaning || mlirOperationGetNumRegions(op) > 0 || mlirOperationGetNumSuccessors(op) > 0)
    return (MlirOperation){NULL};
  g_autofree char *key = signature(op);
  MlirOperation function = {g_hash_table_lookup(plugins->functions, key)};
  if (function.ptr)
    return function;
  function = function_around(op);
  if (!expand(meaning, function)) {
    mlirOperationDestroy(function);
    return (MlirOperation){NULL};
  }
  g_hash_table_insert(plugins->functions, g_steal_pointer(&key), function.ptr);
  return function;
}
