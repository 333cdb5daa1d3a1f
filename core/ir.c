#include "core/ir.h"

const char *ir_symbol_name(MlirOperation op) {
  MlirAttribute name = ir_attribute(op, "sym_name");
  return name.ptr && mlirAttributeIsAString(name) ? mlirStringAttrGetValue(name).data : NULL;
}

void ir_append(MlirStringRef text, void *string) {
  g_string_append_len(string, text.data, (gssize)text.length);
}

char *ir_op_text(MlirOperation op) {
  GString *text = g_string_new(NULL);
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  mlirOpPrintingFlagsUseLocalScope(flags);
  mlirOperationPrintWithFlags(op, flags, ir_append, text);
  mlirOpPrintingFlagsDestroy(flags);
  return g_string_free(text, false);
}

char *ir_module_text(MlirOperation module) {
  GString *text = g_string_new(NULL);
  mlirOperationPrint(module, ir_append, text);
  return g_string_free(text, false);
}

char *ir_type_text(MlirType type) {
  GString *text = g_string_new(NULL);
  mlirTypePrint(type, ir_append, text);
  return g_string_free(text, false);
}

char *ir_attribute_text(MlirAttribute attribute) {
  GString *text = g_string_new(NULL);
  mlirAttributePrint(attribute, ir_append, text);
  return g_string_free(text, false);
}

char *ir_location_text(MlirLocation location) {
  GString *text = g_string_new(NULL);
  if (mlirLocationIsAFileLineColRange(location)) {
    ir_append(mlirIdentifierStr(mlirLocationFileLineColRangeGetFilename(location)), text);
    g_string_append_printf(text, ":%d:%d", mlirLocationFileLineColRangeGetStartLine(location),
                           mlirLocationFileLineColRangeGetStartColumn(location));
  } else {
    mlirLocationPrint(location, ir_append, text);
  }
  return g_string_free(text, false);
}
