// A file is a GVariant: a mark, the format's version, and a map from targets to their inputs. Any
// bytes are an input, so a corpus stays usable when the generator changes.
#include "fuzz/store.h"

#include <errno.h>
#include <string.h>

#include "core/error.h"

#define SUFFIX ".corpus"
#define MARK "mlir-assay corpus"

enum { FORMAT_VERSION = 1, MOST_INPUTS = 400 };

struct Store {
  char *path;
  GHashTable *targets; // from a name to a set of GBytes
  bool changed;
};

static GHashTable *find_inputs(Store *store, const char *target) {
  GHashTable *inputs = g_hash_table_lookup(store->targets, target);
  if (!inputs) {
    inputs =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_hash_table_insert(store->targets, g_strdup(target), inputs);
  }
  return inputs;
}

void store_add(Store *store, const char *target, const void *bytes, size_t size) {
  store->changed |= g_hash_table_add(find_inputs(store, target), g_bytes_new(bytes, size));
}

void store_remove(Store *store, const char *target, GBytes *input) {
  store->changed |= g_hash_table_remove(find_inputs(store, target), input);
}

static int smallest_first(const void *left, const void *right) {
  GBytes *first = *(GBytes *const *)left, *second = *(GBytes *const *)right;
  size_t sizes[] = {g_bytes_get_size(first), g_bytes_get_size(second)};
  return sizes[0] != sizes[1] ? (sizes[0] < sizes[1] ? -1 : 1) : g_bytes_compare(first, second);
}

// A target with too many inputs loses some of every size, as rare patterns need large programs.
GPtrArray *store_inputs(Store *store, const char *target) {
  GPtrArray *inputs = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  GHashTableIter members;
  g_hash_table_iter_init(&members, find_inputs(store, target));
  for (GBytes *input; g_hash_table_iter_next(&members, (void **)&input, NULL);)
    g_ptr_array_add(inputs, g_bytes_ref(input));
  g_ptr_array_sort(inputs, smallest_first);
  for (size_t count = inputs->len, index = count; count > MOST_INPUTS && index-- > 0;)
    if (index * MOST_INPUTS / count == (index + 1) * MOST_INPUTS / count) {
      store_remove(store, target, g_ptr_array_index(inputs, index));
      g_ptr_array_remove_index(inputs, index);
    }
  return inputs;
}

unsigned store_count(const Store *store, const char *target) {
  GHashTable *inputs;
  if (target)
    return (inputs = g_hash_table_lookup(store->targets, target)) ? g_hash_table_size(inputs) : 0;
  unsigned count = 0;
  GHashTableIter targets;
  g_hash_table_iter_init(&targets, store->targets);
  while (g_hash_table_iter_next(&targets, NULL, (void **)&inputs))
    count += g_hash_table_size(inputs);
  return count;
}

static void add_targets(Store *store, GVariant *map) {
  for (size_t i = 0; i < g_variant_n_children(map); i++) {
    const char *target;
    g_autoptr(GVariant) inputs = NULL;
    g_variant_get_child(map, i, "(^&ay@aay)", &target, &inputs);
    for (size_t j = 0; j < g_variant_n_children(inputs); j++) {
      g_autoptr(GVariant) input = g_variant_get_child_value(inputs, j);
      store_add(store, target, g_variant_get_data(input), g_variant_get_size(input));
    }
  }
}

static bool read_file(Store *store, const char *path, GError **error) {
  char *contents;
  size_t size;
  if (!g_file_get_contents(path, &contents, &size, error))
    return false;
  g_autoptr(GVariant) file = g_variant_ref_sink(
      g_variant_new_from_data(G_VARIANT_TYPE("(syv)"), contents, size, false, g_free, contents));
  const char *mark;
  guint8 version;
  g_autoptr(GVariant) body = NULL;
  g_variant_get(file, "(&syv)", &mark, &version, &body);
  bool is_ours = strcmp(mark, MARK) == 0;
  if (is_ours && version == FORMAT_VERSION &&
      g_variant_is_of_type(body, G_VARIANT_TYPE("a(ayaay)"))) {
    add_targets(store, body);
    return true;
  }
  g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_ENVIRONMENT,
              "%s %s; move it away, or name another folder with --corpus", path,
              is_ours && version > FORMAT_VERSION ? "is from a later release of mlir-assay"
                                                  : "is damaged, or not a corpus");
  return false;
}

static bool read_folder(Store *store, const char *folder, GError **error) {
  if (g_mkdir_with_parents(folder, 0777)) {
    g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_ENVIRONMENT, "cannot make the corpus folder %s: %s",
                folder, g_strerror(errno));
    return false;
  }
  g_autoptr(GDir) entries = g_dir_open(folder, 0, error);
  for (const char *name; entries && (name = g_dir_read_name(entries));) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (g_str_has_suffix(name, SUFFIX) && g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
        !read_file(store, path, error))
      return false;
  }
  return entries != NULL;
}

Store *store_open(const char *folder, const char *name, GError **error) {
  Store *store = g_new0(Store, 1);
  store->targets =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref);
  store->path = folder ? g_strconcat(folder, "/", name, SUFFIX, NULL) : NULL;
  if (folder && !read_folder(store, folder, error))
    g_clear_pointer(&store, store_free);
  return store;
}

void store_free(Store *store) {
  g_hash_table_unref(store->targets);
  g_free(store->path);
  g_free(store);
}

static GVariant *inputs_to_variant(Store *store, const char *target) {
  g_autoptr(GPtrArray) inputs = store_inputs(store, target);
  GVariantBuilder list;
  g_variant_builder_init(&list, G_VARIANT_TYPE("aay"));
  for (unsigned i = 0; i < inputs->len; i++)
    g_variant_builder_add_value(
        &list,
        g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, g_ptr_array_index(inputs, i), true));
  return g_variant_builder_end(&list);
}

bool store_save(Store *store, GError **error) {
  if (!store->path || !store->changed)
    return true;
  GVariantBuilder map;
  g_variant_builder_init(&map, G_VARIANT_TYPE("a(ayaay)"));
  g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(store->targets), (GCompareFunc)strcmp);
  for (GList *link = names; link; link = link->next)
    g_variant_builder_add(&map, "(^ay@aay)", link->data, inputs_to_variant(store, link->data));
  g_autoptr(GVariant) file =
      g_variant_ref_sink(g_variant_new("(syv)", MARK, FORMAT_VERSION, g_variant_builder_end(&map)));
  store->changed = !g_file_set_contents(store->path, g_variant_get_data(file),
                                        (gssize)g_variant_get_size(file), error);
  return !store->changed;
}
