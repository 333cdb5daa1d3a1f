// The session keeps the text that was last parsed under each name, so that a diagnostic can quote
// its line, even one that a rewrite gives rise to much later.
#include "core/session.h"

#include <stdio.h>

#include <mlir-c/Diagnostics.h>
#include <mlir-c/RegisterEverything.h>

#include "core/bridge/ir.h"
#include "core/error.h"
#include "core/ir.h"
#include "core/isolate.h"

enum { QUOTED_WIDTH = 160, MAXIMUM_DIAGNOSTIC_BYTES = 1 << 16 };

struct Session {
  MlirContext context;
  GString *diagnostics;
  GHashTable *texts; // by file name
  bool shows_remarks;
};

// Of a very long line, only the part around the column is shown.
static void append_quote(GString *out, const char *text, int line, int column) {
  for (; text && line > 1; line--)
    text = (text = strchr(text, '\n')) ? text + 1 : NULL;
  if (!text || line < 1 || column < 1)
    return;
  size_t length = strcspn(text, "\r\n"), caret = MIN((size_t)column - 1, length);
  size_t first = caret > QUOTED_WIDTH ? caret - QUOTED_WIDTH / 2 : 0;
  g_autofree char *quote =
      g_utf8_make_valid(text + first, MIN(length, caret + QUOTED_WIDTH) - first);
  g_string_append_printf(out, "%s\n", quote);
  for (size_t i = first; i < caret; i++)
    if ((text[i] & 0xc0) != 0x80) // one column for each character, not for each byte
      g_string_append_c(out, text[i] == '\t' ? '\t' : ' ');
  g_string_append(out, "^\n");
}

static MlirLocation find_file_location(MlirLocation location) {
  if (mlirLocationIsAName(location))
    return find_file_location(mlirLocationNameGetChildLoc(location));
  if (mlirLocationIsACallSite(location))
    return find_file_location(mlirLocationCallSiteGetCallee(location));
  if (mlirLocationIsAFused(location) && mlirLocationFusedGetNumLocations(location)) {
    g_autofree MlirLocation *parts =
        g_new(MlirLocation, mlirLocationFusedGetNumLocations(location));
    mlirLocationFusedGetLocations(location, parts);
    return find_file_location(parts[0]);
  }
  return location;
}

static void append_diagnostic(Session *session, GString *out, MlirDiagnostic diagnostic) {
  static const char *const severities[] = {[MlirDiagnosticError] = "error",
                                           [MlirDiagnosticWarning] = "warning",
                                           [MlirDiagnosticNote] = "note",
                                           [MlirDiagnosticRemark] = "remark"};
  MlirLocation location = find_file_location(mlirDiagnosticGetLocation(diagnostic));
  bool in_file = mlirLocationIsAFileLineColRange(location);
  g_autofree char *where = in_file ? ir_location_text(location) : g_strdup("<unknown>:0:0");
  g_string_append_printf(out, "%s: %s: ", where, severities[mlirDiagnosticGetSeverity(diagnostic)]);
  mlirDiagnosticPrint(diagnostic, ir_append, out);
  g_string_append_c(out, '\n');
  if (in_file) {
    const char *file = mlirIdentifierStr(mlirLocationFileLineColRangeGetFilename(location)).data;
    append_quote(out, g_hash_table_lookup(session->texts, file),
                 mlirLocationFileLineColRangeGetStartLine(location),
                 mlirLocationFileLineColRangeGetStartColumn(location));
  }
  for (intptr_t i = 0; i < mlirDiagnosticGetNumNotes(diagnostic); i++)
    append_diagnostic(session, out, mlirDiagnosticGetNote(diagnostic, i));
}

static MlirLogicalResult collect_diagnostic(MlirDiagnostic diagnostic, void *data) {
  Session *session = data;
  if (mlirDiagnosticGetSeverity(diagnostic) == MlirDiagnosticError) {
    if (session->diagnostics->len < MAXIMUM_DIAGNOSTIC_BYTES)
      append_diagnostic(session, session->diagnostics, diagnostic);
  } else if (session->shows_remarks) {
    g_autoptr(GString) text = g_string_new(NULL);
    append_diagnostic(session, text, diagnostic);
    fputs(text->str, stderr);
  }
  return mlirLogicalResultSuccess();
}

Session *session_new(void) {
  Session *session = g_new0(Session, 1);
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  bridge_register_script_ops(registry);
  session->context = mlirContextCreateWithRegistry(registry, false);
  mlirDialectRegistryDestroy(registry);
  bridge_shorten_diagnostics(session->context);
  session->diagnostics = g_string_new(NULL);
  session->texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  mlirContextAttachDiagnosticHandler(session->context, collect_diagnostic, session, NULL);
  return session;
}

void session_free(Session *session) {
  mlirContextDestroy(session->context);
  g_string_free(session->diagnostics, true);
  g_hash_table_unref(session->texts);
  g_free(session);
}

MlirContext session_context(const Session *session) { return session->context; }

// MLIR's registry of passes belongs to the process, and refuses a pipeline that it already has.
void session_register_passes(void) {
  static gsize registered;
  if (g_once_init_enter(&registered)) {
    mlirRegisterAllPasses();
    g_once_init_leave(&registered, 1);
  }
}

void session_show_remarks(Session *session) { session->shows_remarks = true; }

void session_drop_diagnostics(Session *session) { g_string_truncate(session->diagnostics, 0); }

