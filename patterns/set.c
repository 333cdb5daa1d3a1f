#include "patterns/set.h"

#include <string.h>

#include "core/error.h"

// Option values that change what a set is good for.
static const struct {
  const char *value;
  unsigned flags;
} marked_values[] = {
    {"llvmintr", FLAG_ON_REQUEST},
    {"force-in-bounds", FLAG_APPROXIMATE},
};

// With this value a set has patterns that never apply, so it is accepted but not listed.
static const char inert_value[] = "none";

static char **option_values(const SetOption *option) {
  return g_strsplit(option->values ? option->values : "0", "|", -1);
}

static bool is_numeric(const SetOption *option) { return g_ascii_isdigit(option->values[0]); }

static gint64 least_value(char **values) {
  gint64 least = OPTION_LARGEST;
  for (; *values; values++)
    least = MIN(least, g_ascii_strtoll(*values, NULL, 10));
  return least;
}

// The value in its one spelling, or null with an error.
static char *accept_value(const Set *set, const SetOption *option, const char *value,
                          GError **error) {
  g_auto(GStrv) values = option_values(option);
  gint64 number;
  if (!is_numeric(option) && g_strv_contains((const char *const *)values, value))
    return g_strdup(value);
  if (is_numeric(option) &&
      g_ascii_string_to_signed(value, 10, least_value(values), OPTION_LARGEST, &number, NULL))
    return g_strdup_printf("%" G_GINT64_FORMAT, number);
  g_autofree char *expected = is_numeric(option)
                                  ? g_strdup_printf("a number from %" G_GINT64_FORMAT " to %d",
                                                    least_value(values), OPTION_LARGEST)
                                  : g_strdup_printf("one of %s", option->values);
  g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE, "option '%s' of '%s' takes %s, not '%s'",
              option->key, set->blueprint->name, expected, value);
  return NULL;
}

// A key alone stands for `key=true`.
static bool assign(Set *set, const char *assignment, GError **error) {
  g_auto(GStrv) sides = g_strsplit(assignment, "=", 2);
  g_autoptr(GString) keys = g_string_new(NULL);
  for (size_t i = 0; i < POPULATE_OPTION_COUNT; i++) {
    const SetOption *option = &set->blueprint->options[i];
    if (!option->key)
      continue;
    if (strcmp(option->key, sides[0]) == 0) {
      g_free(set->values[i]);
      set->values[i] = accept_value(set, option, sides[1] ? sides[1] : "true", error);
      return set->values[i];
    }
    g_string_append_printf(keys, "%s%s", keys->len ? ", " : "", option->key);
  }
  g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE, "'%s' has no option '%s'; it has %s",
              set->blueprint->name, sides[0], keys->len ? keys->str : "none");
  return false;
}

// Fills in the defaults, and returns the options that differ from them.
static char *complete_values(Set *set) {
  GString *changed = g_string_new(NULL);
  for (size_t i = 0; i < POPULATE_OPTION_COUNT; i++) {
    const SetOption *option = &set->blueprint->options[i];
    g_auto(GStrv) values = option_values(option);
    if (!set->values[i])
      set->values[i] = g_strdup(values[0]);
    else if (strcmp(set->values[i], values[0]) != 0)
      g_string_append_printf(changed, "%s%s=%s", changed->len ? " " : "", option->key,
                             set->values[i]);
  }
  return g_string_free(changed, false);
}

static char *with_options(const char *name, const char *options) {
  return options && *options ? g_strdup_printf("%s{%s}", name, options) : g_strdup(name);
}

static char *pass_pipeline(const Blueprint *blueprint, const char *options) {
  g_autofree char *pass = with_options(blueprint->name, *options ? options : blueprint->parts);
  return g_strdup_printf(blueprint->flags & FLAG_ON_FUNCTIONS ? "func.func(%s)" : "%s", pass);
}

