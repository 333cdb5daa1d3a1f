// In JSON a field is left out if it has its default, so a later release can add fields.
#include "verify/recipe.h"

#include <inttypes.h>
#include <string.h>

#include "core/error.h"

typedef enum { FIELD_TEXT, FIELD_FLAG, FIELD_SEED } FieldType;

static const struct Field {
  const char *key, *option;
  FieldType type;
  size_t offset;
} fields[] = {
    {"patterns", "--patterns", FIELD_TEXT, offsetof(Recipe, patterns)},
    {"script", NULL, FIELD_TEXT, offsetof(Recipe, script)},
    {"script_name", NULL, FIELD_TEXT, offsetof(Recipe, script_name)},
    {"entry_point", "--entry-point", FIELD_TEXT, offsetof(Recipe, entry_point)},
    {"pipeline", "--pass-pipeline", FIELD_TEXT, offsetof(Recipe, pipeline)},
    {"tool", "--tool", FIELD_TEXT, offsetof(Recipe, tool)},
    {"control", "--control", FIELD_TEXT, offsetof(Recipe, control)},
    {"once", "--once", FIELD_FLAG, offsetof(Recipe, once)},
    {"require_isolated", "--require-isolated", FIELD_FLAG, offsetof(Recipe, require_isolated)},
    {"order_seed", "--order-seed", FIELD_SEED, offsetof(Recipe, order_seed)},
    {"veto_seed", "--veto-seed", FIELD_SEED, offsetof(Recipe, veto_seed)},
};

#define FOR_EACH_FIELD(field)                                                                      \
  for (const struct Field *(field) = fields; (field) < fields + G_N_ELEMENTS(fields); (field)++)
#define FIELD_OF(type, recipe, field) G_STRUCT_MEMBER(type, recipe, (field)->offset)

static const char *const policy_names[] = {[TRACKING_UPSTREAM] = "upstream",
                                           [TRACKING_CONSERVATIVE] = "conservative"};

const char *tracking_policy_name(TrackingPolicy policy) { return policy_names[policy]; }

bool tracking_policy_from_name(const char *name, TrackingPolicy *policy, GError **error) {
  for (size_t i = 0; i < G_N_ELEMENTS(policy_names); i++)
    if (strcmp(name, policy_names[i]) == 0) {
      *policy = (TrackingPolicy)i;
      return true;
    }
  g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE,
              "unknown tracking policy '%s'; there are 'upstream' and 'conservative'", name);
  return false;
}

Recipe recipe_copy(const Recipe *recipe) {
  Recipe copy = *recipe;
  FOR_EACH_FIELD(field)
    if (field->type == FIELD_TEXT)
      FIELD_OF(char *, &copy, field) = g_strdup(FIELD_OF(char *, recipe, field));
  return copy;
}

void recipe_clear(Recipe *recipe) {
  FOR_EACH_FIELD(field)
    if (field->type == FIELD_TEXT)
      g_free(FIELD_OF(char *, recipe, field));
  *recipe = (Recipe){0};
}

// Null if the field has its default. Seeds are text, as JSON's numbers do not hold 64 bits.
static char *field_text(const Recipe *recipe, const struct Field *field) {
  if (field->type == FIELD_TEXT)
    return g_strdup(FIELD_OF(char *, recipe, field));
  if (field->type == FIELD_FLAG)
    return FIELD_OF(bool, recipe, field) ? g_strdup("") : NULL;
  uint64_t seed = FIELD_OF(uint64_t, recipe, field);
  return seed ? g_strdup_printf("%" PRIu64, seed) : NULL;
}

json_t *recipe_to_json(const Recipe *recipe) {
  json_t *object = json_object();
  FOR_EACH_FIELD(field) {
    g_autofree char *text = field_text(recipe, field);
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    if (valid)
      json_object_set_new(object, field->key,
                          field->type == FIELD_FLAG ? json_true() : json_string(valid));
  }
  if (recipe->tracking != TRACKING_UPSTREAM)
    json_object_set_new(object, "tracking", json_string(policy_names[recipe->tracking]));
  return object;
}

static bool read_field(Recipe *recipe, const struct Field *field, const json_t *value) {
  const char *text = json_string_value(value);
  if (field->type == FIELD_FLAG) {
    FIELD_OF(bool, recipe, field) = json_is_true(value);
    return json_is_boolean(value);
  }
  if (field->type == FIELD_TEXT)
    return (FIELD_OF(char *, recipe, field) = g_strdup(text));
  return text && g_ascii_string_to_unsigned(text, 10, 0, UINT64_MAX,
                                            &FIELD_OF(uint64_t, recipe, field), NULL);
}

bool recipe_from_json(Recipe *recipe, const json_t *object, GError **error) {
  g_auto(Recipe) read = {0};
  FOR_EACH_FIELD(field) {
    const json_t *value = json_object_get(object, field->key);
    if (value && !read_field(&read, field, value)) {
      g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE, "the recipe's '%s' is malformed",
                  field->key);
      return false;
    }
  }
  const char *policy = json_string_value(json_object_get(object, "tracking"));
  if (policy && !tracking_policy_from_name(policy, &read.tracking, error))
    return false;
  *recipe = recipe_copy(&read);
  return true;
}

char **recipe_to_arguments(const Recipe *recipe) {
  GPtrArray *arguments = g_ptr_array_new();
  if (recipe->script) {
    const char *name = recipe->script_name ? recipe->script_name : "script.mlir";
    g_ptr_array_add(arguments,
                    g_strconcat("--transform", *recipe->script ? "=" : NULL, name, NULL));
  }
  FOR_EACH_FIELD(field) {
    g_autofree char *text = field->option ? field_text(recipe, field) : NULL;
    if (text)
      g_ptr_array_add(arguments, g_strdup(field->option));
    if (text && field->type != FIELD_FLAG)
      g_ptr_array_add(arguments, g_steal_pointer(&text));
  }
  if (recipe->tracking != TRACKING_UPSTREAM) {
    g_ptr_array_add(arguments, g_strdup("--tracking"));
    g_ptr_array_add(arguments, g_strdup(policy_names[recipe->tracking]));
  }
  g_ptr_array_add(arguments, NULL);
  return (char **)g_ptr_array_free(arguments, false);
}
