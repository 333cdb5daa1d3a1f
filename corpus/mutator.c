// Loads users' test files into seeds, and writes mutants of them.
#include "corpus/mutator.h"

#include "core/error.h"
#include "core/ir.h"
#include "core/isolate.h"
#include "corpus/mutation/seed.h"

// A larger function takes the time of a hundred small ones, and tests no more patterns at once.
enum { MAXIMUM_OPS = 300, MAXIMUM_TEXT = 1 << 16, CHUNK_MILLISECONDS = 10000 };

struct Mutator {
  GPtrArray *seeds;
  GHashTable *texts, *seeds_by_op;
  unsigned skipped;
  GArray *edits;
  GString *text;
  Program program;
};

Mutator *mutator_new(void) {
  Mutator *mutator = g_new0(Mutator, 1);
  mutator->seeds = g_ptr_array_new_with_free_func((GDestroyNotify)seed_free);
  mutator->texts = g_hash_table_new(g_str_hash, g_str_equal);
  mutator->seeds_by_op =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
  mutator->edits = edits_new();
  mutator->text = g_string_new(NULL);
  return mutator;
}

void mutator_free(Mutator *mutator) {
  g_hash_table_unref(mutator->texts);
  g_hash_table_unref(mutator->seeds_by_op);
  g_ptr_array_unref(mutator->seeds);
  g_array_unref(mutator->edits);
  g_string_free(mutator->text, true);
  g_free(mutator);
}

static void index_seed(Mutator *mutator, const GArray *ops, unsigned seed) {
  for (unsigned i = 0; i < ops->len; i++) {
    const char *name = ir_name(g_array_index(ops, MlirOperation, i));
    GArray *seeds = g_hash_table_lookup(mutator->seeds_by_op, name);
    if (!seeds)
      g_hash_table_insert(mutator->seeds_by_op, g_strdup(name),
                          seeds = g_array_new(false, false, sizeof seed));
    if (seeds->len == 0 || g_array_index(seeds, unsigned, seeds->len - 1) != seed)
      g_array_append_val(seeds, seed);
  }
}

static void add_seed(Mutator *mutator, Session *session, const char *text) {
  MlirOperation module =
      *text ? session_parse(session, text, strlen(text), "seed", NULL) : (MlirOperation){NULL};
  mutator->skipped += !module.ptr;
  if (!module.ptr)
    return;
  Seed *seed = seed_new(module);
  if (g_hash_table_contains(mutator->texts, seed->text)) {
    seed_free(seed);
  } else {
    g_autoptr(GArray) ops = reduce_nested_ops(seed_function(module));
    g_hash_table_add(mutator->texts, seed->text);
    index_seed(mutator, ops, mutator->seeds->len);
    g_ptr_array_add(mutator->seeds, seed);
  }
  mlirOperationDestroy(module);
}

static void send_function(Channel *channel, Session *session, MlirOperation function) {
  g_autoptr(GArray) ops = reduce_nested_ops(function);
  g_autofree char *text = NULL;
  if (ops->len <= MAXIMUM_OPS) {
    MlirOperation module = seed_extract(function);
    text = seed_shrunk_text(session, module);
    mlirOperationDestroy(module);
  }
  const char *sent = text && strlen(text) <= MAXIMUM_TEXT ? text : "";
  channel_send(channel, sent, strlen(sent) + 1);
}

typedef struct {
  Session *session;
  const GArray *chunks;
  unsigned first;
} Splitting;

// Sends each function's text with its NUL, or just a NUL for what it skips. The note says how far
// it got.
static void send_chunks(Channel *channel, void *data) {
  const Splitting *splitting = data;
  MlirContext context = session_context(splitting->session);
  bool allowed = mlirContextGetAllowUnregisteredDialects(context);
  unsigned *at = channel_note(channel);
  for (*at = splitting->first; *at < splitting->chunks->len; ++*at) {
    channel_restart_clock(channel, CHUNK_MILLISECONDS);
    mlirContextSetAllowUnregisteredDialects(context, true);
    MlirOperation module = session_parse_chunk(
        splitting->session, g_array_index(splitting->chunks, Chunk, *at), "test", NULL);
    mlirContextSetAllowUnregisteredDialects(context, allowed);
    if (!module.ptr) {
      channel_send(channel, "", 1);
      continue;
    }
    g_autoptr(GArray) ops = reduce_nested_ops(module);
    for (unsigned i = 0; i < ops->len; i++) {
      MlirOperation op = g_array_index(ops, MlirOperation, i);
      if (ir_is(op, "func.func") && ir_block(op, 0).ptr)
        send_function(channel, splitting->session, op);
    }
    mlirOperationDestroy(module);
  }
}