char *session_take_diagnostics(Session *session) {
  char *text = g_strchomp(g_strdup(session->diagnostics->str));
  session_drop_diagnostics(session);
  return text;
}

char *session_verify(Session *session, MlirOperation op) {
  size_t earlier = session->diagnostics->len;
  if (mlirOperationVerify(op))
    return NULL;
  char *complaint = g_strchomp(g_strdup(session->diagnostics->str + earlier));
  g_string_truncate(session->diagnostics, earlier);
  return complaint;
}

char *diagnostics_headline(const char *diagnostics) {
  const char *start = strstr(diagnostics, "error: ");
  start = start ? start + strlen("error: ") : diagnostics;
  return g_strndup(start, strcspn(start, "\n"));
}

bool session_fail(Session *session, const char *fallback, GError **error) {
  g_autofree char *diagnostics = session_take_diagnostics(session);
  if (*diagnostics)
    g_set_error_literal(error, ASSAY_ERROR, ASSAY_ERROR_DIAGNOSTIC, diagnostics);
  else
    g_set_error_literal(error, ASSAY_ERROR, ASSAY_ERROR_USAGE, fallback);
  return false;
}

static void refuse_nesting(MlirLocation location) {
  g_autofree char *message =
      g_strdup_printf("this is nested deeper than the limit of %d levels", SOURCE_MAXIMUM_NESTING);
  mlirEmitError(location, message);
}

static bool regions_nest_within(MlirOperation op, int levels) {
  IR_FOR_EACH_BLOCK(block, op)
    IR_FOR_EACH_OP(inner, block)
      if (levels == 0 || !regions_nest_within(inner, levels - 1))
        return false;
  return true;
}

static MlirOperation parse_bytecode(Session *session, Chunk chunk, const char *name) {
  g_hash_table_remove(session->texts, name);
  // Resources in bytecode are aligned from the start of the buffer.
  void *aligned = g_aligned_alloc(chunk.length, 1, 4096);
  memcpy(aligned, chunk.bytes, chunk.length);
  MlirOperation module =
      bridge_parse(session->context, mlirStringRefCreate(aligned, chunk.length), name, true);
  g_aligned_free(aligned);
  if (!module.ptr || regions_nest_within(module, SOURCE_MAXIMUM_NESTING + 1))
    return module;
  refuse_nesting(mlirLocationFileLineColGet(session->context, ir_string(name), 0, 0));
  mlirOperationDestroy(module);
  return (MlirOperation){NULL};
}

static MlirOperation parse_text(Session *session, Chunk chunk, const char *name) {
  size_t mark = chunk.length >= 3 && memcmp(chunk.bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
  size_t padding = chunk.line - 1, length = padding + chunk.length - mark;
  char *text = g_malloc(length + 1);
  memset(text, '\n', padding);
  memcpy(text + padding, chunk.bytes + mark, chunk.length - mark);
  text[length] = '\0';
  g_hash_table_insert(session->texts, g_strdup(name), text);

  gssize excess = source_find_excess_nesting(text, length);
  if (excess < 0)
    return bridge_parse(session->context, mlirStringRefCreate(text, length), name, true);
  unsigned line = 1, column = 1;
  for (gssize i = 0; i < excess; i++) {
    line += text[i] == '\n';
    column = text[i] == '\n' ? 1 : column + 1;
  }
  refuse_nesting(mlirLocationFileLineColGet(session->context, ir_string(name), line, column));
  return (MlirOperation){NULL};
}

MlirOperation session_parse_chunk(Session *session, Chunk chunk, const char *name, GError **error) {
  session_drop_diagnostics(session);
  MlirOperation module = source_is_bytecode(chunk.bytes, chunk.length)
                             ? parse_bytecode(session, chunk, name)
                             : parse_text(session, chunk, name);
  if (!module.ptr)
    session_fail(session, "MLIR cannot parse the input, and does not say why", error);
  return module;
}

MlirOperation session_parse(Session *session, const char *bytes, size_t length, const char *name,
                            GError **error) {
  return session_parse_chunk(session, (Chunk){bytes ? bytes : "", length, 1}, name, error);
}

MlirOperation session_parse_trusted(Session *session, const char *text) {
  return bridge_parse(session->context, ir_string(text), "<trusted>", false);
}

typedef struct {
  Session *session;
  GBytes *source;
  const char *name;
} Parsing;

static MlirOperation parse_source(const Parsing *parsing, GError **error) {
  return session_parse(parsing->session, g_bytes_get_data(parsing->source, NULL),
                       g_bytes_get_size(parsing->source), parsing->name, error);
}

static void try_parsing(Channel *channel, void *parsing) {
  (void)channel;
  parse_source(parsing, NULL);
}

// Some input crashes MLIR's parser or verifier, so a child goes first.
MlirOperation session_parse_file(Session *session, const char *path, GError **error) {
  g_autoptr(GBytes) source = source_read(path, error);
  if (!source)
    return (MlirOperation){NULL};
  Parsing parsing = {session, source, source_name(path)};
  g_auto(Isolated) child = isolate_run(
      try_parsing, &parsing,
      (IsolateLimits){SESSION_PARSER_MILLISECONDS, .counts_cpu_time = true, .silent = true});
  if (child.end == ISOLATE_RETURNED)
    return parse_source(&parsing, error);
  g_autofree char *how = isolated_describe(&child);
  g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_DIAGNOSTIC,
              "%s:1:1: error: MLIR's parser failed (%s)", parsing.name, how);
  return (MlirOperation){NULL};
}
