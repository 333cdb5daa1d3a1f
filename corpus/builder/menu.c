// Ops are drawn in two steps, a family and then a member, so that sixty convolutions together weigh
// no more than two slices do.
#include "corpus/builder/menu.h"

#include <string.h>

#include "corpus/builder/ratios.h"
#include "corpus/ops/families.h"

enum { FAMILY_COUNT = G_N_ELEMENTS(FAMILIES) };

// The ops that accept one kind and class of type in one direction, in the order of their families.
typedef struct {
  GPtrArray *ops;
  unsigned starts[FAMILY_COUNT + 1];
} Page;

struct Menu {
  GPtrArray *ops, *enclosing;
  GHashTable *named;
  Page pages[2][KINDS][CLASSES];
};

static void free_op(void *op) {
  g_free(((Op *)op)->name);
  g_free(op);
}

static void file_under(Menu *menu, const char *name, Op *op) {
  GPtrArray *ops = g_hash_table_lookup(menu->named, name);
  if (!ops)
    g_hash_table_insert(menu->named, g_strdup(name), ops = g_ptr_array_new());
  g_ptr_array_add(ops, op);
}

static void add_recipe(Menu *menu, const Recipe *recipe, unsigned family) {
  g_auto(GStrv) names = g_strsplit(recipe->names, " ", -1);
  for (char **name = names; *name; name++) {
    g_autofree char *dialect = g_strndup(*name, strcspn(*name, "."));
    Op *op = g_new(Op, 1);
    *op = (Op){g_strdup(*name), recipe, family, g_quark_from_string(dialect)};
    g_ptr_array_add(menu->ops, op);
    file_under(menu, op->name, op);
    file_under(menu, dialect, op);
    if (recipe->encloses)
      g_ptr_array_add(menu->enclosing, op);
  }
}

static void fill_page(Page *page, const GPtrArray *ops, bool forward, TypeSet needed) {
  page->ops = g_ptr_array_new();
  for (unsigned i = 0; i < ops->len; i++) {
    Op *op = ops->pdata[i];
    if (((forward ? op->recipe->takes : op->recipe->gives) & needed) == needed)
      g_ptr_array_add(page->ops, op);
    page->starts[op->family + 1] = page->ops->len;
  }
}

Menu *menu_new(void) {
  Menu *menu = g_new0(Menu, 1);
  menu->ops = g_ptr_array_new_with_free_func(free_op);
  menu->enclosing = g_ptr_array_new();
  menu->named =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
  for (unsigned family = 0; family < FAMILY_COUNT; family++)
    for (const Recipe *recipe = FAMILIES[family].recipes; recipe->names; recipe++)
      add_recipe(menu, recipe, family);
  for (int forward = 0; forward < 2; forward++)
    for (int kind = 0; kind < KINDS; kind++)
      for (int class = 0; class < CLASSES; class++)
        fill_page(&menu->pages[forward][kind][class], menu->ops, forward,
                  SCALAR << kind | OF_INTEGER << class);
  return menu;
}

void menu_free(Menu *menu) {
  for (int forward = 0; forward < 2; forward++)
    for (int kind = 0; kind < KINDS; kind++)
      for (int class = 0; class < CLASSES; class++)
        g_ptr_array_unref(menu->pages[forward][kind][class].ops);
  g_hash_table_unref(menu->named);
  g_ptr_array_unref(menu->enclosing);
  g_ptr_array_unref(menu->ops);
  g_free(menu);
}

const GPtrArray *menu_named(const Menu *menu, const char *name) {
  return name ? g_hash_table_lookup(menu->named, name) : menu->ops;
}

const Op *menu_op(const Menu *menu, const char *name) { return menu_named(menu, name)->pdata[0]; }

const GPtrArray *menu_enclosing(const Menu *menu) { return menu->enclosing; }

bool op_accepts(const Op *op, const Type *type, bool forward) {
  const Recipe *recipe = op->recipe;
  if (type->element == F8E8M0 && !g_str_has_suffix(op->name, "extf") &&
      !g_str_has_suffix(op->name, "truncf"))
    return false;
  if (type->unranked || type_count(type) > GROWTH_ELEMENT_LIMIT ||
      !type_in(type, forward ? recipe->takes : recipe->gives))
    return false;
  return type->kind == KIND_SCALAR ||
         (type->rank >= recipe->minimum_rank &&
          (!recipe->maximum_rank || type->rank <= recipe->maximum_rank));
}

// Weighs the families that have a member on the page and are as close to the neighbour as asked.
static bool weigh_families(const Page *page, Kinship kinship, const Op *neighbour,
                           uint8_t *weights) {
  bool any = false;
  for (unsigned family = 0; family < FAMILY_COUNT; family++) {
    bool eligible = page->starts[family] < page->starts[family + 1];
    if (eligible && kinship == NEXT_SAME_DIALECT)
      eligible =
          ((const Op *)page->ops->pdata[page->starts[family]])->dialect == neighbour->dialect;
    else if (eligible && kinship != NEXT_ANY)
      eligible = family == neighbour->family;
    weights[family] = eligible ? FAMILIES[family].weight : 0;
    any |= weights[family] > 0;
  }
  return any;
}

const Op *menu_draw(const Menu *menu, Choices *choices, const Type *type, bool forward,
                    const Op *neighbour) {
  const Page *page = &menu->pages[forward][type->kind][element_class(type->element)];
  if (choices->source == CHOICES_WALK)
    return page->ops->len ? page->ops->pdata[choices_variant(choices, page->ops->len)] : NULL;
  Kinship kinship = choices_weighted(choices, KINSHIP_WEIGHTS, KINSHIPS);
  if (neighbour && kinship == NEXT_SAME_OP && op_accepts(neighbour, type, forward))
    return neighbour;
  uint8_t weights[FAMILY_COUNT];
  if (!(neighbour && weigh_families(page, kinship, neighbour, weights)) &&
      !weigh_families(page, NEXT_ANY, neighbour, weights))
    return NULL;
  const unsigned *start = &page->starts[choices_weighted(choices, weights, FAMILY_COUNT)];
  return page->ops->pdata[start[0] + choices_pick(choices, start[1] - start[0])];
}
