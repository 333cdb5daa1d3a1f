#include "results/exposure.h"

#include "core/functions.h"
#include "core/ir.h"
#include "results/repeat.h"

// A masked op is rewritten together with its mask.
static bool is_root(MlirOperation op, const char *root) {
  return ir_is(op, root) ||
         (ir_is(op, "vector.mask") && ir_is(mlirBlockGetFirstOperation(ir_block(op, 0)), root));
}

// Ends the function after the last root op, and returns what every root op gives.
static bool return_results_of(MlirOperation function, const char *root) {
  MlirBlock block = ir_block(function, 0);
  MlirOperation end = mlirBlockGetTerminator(block);
  if (!ir_is(end, "func.return"))
    return false;
  g_autoptr(GArray) values = g_array_new(false, false, sizeof(MlirValue));
  g_autoptr(GArray) later = g_array_new(false, false, sizeof(MlirOperation));
  IR_FOR_EACH_OP(op, block) {
    if (is_root(op, root))
      g_array_set_size(later, 0);
    else if (op.ptr != end.ptr)
      g_array_append_val(later, op);
    for (intptr_t i = 0; is_root(op, root) && i < mlirOperationGetNumResults(op); i++)
      g_array_append_vals(values, (MlirValue[]){mlirOperationGetResult(op, i)}, 1);
  }
  if (!values->len)
    return false;
  mlirOperationSetOperands(end, values->len, (MlirValue *)values->data);
  for (unsigned i = later->len; i > 0; i--)
    mlirOperationDestroy(g_array_index(later, MlirOperation, i - 1));
  intptr_t count = mlirBlockGetNumArguments(ir_block(function, 0));
  g_autofree MlirType *types = g_new(MlirType, count + values->len + 1);
  for (intptr_t i = 0; i < count + values->len; i++)
    types[i] = mlirValueGetType(i < count ? mlirBlockGetArgument(ir_block(function, 0), i)
                                          : g_array_index(values, MlirValue, i - count));
  MlirType type = mlirFunctionTypeGet(mlirOperationGetContext(function), count, types, values->len,
                                      types + count);
  mlirOperationSetAttributeByName(function, ir_string("function_type"), mlirTypeAttrGet(type));
  return true;
}

char *exposure_of_root(Session *session, const Counterexample *example) {
  g_autofree char *text = program_with_function(session, example->program, example->before);
  MlirOperation module = session_parse(session, text, strlen(text), "exposed.mlir", NULL);
  if (!module.ptr)
    return NULL;
  g_autoptr(GArray) functions = functions_collect(module);
  bool has_root = functions->len && return_results_of(g_array_index(functions, NamedFunction, 0).op,
                                                      example->root_op);
  char *exposed = has_root ? ir_module_text(module) : NULL;
  mlirOperationDestroy(module);
  return exposed;
}
