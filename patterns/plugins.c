#include "patterns/plugins.h"

#include <dlfcn.h>

#include <mlir-c/Dialect/IRDL.h>

#include "core/error.h"
#include "core/ir.h"

// The layout of MLIR's PassPluginLibraryInfo and DialectPluginLibraryInfo, and their version.
typedef struct {
  uint32_t version;
  const char *name, *release;
  union {
    void (*passes)(void);
    void (*dialects)(void *registry);
  } enrol;
} StandardPlugin;

enum { STANDARD_PLUGIN_VERSION = 1 };

static void destroy_function(void *function) { mlirOperationDestroy((MlirOperation){function}); }

static MlirOperation find_replacement(MlirOperation op, const MlirValue *values, size_t count,
                                      void *data) {
  const Plugins *plugins = data;
  MlirOperation found = {NULL};
  for (guint i = 0; !found.ptr && i < plugins->loaded->len; i++) {
    const AssayPlugin *plugin = plugins->loaded->pdata[i];
    if (plugin->find_replacement)
      found = plugin->find_replacement(op, values, count);
  }
  return found;
}

void plugins_init(Plugins *plugins) {
  *plugins = (Plugins){g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new(),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, destroy_function)};
}

void plugins_clear(Plugins *plugins) {
  g_ptr_array_unref(plugins->loaded);
  g_ptr_array_unref(plugins->samples);
  g_ptr_array_unref(plugins->meanings);
  g_hash_table_unref(plugins->functions);
}

static bool G_GNUC_PRINTF(3, 4) refuse(GError **error, const char *path, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *reason = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_ENVIRONMENT, "cannot load plugin '%s': %s", path,
              reason);
  return false;
}

static bool check_version(const char *path, const char *what, unsigned its, unsigned ours,
                          GError **error) {
  return its == ours ||
         refuse(error, path, "it was built for %s %u, and this program for %u; build it again",
                what, its, ours);
}

// A row that lacks a part would otherwise crash much later, and be taken for a finding.
static const char *find_incomplete_row(const AssayPlugin *plugin) {
  for (const AssaySet *set = plugin->sets; set && set->name; set++) {
    if (!set->patterns && !set->populate)
      return set->name;
    for (const AssayPattern *pattern = set->patterns; pattern && pattern->name; pattern++)
      if (!pattern->rewrite)
        return pattern->name;
  }
  for (const AssayControl *control = plugin->controls; control && control->name; control++)
    if (!control->allows)
      return control->name;
  for (const AssayMeaning *meaning = plugin->meanings; meaning && meaning->op; meaning++)
    if (!meaning->expand)
      return meaning->op;
  return NULL;
}

static bool define_dialects(Session *session, const char *path, const char *text, GError **error) {
  MlirOperation module = session_parse(session, text, strlen(text), path, error);
  if (!module.ptr)
    return false;
  MlirLogicalResult result = mlirLoadIRDLDialects(mlirModuleFromOperation(module));
  mlirOperationDestroy(module);
  if (mlirLogicalResultIsSuccess(result))
    return true;
  g_autofree char *diagnostics = session_take_diagnostics(session);
  return refuse(error, path, "MLIR refuses its dialect definitions\n%s", diagnostics);
}

static bool add_plugin(Plugins *plugins, Session *session, const char *path,
                       const AssayPluginEntry *entry, GError **error) {
  if (!check_version(path, "plugin version", entry->plugin_version, ASSAY_PLUGIN_VERSION, error) ||
      !check_version(path, "MLIR", entry->mlir_major, ASSAY_MLIR_MAJOR, error))
    return false;
  const AssayPlugin *plugin = entry->plugin;
  if (g_ptr_array_find(plugins->loaded, plugin, NULL))
    return true;
  const char *incomplete = find_incomplete_row(plugin);
  if (incomplete)
    return refuse(error, path, "'%s' has no function or patterns", incomplete);
  if (plugin->dialect_definitions &&
      !define_dialects(session, path, plugin->dialect_definitions, error))
    return false;
  g_ptr_array_add(plugins->loaded, (void *)plugin);
  for (const char *const *sample = plugin->samples; sample && *sample; sample++)
    g_ptr_array_add(plugins->samples, (void *)*sample);
  for (const AssayMeaning *meaning = plugin->meanings; meaning && meaning->op; meaning++)
    g_ptr_array_add(plugins->meanings, (void *)meaning);
  if (plugin->find_replacement)
    plugins->lookup = (ReplacementLookup){"plugin-lookup", find_replacement, plugins};
  return true;
}