static char *descriptor_text(const Set *set) {
  Source source = set->blueprint->source;
  if (source == SOURCE_DIALECT || source == SOURCE_EVERY_DIALECT)
    return g_strdup(DESCRIPTOR_PREFIX "canonicalization");
  if (source != SOURCE_DESCRIPTOR)
    return NULL;
  GString *text = g_string_new(DESCRIPTOR_PREFIX);
  g_string_append(text, set->blueprint->name);
  for (size_t i = 0; i < POPULATE_OPTION_COUNT; i++) {
    const char *syntax = set->blueprint->options[i].syntax;
    const char *value = set->values[i];
    if (!syntax || strcmp(value, "false") == 0 || strcmp(value, "unset") == 0)
      continue;
    g_string_append_printf(text, " %s", syntax);
    g_string_replace(text, "$", value, 1);
  }
  return g_string_free(text, false);
}

static void describe(Set *set, const char *options) {
  const Blueprint *blueprint = set->blueprint;
  unsigned flags = blueprint->flags;
  for (size_t i = 0; i < POPULATE_OPTION_COUNT; i++)
    for (size_t j = 0; j < G_N_ELEMENTS(marked_values); j++)
      if (strcmp(set->values[i], marked_values[j].value) == 0)
        flags |= marked_values[j].flags;
  Source source = blueprint->source;
  set->info = (SetInfo){
      .name = with_options(blueprint->name, options),
      .summary = blueprint->summary,
      .kind = source == SOURCE_CSE    ? SET_CSE
              : source == SOURCE_LICM ? SET_LICM
              : source == SOURCE_PASS ? SET_PASS
                                      : SET_PATTERNS,
      .pipeline = source == SOURCE_PASS ? pass_pipeline(blueprint, options) : NULL,
      .descriptor = descriptor_text(set),
      .precondition = blueprint->precondition,
      .dialect =
          source == SOURCE_DIALECT ? blueprint->name + strlen(CANONICALIZATION_PREFIX) : NULL,
      .takes_control = flags & FLAG_CONTROLLED,
      .is_approximate = flags & FLAG_APPROXIMATE,
      .is_default = !(flags & (FLAG_APPROXIMATE | FLAG_ON_REQUEST)),
  };
}

Set *set_new(const Blueprint *blueprint, const char *options, GError **error) {
  Set *set = g_new0(Set, 1);
  set->blueprint = blueprint;
  bool is_pass = blueprint->source == SOURCE_PASS;
  g_auto(GStrv) assignments = g_strsplit_set(is_pass ? "" : options, " ,", -1);
  for (char **assignment = assignments; *assignment; assignment++)
    if (**assignment && !assign(set, *assignment, error)) {
      set_free(set);
      return NULL;
    }
  g_autofree char *changed = complete_values(set);
  describe(set, is_pass ? options : changed);
  return set;
}

void set_free(Set *set) {
  g_free((char *)set->info.name);
  g_free((char *)set->info.pipeline);
  g_free((char *)set->info.descriptor);
  for (size_t i = 0; i < POPULATE_OPTION_COUNT; i++)
    g_free(set->values[i]);
  g_free(set);
}

char **blueprint_variants(const Blueprint *blueprint) {
  g_autoptr(GStrvBuilder) variants = g_strv_builder_new();
  g_strv_builder_add(variants, "");
  for (size_t i = 0; i < POPULATE_OPTION_COUNT; i++) {
    const SetOption *option = &blueprint->options[i];
    g_auto(GStrv) values = option_values(option);
    for (char **value = values + 1; *value; value++) {
      g_autofree char *variant = g_strdup_printf("%s=%s", option->key, *value);
      if (strcmp(*value, inert_value) != 0)
        g_strv_builder_add(variants, variant);
    }
  }
  return g_strv_builder_end(variants);
}

int64_t set_option_number(const Set *set, size_t index) {
  const char *value = set->values[index];
  if (g_ascii_isdigit(value[0]))
    return g_ascii_strtoll(value, NULL, 10);
  if (strcmp(value, "true") == 0 || strcmp(value, "false") == 0)
    return value[0] == 't';
  g_auto(GStrv) values = option_values(&set->blueprint->options[index]);
  int64_t place = 0;
  while (strcmp(values[place], value) != 0)
    place++;
  return place;
}