// A test may be one that crashes MLIR, so only text that a child has parsed is parsed here.
static bool add_chunks(Mutator *mutator, Session *session, const GArray *chunks, GError **error) {
  for (Splitting splitting = {session, chunks}; splitting.first < chunks->len;) {
    g_auto(Isolated) child = isolate_run(send_chunks, &splitting,
                                         (IsolateLimits){CHUNK_MILLISECONDS, true, .silent = true});
    if (child.end == ISOLATE_NOT_STARTED) {
      g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_ENVIRONMENT,
                  "cannot start a process to read the corpus: %s", g_strerror(child.code));
      return false;
    }
    const char *end = child.bytes->str + child.bytes->len;
    for (const char *text = child.bytes->str, *nul; (nul = memchr(text, 0, end - text));
         text = nul + 1)
      add_seed(mutator, session, text);
    unsigned reached;
    memcpy(&reached, child.note, sizeof reached);
    mutator->skipped += child.end != ISOLATE_RETURNED;
    splitting.first = MAX(reached, splitting.first) + 1;
  }
  return true;
}

bool mutator_add_text(Mutator *mutator, Session *session, const char *text) {
  g_autoptr(GBytes) source = g_bytes_new_static(text, strlen(text));
  g_autoptr(GArray) chunks = source_chunks(source, true);
  unsigned skipped = mutator->skipped;
  return add_chunks(mutator, session, chunks, NULL) && mutator->skipped == skipped;
}

static int by_name(const void *one, const void *other) {
  return strcmp(*(const char *const *)one, *(const char *const *)other);
}

static bool read_sources(const char *path, GPtrArray *sources, GError **error) {
  if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
    GBytes *source = source_read(path, error);
    if (source)
      g_ptr_array_add(sources, source);
    return source;
  }
  g_autoptr(GDir) directory = g_dir_open(path, 0, error);
  if (!directory)
    return false;
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
  for (const char *name; (name = g_dir_read_name(directory));) {
    g_autofree char *inner = g_build_filename(path, name, NULL);
    // A link to a directory could lead in a circle.
    if (g_file_test(inner, G_FILE_TEST_IS_DIR)
            ? !g_file_test(inner, G_FILE_TEST_IS_SYMLINK)
            : g_str_has_suffix(name, ".mlir") && g_file_test(inner, G_FILE_TEST_IS_REGULAR))
      g_ptr_array_add(paths, g_steal_pointer(&inner));
  }
  g_ptr_array_sort(paths, by_name);
  for (unsigned i = 0; i < paths->len; i++)
    if (!read_sources(paths->pdata[i], sources, error))
      return false;
  return true;
}

bool mutator_load(Mutator *mutator, Session *session, const char *path, GError **error) {
  g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  if (!read_sources(path, sources, error))
    return false;
  g_autoptr(GArray) chunks = g_array_new(false, false, sizeof(Chunk));
  for (unsigned i = 0; i < sources->len; i++) {
    g_autoptr(GArray) own = source_chunks(sources->pdata[i], true);
    g_array_append_vals(chunks, own->data, own->len);
  }
  return add_chunks(mutator, session, chunks, error);
}

unsigned mutator_seed_count(const Mutator *mutator) { return mutator->seeds->len; }
unsigned mutator_skipped_count(const Mutator *mutator) { return mutator->skipped; }

const GArray *mutator_seeds_with(const Mutator *mutator, const char *op) {
  return g_hash_table_lookup(mutator->seeds_by_op, op);
}

const Program *mutator_write(Mutator *mutator, Choices *choices, unsigned index) {
  const Seed *seed = mutator->seeds->pdata[index];
  Program *program = &mutator->program;
  program->hints = seed->hints;
  seed_mutate(seed, choices, mutator->edits, &program->hints);
  edits_apply(mutator->edits, seed->text, mutator->text);
  program->text = mutator->text->str;
  program->length = mutator->text->len;
  return program;
}
