// Blueprints come from plugins, from our tables, and from what MLIR has registered: a set for each
// dialect's canonicalization and one for each transform.apply_patterns.* op.
#include "patterns/index.h"

#include "core/bridge/rewriting.h"
#include "core/error.h"
#include "core/ir.h"
#include "patterns/group.h"
#include "patterns/naming.h"
#include "patterns/pdl.h"

Catalogue *catalogue_new(Session *session) {
  Catalogue *catalogue = g_new0(Catalogue, 1);
  catalogue->session = session;
  plugins_init(&catalogue->plugins);
  catalogue->plugin_blueprints = g_ptr_array_new_with_free_func(g_free);
  catalogue->found_blueprints = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  catalogue->sets = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)set_free);
  return catalogue;
}

static void forget_listing(Catalogue *catalogue) {
  g_clear_pointer(&catalogue->listed, g_ptr_array_unref);
  g_clear_pointer(&catalogue->missing, g_ptr_array_unref);
}

void catalogue_free(Catalogue *catalogue) {
  forget_listing(catalogue);
  g_hash_table_unref(catalogue->sets);
  g_hash_table_unref(catalogue->found_blueprints);
  g_ptr_array_unref(catalogue->plugin_blueprints);
  plugins_clear(&catalogue->plugins);
  g_free(catalogue);
}

static const Blueprint *find_row(const Blueprint *table, const char *name) {
  while (table->name && strcmp(table->name, name) != 0)
    table++;
  return table->name ? table : NULL;
}

static const Blueprint *find_written(const Catalogue *catalogue, const char *name) {
  for (guint i = 0; i < catalogue->plugin_blueprints->len; i++) {
    const Blueprint *blueprint = catalogue->plugin_blueprints->pdata[i];
    if (strcmp(blueprint->name, name) == 0)
      return blueprint;
  }
  const Blueprint *row = find_row(set_blueprints, name);
  return row ? row : find_row(pass_blueprints, name);
}

static bool add_plugin_set(Catalogue *catalogue, const char *path, const AssaySet *set,
                           GError **error) {
  const char *problem = find_written(catalogue, set->name) ? "is taken"
                        : !*set->name || strpbrk(set->name, ",{}/ ")
                            ? "is empty or has one of `,{}/ `"
                            : NULL;
  if (problem) {
    g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE,
                "cannot load plugin '%s': the name of its set '%s' %s", path, set->name, problem);
    return false;
  }
  Blueprint blueprint = {set->name,
                         set->summary ? set->summary : "From a plugin",
                         .flags = set->takes_control ? FLAG_CONTROLLED : 0,
                         .patterns = set->patterns,
                         .populate = set->populate,
                         .dialects = set->dialects};
  g_ptr_array_add(catalogue->plugin_blueprints, g_memdup2(&blueprint, sizeof blueprint));
  return true;
}

bool catalogue_load(Catalogue *catalogue, const char *path, GError **error) {
  const GPtrArray *loaded = catalogue->plugins.loaded;
  guint count = loaded->len;
  forget_listing(catalogue);
  if (!plugins_load(&catalogue->plugins, catalogue->session, path, error))
    return false;
  const AssayPlugin *plugin = loaded->len > count ? loaded->pdata[count] : NULL;
  for (const AssaySet *set = plugin ? plugin->sets : NULL; set && set->name; set++)
    if (!add_plugin_set(catalogue, path, set, error))
      return false;
  return true;
}

static const Blueprint *remember(Catalogue *catalogue, const char *name, Blueprint blueprint) {
  Blueprint *known = g_hash_table_lookup(catalogue->found_blueprints, name);
  if (known)
    return known;
  blueprint.name = g_strdup(name);
  known = g_memdup2(&blueprint, sizeof blueprint);
  g_hash_table_insert(catalogue->found_blueprints, (char *)blueprint.name, known);
  return known;
}

static unsigned flags_of_dialect(const char *name) {
  g_autofree char *dialect = g_strndup(name, strcspn(name, "."));
  return g_strv_contains(supported_dialects, dialect) ? 0 : FLAG_ON_REQUEST;
}

static const Blueprint *dialect_blueprint(Catalogue *catalogue, const char *dialect) {
  g_autofree char *name = g_strconcat(CANONICALIZATION_PREFIX, dialect, NULL);
  return remember(catalogue, name,
                  (Blueprint){.summary = "One dialect's canonicalization patterns",
                              .flags = flags_of_dialect(dialect),
                              .source = SOURCE_DIALECT});
}