static bool read_standard(const char *path, void *symbol, StandardPlugin *plugin, GError **error) {
  *plugin = ((StandardPlugin (*)(void))symbol)();
  if (!check_version(path, "MLIR's plugin version", plugin->version, STANDARD_PLUGIN_VERSION,
                     error))
    return false;
  return plugin->enrol.passes || refuse(error, path, "it has no registration callback");
}

static bool add_dialects(Session *session, const char *path, void *symbol, GError **error) {
  StandardPlugin plugin;
  if (!read_standard(path, symbol, &plugin, error))
    return false;
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  plugin.enrol.dialects(registry.ptr);
  mlirContextAppendDialectRegistry(session_context(session), registry);
  mlirDialectRegistryDestroy(registry);
  return true;
}

static bool add_passes(const char *path, void *symbol, GError **error) {
  StandardPlugin plugin;
  if (!read_standard(path, symbol, &plugin, error))
    return false;
  plugin.enrol.passes();
  return true;
}

// MLIR's own plugins do not say what they were built against, but the library that they link does.
static bool check_linked_llvm(const char *path, void *library, GError **error) {
  void (*version)(unsigned *, unsigned *, unsigned *) = dlsym(library, "LLVMGetVersion");
  unsigned major = ASSAY_MLIR_MAJOR;
  if (version)
    version(&major, NULL, NULL);
  return check_version(path, "MLIR", major, ASSAY_MLIR_MAJOR, error);
}

// MLIR knows a trait by the compiler's spelling of its name. Unless those are respelt, no op has
// any trait for C++ from the other compiler.
static bool check_compiler(const char *path, GError **error) {
  if (&plugins_traits_are_respelt)
    return true;
  const char *foreign = ASSAY_MLIR_IS_FROM_GCC ? "[DesiredTypeName = mlir::OpTrait::"
                                               : "[with DesiredTypeName = mlir::OpTrait::";
  g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
  return !file ||
         !memmem(g_mapped_file_get_contents(file), g_mapped_file_get_length(file), foreign,
                 strlen(foreign)) ||
         refuse(error, path, "it would not recognise MLIR's traits; build it with %s, as MLIR was",
                ASSAY_MLIR_IS_FROM_GCC ? "GCC" : "Clang");
}

bool plugins_load(Plugins *plugins, Session *session, const char *path, GError **error) {
  // With no slash in it, a name would be looked for among the system's libraries.
  g_autofree char *file = strchr(path, '/') ? g_strdup(path) : g_strconcat("./", path, NULL);
  if (!g_file_test(file, G_FILE_TEST_EXISTS))
    return refuse(error, path, "there is no such file");
  // Passes are registered with the process, which MLIR allows only once for a pipeline.
  bool is_new = !dlopen(file, RTLD_NOW | RTLD_NOLOAD);
  void *library = dlopen(file, RTLD_NOW);
  if (!library)
    return refuse(error, path, "%s", dlerror());
  void *ours = dlsym(library, "mlir_assay_plugin");
  void *dialects = dlsym(library, "mlirGetDialectPluginInfo");
  void *passes = dlsym(library, "mlirGetPassPluginInfo");
  if (!ours && !dialects && !passes)
    return refuse(error, path,
                  "it has no ASSAY_PLUGIN, mlirGetPassPluginInfo or mlirGetDialectPluginInfo");
  return check_linked_llvm(path, library, error) && check_compiler(path, error) &&
         (!dialects || add_dialects(session, path, dialects, error)) &&
         (!ours || add_plugin(plugins, session, path, ours, error)) &&
         (!passes || !is_new || add_passes(path, passes, error));
}
