// Libraries that must be refused, one for each macro below.
#include "include/mlir-assay.h"

#if defined(future)
const AssayPluginEntry mlir_assay_plugin = {ASSAY_PLUGIN_VERSION + 1, LLVM_VERSION_MAJOR, NULL};
#elif defined(other_mlir)
const AssayPluginEntry mlir_assay_plugin = {ASSAY_PLUGIN_VERSION, 16, NULL};
#elif defined(incomplete)
static const AssayPlugin plugin = {
    (const AssaySet[]){{"set", NULL, (const AssayPattern[]){{"Bodiless"}, {0}}}, {0}}};
ASSAY_PLUGIN(plugin);
#elif defined(taken)
static const AssayPlugin plugin = {
    (const AssaySet[]){{"cse", NULL, (const AssayPattern[]){{0}}}, {0}}};
ASSAY_PLUGIN(plugin);
#else
const int something_else = 0;
#endif
