#include "results/runner/harness.h"

#include "core/error.h"
#include "core/ir.h"
#include "results/json.h"
#include "results/runner/respelling.h"
#include "results/runner/writer.h"

// LLVM takes minutes over larger vectors.
enum { MAXIMUM_LANES = 256 };

static bool refuse(GError **error, const char *reason) {
  g_set_error_literal(error, ASSAY_ERROR, ASSAY_ERROR_USAGE, reason);
  return false;
}

// A null name stands for the first function with a body.
static MlirOperation find_symbol(MlirOperation module, const char *name) {
  IR_FOR_EACH_OP(op, ir_block(module, 0)) {
    if (name ? g_strcmp0(ir_symbol_name(op), name) == 0
             : ir_is(op, "func.func") && !harness_is_declaration(op))
      return op;
  }
  return (MlirOperation){NULL};
}

static bool calls_outside(MlirOperation module) {
  g_autofree char *text = ir_op_text(module);
  IR_FOR_EACH_OP(op, ir_block(module, 0)) {
    g_autofree char *call = g_strdup_printf("call @%s(", ir_symbol_name(op));
    if (harness_is_declaration(op) && strstr(text, call))
      return true;
  }
  return false;
}

static MlirWalkResult find_huge_vector(MlirOperation op, void *found) {
  intptr_t operands = mlirOperationGetNumOperands(op);
  for (intptr_t index = 0; index < operands + mlirOperationGetNumResults(op); index++) {
    MlirType type =
        mlirValueGetType(index < operands ? mlirOperationGetOperand(op, index)
                                          : mlirOperationGetResult(op, index - operands));
    double lanes = 1;
    for (intptr_t axis = 0; mlirTypeIsAVector(type) && axis < mlirShapedTypeGetRank(type); axis++)
      lanes *= (double)mlirShapedTypeGetDimSize(type, axis);
    *(bool *)found |= lanes > MAXIMUM_LANES;
  }
  return MlirWalkResultAdvance;
}

static bool has_huge_vector(MlirOperation module) {
  bool found = false;
  mlirOperationWalk(module, find_huge_vector, &found, MlirWalkPreOrder);
  return found;
}

// The range of cells that a memref argument spans in the heap of its element type.
static bool span(const json_t *value, json_int_t *low, json_int_t *high) {
  const json_t *shape = field_value(value, "shape"), *strides = field_value(value, "strides");
  *low = *high = field_integer(value, "base") + field_integer(value, "offset");
  for (size_t axis = 0; axis < json_array_size(strides); axis++) {
    json_int_t reach = (json_integer_value(json_array_get(shape, axis)) - 1) *
                       json_integer_value(json_array_get(strides, axis));
    *(reach < 0 ? low : high) += reach;
  }
  return field_value(value, "base") && json_array_size(field_value(value, "values"));
}

static bool arguments_overlap(MlirType signature, const json_t *arguments) {
  for (intptr_t one = 0; one < mlirFunctionTypeGetNumInputs(signature); one++)
    for (intptr_t other = 0; other < one; other++) {
      json_int_t low, high, other_low, other_high;
      if (span(json_array_get(arguments, one), &low, &high) &&
          span(json_array_get(arguments, other), &other_low, &other_high) && low <= other_high &&
          other_low <= high &&
          mlirTypeEqual(mlirShapedTypeGetElementType(mlirFunctionTypeGetInput(signature, one)),
                        mlirShapedTypeGetElementType(mlirFunctionTypeGetInput(signature, other))))
        return true;
    }
  return false;
}

typedef struct {
  Writer writer;
  MlirOperation module, function;
  MlirType signature;
  const json_t *witness;
  GPtrArray *arguments; // their SSA names
} Entry;

static const char *symbol_text(Entry *entry, MlirOperation op) {
  g_autofree char *text = ir_attribute_text(
      mlirFlatSymbolRefAttrGet(mlirOperationGetContext(op), ir_string(ir_symbol_name(op))));
  return writer_format(&entry->writer, "%s", text);
}

// Loads the global that a value such as "@table" stands for, or returns null.
static const char *load_global(Entry *entry, const json_t *value, MlirType *type) {
  const char *sigil = strchr(field_text(value, "name"), '@');
  if (!sigil)
    return NULL;
  Writer *writer = &entry->writer;
  MlirOperation global =
      find_symbol(entry->module, writer_format(writer, "%s_%s", writer->label, sigil + 1));
  if (!ir_is(global, "memref.global"))
    return NULL;
  *type = mlirTypeAttrGetValue(ir_attribute(global, "type"));
  return writer_op(writer, "memref.get_global %s : %s", symbol_text(entry, global),
                   writer_type(writer, *type));
}