static const Blueprint *descriptor_blueprint(Catalogue *catalogue, const char *name) {
  const Blueprint *row = find_row(descriptor_blueprints, name);
  Blueprint blueprint = row ? *row : (Blueprint){0};
  blueprint.summary = "What the transform.apply_patterns op of this name applies";
  blueprint.flags |= flags_of_dialect(name);
  blueprint.source = SOURCE_DESCRIPTOR;
  return remember(catalogue, name, blueprint);
}

// Those of the descriptor ops, without their prefix. Ours only names other sets.
static GPtrArray *descriptor_names(Catalogue *catalogue) {
  load_dialect(catalogue->session, "transform", NULL);
  g_autoptr(GPtrArray) ops = context_names(catalogue->session, context_each_pattern_descriptor);
  GPtrArray *names = g_ptr_array_new();
  for (guint i = 0; i < ops->len; i++) {
    char *op = ops->pdata[i];
    char *name = g_str_has_prefix(op, DESCRIPTOR_PREFIX) ? op + strlen(DESCRIPTOR_PREFIX) : NULL;
    if (name && strcmp(name, "assay") != 0 && !find_written(catalogue, name))
      g_ptr_array_add(names, name);
  }
  return names;
}

static const Blueprint *find_blueprint(Catalogue *catalogue, const char *name) {
  if (g_str_has_prefix(name, DESCRIPTOR_PREFIX))
    name += strlen(DESCRIPTOR_PREFIX);
  const Blueprint *written = find_written(catalogue, name);
  if (written)
    return written;
  if (g_str_has_prefix(name, CANONICALIZATION_PREFIX)) {
    const char *dialect = name + strlen(CANONICALIZATION_PREFIX);
    return load_dialect(catalogue->session, dialect, NULL) ? dialect_blueprint(catalogue, dialect)
                                                           : NULL;
  }
  // The transform dialect is slow to load, so rule out what can only be a pattern's name.
  if (!g_ascii_islower(*name) || strchr(name, '@'))
    return NULL;
  g_autoptr(GPtrArray) names = descriptor_names(catalogue);
  return g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL)
             ? descriptor_blueprint(catalogue, name)
             : NULL;
}

static bool is_available(const Blueprint *blueprint) {
  if (blueprint->source == SOURCE_PASS) {
    session_register_passes();
    populate_register_passes();
    return bridge_pass_is_registered(blueprint->name);
  }
  g_auto(GStrv) parts = g_strsplit(blueprint->parts ? blueprint->parts : "", " ", -1);
  for (char **part = parts; *part; part++)
    if (!g_str_has_suffix(*part, "?") && !populate_exists(*part))
      return false;
  return true;
}

static const Set *intern_set(Catalogue *catalogue, const Blueprint *blueprint, const char *options,
                             GError **error) {
  Set *set = set_new(blueprint, options, error);
  const Set *known = set ? g_hash_table_lookup(catalogue->sets, set->info.name) : NULL;
  if (known)
    set_free(set);
  else if (set)
    g_hash_table_insert(catalogue->sets, (char *)set->info.name, set);
  return known ? known : set;
}

const Set *catalogue_find_set(Catalogue *catalogue, const char *text, GError **error) {
  if (pdl_is_file_name(text)) {
    Blueprint file = {.summary = "Patterns from a file", .source = SOURCE_PDL_FILE};
    return intern_set(catalogue, remember(catalogue, text, file), "", error);
  }
  const char *brace = g_str_has_suffix(text, "}") ? strchr(text, '{') : NULL;
  g_autofree char *name = brace ? g_strndup(text, brace - text) : g_strdup(text);
  g_autofree char *options = brace ? g_strndup(brace + 1, strlen(brace) - 2) : g_strdup("");
  const Blueprint *blueprint = find_blueprint(catalogue, name);
  if (!blueprint)
    return NULL;
  if (is_available(blueprint))
    return intern_set(catalogue, blueprint, g_strstrip(options), error);
  g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE, "MLIR %s does not have the set '%s'",
              ASSAY_MLIR_VERSION, name);
  return NULL;
}

const Set *catalogue_dialect_set(Catalogue *catalogue, const char *dialect) {
  return intern_set(catalogue, dialect_blueprint(catalogue, dialect), "", NULL);
}

// Another version's op may lack an option.
static bool descriptor_parses(Catalogue *catalogue, const Set *set) {
  const char *text = set->info.descriptor;
  MlirOperation module =
      session_parse(catalogue->session, text, strlen(text), set->info.name, NULL);
  if (module.ptr)
    mlirOperationDestroy(module);
  return module.ptr;
}

