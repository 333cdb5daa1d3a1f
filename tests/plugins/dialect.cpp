// MLIR's standard kind of dialect plugin, with one op: `guest.hello`.
#include "mlir/IR/ExtensibleDialect.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"

using namespace mlir;

static void populate(MLIRContext *, DynamicDialect *dialect) {
  auto accept = [](Operation *) { return success(); };
  dialect->registerDynamicOp(DynamicOpDefinition::get("hello", dialect, accept, accept));
}

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "guest", "1",
          [](DialectRegistry *registry) { registry->insertDynamic("guest", populate); }};
}
