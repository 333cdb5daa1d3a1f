#include "results/describe.h"

#include <string.h>

#include "results/diff.h"
#include "results/json.h"
#include "results/known.h"
#include "verify/outcome.h"

static const char BOLD[] = "1", RED[] = "31", GREEN[] = "32";

// A grid shows the rows that differ, and of the others only the first few.
enum { GRID_PLAIN_ROWS = 8, GRID_MAXIMUM_ROWS = 24 };

static void paint(GString *text, const char *words, const char *style, bool colour) {
  if (colour && style)
    g_string_append_printf(text, "\033[%sm%s\033[0m", style, words);
  else
    g_string_append(text, words);
}

char *describe_title(const json_t *finding) {
  const char *root = field_text(finding, "root_op");
  bool has_root = root && *root;
  return g_strdup_printf("%s in %s%s%s", field_text(finding, "kind"),
                         field_text(finding, "pattern"), has_root ? " on " : "",
                         has_root ? root : "");
}

static void describe_step(GString *text, const json_t *variant, bool colour) {
  const char *before = field_text(variant, "before"), *after = field_text(variant, "after");
  if (!before)
    before = field_text(variant, "program");
  g_autofree char *script = diff_script(before, after ? after : before);
  g_auto(GStrv) old_lines = diff_lines(before);
  g_auto(GStrv) new_lines = diff_lines(after ? after : before);
  char **old = old_lines, **new = new_lines;
  for (const char *mark = script; *mark; mark++) {
    g_autofree char *line = g_strdup_printf("%c %s", *mark, *mark == '+' ? *new : *old);
    paint(text, line, *mark == '-' ? RED : *mark == '+' ? GREEN : NULL, colour);
    g_string_append_c(text, '\n');
    old += *mark != '+';
    new += *mark != '-';
  }
}

static const char *element(const json_t *value, size_t position) {
  const char *text = json_string_value(json_array_get(json_object_get(value, "values"), position));
  return text ? text : "";
}

static json_t *value_differences(const json_t *before, const json_t *after) {
  json_t *positions = json_array();
  size_t count = json_array_size(json_object_get(before, "values"));
  if (count != json_array_size(json_object_get(after, "values")))
    return positions;
  for (size_t position = 0; position < count; position++)
    if (strcmp(element(before, position), "poison") != 0 &&
        strcmp(element(before, position), element(after, position)) != 0)
      json_array_append_new(positions, json_integer((json_int_t)position));
  return positions;
}

json_t *describe_differences(const json_t *witness) {
  json_t *all = json_array();
  const json_t *before = json_object_get(witness, "before");
  for (size_t index = 0; index < json_array_size(before); index++)
    json_array_append_new(
        all, value_differences(json_array_get(before, index),
                               json_array_get(json_object_get(witness, "after"), index)));
  return all;
}

typedef struct {
  const json_t *sides[2], *shape;
  size_t count, columns, width;
  bool *differs; // by position
  bool colour;
} Grid;

static char *row_label(const Grid *grid, size_t row) {
  GString *label = g_string_new(":]");
  for (size_t axis = json_array_size(grid->shape); axis > 1; axis--) {
    size_t size = MAX(1, json_integer_value(json_array_get(grid->shape, axis - 2)));
    g_autofree char *index = g_strdup_printf("%zu,", row % size);
    g_string_prepend(label, index);
    row /= size;
  }
  return g_string_free(g_string_prepend_c(label, '['), false);
}

static void append_row(GString *text, const Grid *grid, size_t start) {
  g_autofree char *label = row_label(grid, start / grid->columns);
  g_string_append_printf(text, "    %-*s", (int)(3 * json_array_size(grid->shape)), label);
  for (int side = 0; side < 2; side++) {
    g_string_append(text, side ? "  -> " : "");
    for (size_t position = start; position < start + grid->columns; position++) {
      bool differs = grid->differs[position];
      g_autofree char *cell = g_strdup_printf(
          " %*s%c", (int)grid->width, element(grid->sides[side], position), differs ? '*' : ' ');
      paint(text, cell, !differs ? NULL : side ? GREEN : RED, grid->colour);
    }
  }
  g_string_truncate(text, text->len - (text->str[text->len - 1] == ' '));
  g_string_append_c(text, '\n');
}

static void append_rows(GString *text, const Grid *grid) {
  size_t shown = 0;
  for (size_t start = 0; start + grid->columns <= grid->count; start += grid->columns)
    if (shown < GRID_PLAIN_ROWS ||
        (shown < GRID_MAXIMUM_ROWS && memchr(grid->differs + start, true, grid->columns))) {
      append_row(text, grid, start);
      shown++;
    }
  if (shown < grid->count / grid->columns)
    g_string_append_printf(text, "    and %zu more rows\n", grid->count / grid->columns - shown);
}

