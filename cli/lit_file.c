// Nothing in a RUN line goes to a shell. Where `mlir-opt` is asked only for passes that we have,
// they run in our process, which shows their steps. Otherwise the program is run as a tool, and
// only if its name ends in `-opt`.
#include "cli/lit_file.h"

#include <string.h>

#include "core/bridge/rewriting.h"

// A command of the line, as it is taken apart.
typedef struct {
  LitRun *run;
  GPtrArray *passes; // in pipeline syntax
  GString *flags;    // quoted, for a tool
  bool needs_tool;
} Invocation;

static bool matches(const char *pattern, const char *text) {
  return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

static void add_pipeline(Invocation *invocation, const char *pipeline) {
  g_autofree char *text = g_strstrip(g_strdup(pipeline));

  g_ptr_array_add(invocation->passes, g_strdup(text));
  g_autoptr(GRegex) pass = g_regex_new("\\{[^}]*\\}|[\\w.-]++(?!\\s*\\()", G_REGEX_RAW, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  for (g_regex_match(pass, text, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL)) {
    g_autofree char *name = g_match_info_fetch(match, 0);
    invocation->needs_tool |= *name != '{' && !bridge_pass_is_registered(name);
  }
}

// Returns how many words it took.
static int read_flag(Invocation *invocation, char **words) {
  const char *flag = words[0] + strspn(words[0], "-"), *equals = strchr(flag, '=');
  g_autofree char *name = g_strndup(flag, strcspn(flag, "="));
  bool takes_next = !equals && words[1] && matches("^(o|pass-pipeline)$", name);
  const char *value = equals ? equals + 1 : takes_next ? words[1] : NULL;
  invocation->run->splits |= strcmp(name, "split-input-file") == 0;
  invocation->run->allows_unregistered |= strcmp(name, "allow-unregistered-dialect") == 0;
  if (matches("^(|o|split-input-file|allow-unregistered-dialect|emit-bytecode|verify-.*|mlir-.*|"
              "debug.*)$",
              name))
    return 1 + takes_next;
  if (strcmp(name, "pass-pipeline") == 0 && value)
    add_pipeline(invocation, value);
  else if (bridge_pass_is_registered(name))
    g_ptr_array_add(invocation->passes,
                    value ? g_strdup_printf("%s{%s}", name, value) : g_strdup(name));
  else
    invocation->needs_tool = true;
  g_autofree char *word = takes_next ? g_strconcat(words[0], "=", value, NULL) : g_strdup(words[0]);
  g_autofree char *quoted = matches("^[\\w=.,/-]*$", word) ? g_strdup(word) : g_shell_quote(word);
  g_string_append_printf(invocation->flags, "%s%s", invocation->flags->len ? " " : "", quoted);
  return 1 + takes_next;
}

// The commands at the start of the pipe that are the same program, up to the first other one.
static void read_commands(Invocation *invocation, char **words) {
  const char *program = words[0];
  for (words++; *words;) {
    if (strcmp(*words, "|") == 0 && words[1] && strcmp(words[1], program) == 0)
      words += 2;
    else if (matches("^(\\||&&|;|>)", *words))
      return;
    else
      words += **words == '-' ? read_flag(invocation, words) : 1;
  }
}

static char *find_tool(const char *program) {
  g_autofree char *versioned = g_strdup_printf("%s-%d", program, ASSAY_MLIR_MAJOR);
  g_autofree char *found = g_find_program_in_path(versioned);
  return found ? g_steal_pointer(&found) : g_find_program_in_path(program);
}

static void choose_recipe(Invocation *invocation, const char *program) {
  LitRun *run = invocation->run;
  g_ptr_array_add(invocation->passes, NULL);
  g_autofree char *pipeline = g_strjoinv(",", (char **)invocation->passes->pdata);
  if (invocation->needs_tool || strcmp(program, "mlir-opt") != 0) {
    g_autofree char *path = find_tool(program);
    g_autofree char *quoted = path ? g_shell_quote(path) : NULL;
    if (path)
      run->recipe.tool =
          g_strconcat(quoted, run->allows_unregistered ? " --allow-unregistered-dialect " : " ",
                      invocation->flags->str, NULL);
    else
      run->obstacle = g_strdup_printf("it needs the program %s, which is not on the PATH", program);
  } else if (strcmp(pipeline, "transform-interpreter") == 0) {
    run->recipe.script = g_strdup("");
  } else {
    run->recipe.pipeline = g_steal_pointer(&pipeline);
  }
}

// Returns whether the line asks for a rewrite of its own file.
static bool read_line(LitRun *run, const char *line, const char *directory) {
  if (g_str_has_prefix(line, "%{")) {
    run->obstacle = g_strdup("it is built from substitutions");
    run->flags = g_strdup("");
    return true;
  }
  g_auto(GStrv) words = NULL;
  if (!g_shell_parse_argv(line, NULL, &words, NULL) ||
      !matches("^[\\w-]+-opt(-\\d+)?$", words[0]) || !strstr(line, "%s"))
    return false;
  for (char **word = words; *word; word++) {
    GString *text = g_string_new(*word);
    g_string_replace(text, "%p", "%S", 0);
    g_string_replace(text, "%S", directory, 0);
    g_free(*word);
    *word = g_string_free(text, false);
  }
  g_autoptr(GPtrArray) passes = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GString) flags = g_string_new(NULL);
  Invocation invocation = {run, passes, flags};
  read_commands(&invocation, words);
  if (flags->len == 0)
    return false;
  choose_recipe(&invocation, words[0]);
  run->flags = g_strdup(flags->str);
  return true;
}

static void clear_run(void *data) {
  LitRun *run = data;
  recipe_clear(&run->recipe);
  g_free(run->obstacle);
  g_free(run->flags);
}

static void add_run(GArray *runs, const char *line, unsigned number, const char *directory) {
  LitRun run = {.line = number};
  bool is_new = read_line(&run, line, directory);
  for (unsigned i = 0; is_new && i < runs->len; i++)
    is_new = strcmp(g_array_index(runs, LitRun, i).flags, run.flags) != 0;
  if (is_new)
    g_array_append_val(runs, run);
  else
    clear_run(&run);
}

GArray *lit_file_read_runs(const char *path, const char *text) {
  session_register_passes();
  GArray *runs = g_array_new(false, false, sizeof(LitRun));
  g_array_set_clear_func(runs, clear_run);
  g_autofree char *directory = g_path_get_dirname(path);
  g_autoptr(GString) command = g_string_new(NULL);
  g_auto(GStrv) lines = g_strsplit_set(text, "\n", -1);
  for (unsigned i = 0, first = 0; lines[i]; i++) {
    char *rest = strstr(lines[i], "RUN:");
    if (!rest)
      continue;
    first = command->len ? first : i + 1;
    g_string_append(command, g_strstrip(rest + strlen("RUN:")));
    if (g_str_has_suffix(command->str, "\\")) {
      command->str[command->len - 1] = ' ';
      continue;
    }
    add_run(runs, command->str, first, directory);
    g_string_truncate(command, 0);
  }
  return runs;
}
