#include "semantics/op_table.h"

#include "semantics/ops/rule.h"

struct OpTable {
  GHashTable *rows;
  GPtrArray *names;
};

static int compare_names(const void *left, const void *right) {
  return strcmp(*(const char *const *)left, *(const char *const *)right);
}

OpTable *op_table_new(void) {
  static const OpRow *const families[] = {
#define X(family) family##_ops,
      OP_FAMILIES(X)
#undef X
  };
  OpTable *table = g_new(OpTable, 1);
  table->rows = g_hash_table_new(g_str_hash, g_str_equal);
  table->names = g_ptr_array_new();
  for (size_t family = 0; family < G_N_ELEMENTS(families); family++) {
    for (const OpRow *row = families[family]; row->name; row++) {
      g_hash_table_insert(table->rows, (void *)row->name, (void *)row);
      g_ptr_array_add(table->names, (void *)row->name);
    }
  }
  g_ptr_array_sort(table->names, compare_names);
  return table;
}

void op_table_free(OpTable *table) {
  g_hash_table_unref(table->rows);
  g_ptr_array_unref(table->names);
  g_free(table);
}

const OpRow *op_table_find(const OpTable *table, const char *name) {
  return g_hash_table_lookup(table->rows, name);
}

unsigned op_table_count(const OpTable *table) { return table->names->len; }

const char *op_table_name(const OpTable *table, unsigned index) {
  return table->names->pdata[index];
}