static void describe_grid(GString *text, const json_t *before, const json_t *after,
                          const json_t *positions, bool colour) {
  Grid grid = {.sides = {before, after}, .shape = field_value(before, "shape"), .colour = colour};
  grid.count = json_array_size(json_object_get(before, "values"));
  grid.columns = json_integer_value(json_array_get(grid.shape, json_array_size(grid.shape) - 1));
  if (grid.count < 2 || !grid.columns || !json_array_size(positions) ||
      !json_equal(grid.shape, field_value(after, "shape")))
    return;
  g_autofree bool *differs = grid.differs = g_new0(bool, grid.count);
  for (size_t index = 0; index < json_array_size(positions); index++)
    differs[json_integer_value(json_array_get(positions, index))] = true;
  for (size_t position = 0; position < 2 * grid.count; position++)
    grid.width = MAX(grid.width, strlen(element(grid.sides[position % 2], position / 2)));
  g_string_append_printf(text, "\n  %s, before -> after (%zu of %zu differ, marked *):\n",
                         field_text(before, "name"), json_array_size(positions), grid.count);
  append_rows(text, &grid);
}

void describe_witness(GString *text, const json_t *witness, bool colour) {
  witness_append_text(text, witness, "  ");
  json_auto_t *differences = describe_differences(witness);
  for (size_t index = 0; index < json_array_size(differences); index++)
    describe_grid(text, json_array_get(json_object_get(witness, "before"), index),
                  json_array_get(json_object_get(witness, "after"), index),
                  json_array_get(differences, index), colour);
}

void describe_variant(GString *text, const json_t *variant, bool colour) {
  g_string_append_printf(text, "%s\n\n", field_text(variant, "message"));
  describe_step(text, variant, colour);
  if (field_value(variant, "witness")) {
    g_string_append_c(text, '\n');
    describe_witness(text, field_value(variant, "witness"), colour);
  }
  g_autofree char *readings = names_join(field_value(variant, "depends_on"));
  if (*readings)
    g_string_append_printf(text, "\nIt is a fault only under these readings: %s\n", readings);
  const char *runner = field_text(variant, "runner"), *why = field_text(variant, "runner_message");
  if (runner)
    g_string_append_printf(text, "\nmlir-runner: %s%s%s\n", runner, why ? ": " : "",
                           why ? why : "");
}

static void describe_sighting(GString *text, const json_t *finding, const char *which) {
  const char *fields[] = {"seen", "campaign", "mlir_version"};
  for (size_t index = 0; index < G_N_ELEMENTS(fields); index++) {
    g_autofree char *key = g_strdup_printf("%s_%s", which, fields[index]);
    fields[index] = field_text(finding, key);
  }
  g_string_append_printf(text, "%-5s seen %.19sZ, campaign %s, MLIR %s\n", which, fields[0],
                         fields[1], fields[2]);
}

static void describe_event(GString *text, const json_t *event) {
  g_string_append_printf(text, "  %.19sZ %s:", field_text(event, "time"),
                         field_text(event, "author"));
  const char *parts[][2] = {{"status", ""}, {"duplicate_of", "of "}, {"link", ""}, {"note", "- "}};
  for (size_t index = 0; index < G_N_ELEMENTS(parts); index++)
    if (field_text(event, parts[index][0]))
      g_string_append_printf(text, " %s%s", parts[index][1], field_text(event, parts[index][0]));
  g_string_append_c(text, '\n');
}

void describe_known(GString *text, const json_t *finding) {
  const json_t *faults = field_value(finding, "known_faults");
  for (size_t index = 0; index < json_array_size(faults); index++) {
    const json_t *fault = json_array_get(faults, index);
    g_string_append_printf(text, "%s known fault of MLIR %s: %s\n",
                           known_is_same(finding) ? "A" : "Similar to a",
                           field_text(fault, "mlir_version"), field_text(fault, "name"));
    const char *lines[] = {field_text(fault, "cause"), field_text(fault, "upstream")};
    for (size_t line = 0; line < G_N_ELEMENTS(lines); line++)
      if (lines[line])
        g_string_append_printf(text, "  %s\n", lines[line]);
  }
}

void describe_finding(GString *text, const json_t *finding, bool colour) {
  g_autofree char *title = describe_title(finding);
  g_string_append_printf(text, "%s  ", field_text(finding, "id"));
  paint(text, title, BOLD, colour);
  json_int_t hits = field_integer(finding, "hits");
  g_string_append_printf(text, "\n%s%s, %lld hit%s\n", field_text(finding, "status"),
                         json_is_true(field_value(finding, "reopened")) ? " (reopened)" : "", hits,
                         hits == 1 ? "" : "s");
  describe_sighting(text, finding, "first");
  describe_sighting(text, finding, "last");
  describe_known(text, finding);
  g_string_append_c(text, '\n');
  describe_variant(text, finding, colour);

  const json_t *variants = field_value(finding, "variants");
  if (json_array_size(variants) > 1) {
    g_string_append(text, "\nVariants, for --variant:\n");
    for (size_t index = 0; index < json_array_size(variants); index++) {
      const char *form = field_text(json_array_get(variants, index), "form");
      const json_t *fault = json_array_get(field_value(finding, "known_variants"), index);
      g_string_append_printf(text, "  %zu  %s", index + 1, *form ? form : "not reduced");
      if (fault)
        g_string_append_printf(text, "  (%s)",
                               json_is_null(fault) ? "not known" : json_string_value(fault));
      g_string_append_c(text, '\n');
    }
  }
  const json_t *events = field_value(finding, "events");
  for (size_t index = 0; index < json_array_size(events); index++) {
    g_string_append(text, index ? "" : "\nHistory:\n");
    describe_event(text, json_array_get(events, index));
  }
}
