#include "core/source.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/error.h"

enum { MAXIMUM_BYTES = SOURCE_MAXIMUM_MEGABYTES << 20 };

const char *source_name(const char *path) { return strcmp(path, "-") == 0 ? "<stdin>" : path; }

// Returns an errno. A pipe has no size to ask for, so the limit is also kept while reading.
static int read_within_limit(int file, GString *bytes) {
  struct stat status;
  if (fstat(file, &status) == 0 && status.st_size > MAXIMUM_BYTES)
    return EFBIG;
  char buffer[16384];
  for (ssize_t length; (length = TEMP_FAILURE_RETRY(read(file, buffer, sizeof buffer)));) {
    if (length < 0)
      return errno;
    if (g_string_append_len(bytes, buffer, length)->len > MAXIMUM_BYTES)
      return EFBIG;
  }
  return 0;
}

GBytes *source_read(const char *path, GError **error) {
  g_autoptr(GString) bytes = g_string_new(NULL);
  int file = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
  int problem = file < 0 ? errno : read_within_limit(file, bytes);
  if (file >= 0)
    close(file);
  if (!problem)
    return g_string_free_to_bytes(g_steal_pointer(&bytes));
  if (problem == EFBIG)
    g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE, "'%s' is larger than the limit of %d MiB",
                source_name(path), SOURCE_MAXIMUM_MEGABYTES);
  else
    g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_ENVIRONMENT, "cannot read '%s': %s",
                source_name(path), g_strerror(problem));
  return NULL;
}

bool source_is_bytecode(const char *bytes, size_t length) {
  return length >= 4 && memcmp(bytes, "ML\xefR", 4) == 0;
}

// The offset of the last byte of the comment, string, arrow or comparison that starts at `at`.
static size_t skip_token(const char *text, size_t length, size_t at) {
  char first = text[at], second = at + 1 < length ? text[at + 1] : '\0';
  if (first == '/' && second == '/') {
    while (at + 1 < length && text[at + 1] != '\n' && text[at + 1] != '\r')
      at++;
  } else if (first == '"') {
    for (at++; at < length && text[at] != '"' && text[at] != '\n'; at++)
      at += text[at] == '\\';
  } else if ((first == '-' && second == '>') || (first == '<' && second == '=')) {
    at++;
  }
  return at;
}

// MLIR's parser recurses on every bracket, and has no limit of its own.
gssize source_find_excess_nesting(const char *text, size_t length) {
  char open[SOURCE_MAXIMUM_NESTING];
  size_t depth = 0;
  for (size_t at = 0; at < length; at++) {
    size_t end = skip_token(text, length, at);
    char next = text[at];
    if (end != at) {
      at = end;
    } else if (next == '(' || next == '[' || next == '{' || next == '<') {
      if (depth == SOURCE_MAXIMUM_NESTING)
        return (gssize)at;
      open[depth++] = next;
    } else if (next == '>') {
      depth -= depth && open[depth - 1] == '<';
    } else if (next == ')' || next == ']' || next == '}') {
      while (depth && open[depth - 1] == '<') // it was a less-than sign
        depth--;
      depth -= depth > 0;
    }
  }
  return -1;
}

// As in mlir-opt, a marker may stand anywhere in a line, and may have more dashes.
static const char *find_marker(const char *text, const char *end) {
  static const char marker[] = "// -----";
  return memmem(text, end - text, marker, sizeof marker - 1);
}

GArray *source_chunks(GBytes *source, bool split) {
  GArray *chunks = g_array_new(false, false, sizeof(Chunk));
  size_t length;
  const char *start = g_bytes_get_data(source, &length);
  start = start ? start : "";
  const char *end = start + length;
  split = split && !source_is_bytecode(start, length);
  for (unsigned line = 1;;) {
    // A chunk begins with its marker, which is a comment.
    const char *marker = split ? find_marker(start + (chunks->len > 0), end) : NULL;
    Chunk chunk = {start, (marker ? marker : end) - start, line};
    g_array_append_val(chunks, chunk);
    if (!marker)
      return chunks;
    for (; start < marker; start++)
      line += *start == '\n';
  }
}