// The inputs after the function's own arguments are the contents of globals.
static bool write_inputs(Entry *entry) {
  Writer *writer = &entry->writer;
  const json_t *inputs = field_value(entry->witness, "arguments");
  size_t count = mlirFunctionTypeGetNumInputs(entry->signature);
  for (size_t index = 0; index < MAX(count, json_array_size(inputs)); index++) {
    const json_t *value = json_array_get(inputs, index);
    MlirType type =
        index < count ? mlirFunctionTypeGetInput(entry->signature, (intptr_t)index) : (MlirType){0};
    const char *global = index < count ? NULL : load_global(entry, value, &type);
    const char *name = type.ptr ? writer_input(writer, type, value) : NULL;
    if (!name)
      return false;
    if (global)
      g_string_append_printf(writer->body, "  memref.copy %s, %s : %s to %s\n", name, global,
                             writer_type(writer, type), writer_type(writer, type));
    else
      g_ptr_array_add(entry->arguments, (void *)name);
  }
  return true;
}

static const char *find_memory(Entry *entry, const json_t *value, MlirType *type) {
  const json_t *inputs = field_value(entry->witness, "arguments");
  for (unsigned index = 0; index < entry->arguments->len; index++)
    if (g_str_has_suffix(field_text(value, "name"),
                         field_text(json_array_get(inputs, index), "name"))) {
      *type = mlirFunctionTypeGetInput(entry->signature, index);
      return entry->arguments->pdata[index];
    }
  return load_global(entry, value, type);
}

static bool write_call_and_outputs(Entry *entry) {
  Writer *writer = &entry->writer;
  size_t count = mlirFunctionTypeGetNumResults(entry->signature);
  g_autofree char *operands = g_strjoinv(", ", (char **)entry->arguments->pdata);
  g_string_append_printf(writer->body, "  %sfunc.call %s(%s) : %s\n",
                         count ? writer_format(writer, "%%result:%zu = ", count) : "",
                         symbol_text(entry, entry->function), operands,
                         writer_type(writer, entry->signature));
  for (size_t index = 0; index < count; index++)
    if (!writer_print(writer, mlirFunctionTypeGetResult(entry->signature, (intptr_t)index),
                      writer_format(writer, "%%result#%zu", index),
                      writer_format(writer, "result %zu", index)))
      return false;
  const json_t *outputs = field_value(entry->witness, "before");
  for (size_t index = count; index < json_array_size(outputs); index++) {
    const json_t *value = json_array_get(outputs, index);
    MlirType type;
    const char *name = find_memory(entry, value, &type);
    if (!name || !writer_print(writer, type, name, field_text(value, "name")))
      return false;
  }
  return true;
}

static char *write_entry(Entry *entry, GError **error) {
  if (!write_inputs(entry)) {
    refuse(error, "an input is too large to be written out");
    return NULL;
  }
  if (!write_call_and_outputs(entry)) {
    refuse(error, "a result is of a type that cannot be printed");
    return NULL;
  }
  GString *text = g_string_new(NULL);
  IR_FOR_EACH_OP(op, ir_block(entry->module, 0)) {
    g_autofree char *printed = ir_op_text(op);
    if (!harness_is_declaration(op))
      g_string_append_printf(text, "%s\n", printed);
  }
  g_string_append_printf(text,
                         "%sfunc.func @%s.main() {\n  %%zero = arith.constant 0 : index\n"
                         "  %%one = arith.constant 1 : index\n%s  return\n}\n",
                         entry->writer.globals->str, entry->writer.label, entry->writer.body->str);
  return g_string_free(text, false);
}

static char *write_module(Session *session, MlirOperation module, const RunnerCase *subject,
                          const char *label, GError **error) {
  MlirOperation function = find_symbol(module, NULL);
  if (!ir_is(function, "func.func")) {
    refuse(error, "the module has no function to run");
    return NULL;
  }
  MlirType signature = mlirTypeAttrGetValue(ir_attribute(function, "function_type"));
  const char *obstacle = calls_outside(module)     ? "it calls a function that has no body"
                         : has_huge_vector(module) ? "a vector is too large to compile"
                         : arguments_overlap(signature, field_value(subject->witness, "arguments"))
                             ? "its memref arguments overlap"
                             : NULL;
  if (obstacle) {
    refuse(error, obstacle);
    return NULL;
  }
  respell_ops(module);
  harness_hide_values(session, module);
  g_autofree char *prefix = g_strconcat(label, "_", NULL);
  harness_prefix_symbols(module, prefix, NULL);
  g_autoptr(GString) globals = g_string_new(NULL), body = g_string_new(NULL);
  g_autoptr(GStringChunk) strings = g_string_chunk_new(4096);
  g_autoptr(GPtrArray) arguments = g_ptr_array_new_null_terminated(1, NULL, true);
  Entry entry = {
      {label, globals, body, strings}, module, function, signature, subject->witness, arguments};
  return write_entry(&entry, error);
}

char *harness_write_case(Session *session, const RunnerCase *subject, const char *label,
                         GError **error) {
  g_autofree char *program =
      respell_text(subject->program, MAX(1, field_integer(subject->witness, "vscale")), error);
  MlirOperation module = {NULL};
  if (program)
    module = session_parse(session, program, strlen(program), label, error);
  if (!module.ptr)
    return NULL;
  char *text = write_module(session, module, subject, label, error);
  mlirOperationDestroy(module);
  return text;
}