static void list_variants(Catalogue *catalogue, const Blueprint *blueprint, GPtrArray *sets) {
  g_auto(GStrv) variants = blueprint_variants(blueprint);
  for (char **options = variants; *options; options++) {
    const Set *set = intern_set(catalogue, blueprint, *options, NULL);
    if (blueprint->source == SOURCE_DESCRIPTOR && !descriptor_parses(catalogue, set))
      g_ptr_array_add(catalogue->missing, (char *)set->info.name);
    else
      g_ptr_array_add(sets, (void *)set);
  }
}

static GPtrArray *plugin_sets(Catalogue *catalogue) {
  GPtrArray *sets = g_ptr_array_new();
  for (guint i = 0; i < catalogue->plugin_blueprints->len; i++)
    list_variants(catalogue, catalogue->plugin_blueprints->pdata[i], sets);
  return sets;
}

GPtrArray *catalogue_likely_sets(Catalogue *catalogue) {
  GPtrArray *sets = plugin_sets(catalogue);
  list_variants(catalogue, find_row(set_blueprints, "canonicalization"), sets);
  return sets;
}

static void list_table(Catalogue *catalogue, const Blueprint *table) {
  for (; table->name; table++)
    if (is_available(table))
      list_variants(catalogue, table, catalogue->listed);
    else
      g_ptr_array_add(catalogue->missing, (char *)table->name);
}

// A supported dialect with no patterns still has folders to test.
static void list_dialects(Catalogue *catalogue) {
  g_autoptr(GPtrArray) dialects = context_names(catalogue->session, context_each_dialect);
  for (guint i = 0; i < dialects->len; i++) {
    const Set *set = catalogue_dialect_set(catalogue, dialects->pdata[i]);
    Group *group = group_new(catalogue->session, set, NULL, NULL);
    if (group->count > 0 || set->info.is_default)
      g_ptr_array_add(catalogue->listed, (void *)set);
    group_free(group);
  }
}

const GPtrArray *catalogue_sets(Catalogue *catalogue) {
  if (catalogue->listed)
    return catalogue->listed;
  mlirContextLoadAllAvailableDialects(session_context(catalogue->session));
  catalogue->listed = plugin_sets(catalogue);
  catalogue->missing = g_ptr_array_new();
  list_table(catalogue, set_blueprints);
  list_dialects(catalogue);
  g_autoptr(GPtrArray) names = descriptor_names(catalogue);
  for (guint i = 0; i < names->len; i++)
    list_variants(catalogue, descriptor_blueprint(catalogue, names->pdata[i]), catalogue->listed);
  list_table(catalogue, pass_blueprints);
  return catalogue->listed;
}

const GPtrArray *catalogue_missing_sets(Catalogue *catalogue) {
  catalogue_sets(catalogue);
  return catalogue->missing;
}

char **catalogue_own_patterns(Catalogue *catalogue) {
  g_autoptr(GPtrArray) sets = plugin_sets(catalogue);
  g_autoptr(GList) named = g_hash_table_get_values(catalogue->sets);
  for (const GList *item = named; item; item = item->next)
    if (((const Set *)item->data)->blueprint->source == SOURCE_PDL_FILE)
      g_ptr_array_add(sets, item->data);
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (guint i = 0; i < sets->len; i++) {
    Group *group = group_new(catalogue->session, sets->pdata[i], NULL, NULL);
    for (size_t member = 0; group && member < group->count; member++)
      g_strv_builder_add(names, group->members[member].info.name);
    g_clear_pointer(&group, group_free);
  }
  return g_strv_builder_end(names);
}

const char *catalogue_pattern_name(Catalogue *catalogue, const char *debug_name, const char *root) {
  (void)catalogue;
  if (strpbrk(debug_name, "@#") && !strpbrk(debug_name, ":<"))
    return g_intern_string(debug_name);
  g_autofree char *name = name_pattern(ir_string(debug_name), root);
  return g_intern_string(name);
}

const ReplacementLookup *catalogue_lookup(Catalogue *catalogue) {
  return catalogue->plugins.lookup.find ? &catalogue->plugins.lookup : NULL;
}

bool catalogue_has_plugins(const Catalogue *catalogue) { return catalogue->plugins.loaded->len; }

const GPtrArray *catalogue_samples(const Catalogue *catalogue) {
  return catalogue->plugins.samples;
}

MlirOperation catalogue_meaning(MlirOperation op, void *catalogue) {
  return plugins_meaning(&((Catalogue *)catalogue)->plugins, op);
}

GPtrArray *catalogue_explained_ops(const Catalogue *catalogue) {
  GPtrArray *names = g_ptr_array_new();
  for (guint i = 0; i < catalogue->plugins.meanings->len; i++)
    g_ptr_array_add(names, (char *)((AssayMeaning *)catalogue->plugins.meanings->pdata[i])->op);
  return names;
}
