// Finds the numbers, shaped types and lists in text that MLIR printed. It is no parser: a wrong
// guess only gives a candidate that MLIR rejects.
#include <string.h>

#include "corpus/reduce_passes.h"

#define WORD "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.$#"

// g_str_has_prefix would measure all the rest of the text.
static bool starts(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

// Just past the bracket that closes the one at `at`.
static size_t closing(const char *text, size_t at) {
  for (int depth = 0; text[at];) {
    bool is_operator = at > 0 && (text[at - 1] == '-' || text[at + 1] == '=');
    depth += strchr("([", text[at]) || (text[at] == '<' && text[at + 1] != '=');
    depth -= strchr(")]", text[at]) || (text[at] == '>' && !is_operator);
    at++;
    if (depth <= 0)
      break;
  }
  return at;
}

static void add(GArray *tokens, Token token) { g_array_append_val(tokens, token); }

static size_t scan_shape(GArray *tokens, const char *text, size_t start, size_t at) {
  unsigned type = tokens->len;
  add(tokens, (Token){TOKEN_TYPE, start, closing(text, at)});
  for (at++;;) {
    size_t scalable = text[at] == '[', length = strspn(text + at + scalable, "0123456789?");
    size_t end = at + scalable + length;
    if (length == 0 || text[end + scalable] != 'x')
      return at;
    double size = text[at] == '?' ? -1 : (double)g_ascii_strtoll(text + at + scalable, NULL, 10);
    add(tokens, (Token){TOKEN_SIZE, at + scalable, end, size});
    g_array_index(tokens, Token, type).rank++;
    at = end + scalable + 1;
  }
}

static size_t scan_word(GArray *tokens, const char *text, size_t at) {
  size_t end = at + 1 + strspn(text + at + 1, WORD);
  if (starts(text + at, "tensor<") || starts(text + at, "vector<") || starts(text + at, "memref<"))
    return scan_shape(tokens, text, at, end);
  if (text[at] == '%' && starts(text + at + 1, "c-")) // the name of a negative constant
    return end + 1 + strspn(text + end + 1, WORD);
  return end;
}

// A float in hexadecimal is read as a large number, which is all that matters here.
static size_t scan_number(GArray *tokens, const char *text, size_t at) {
  char *end;
  double value = g_ascii_strtod(text + at, &end);
  bool is_integer = text + at + 1 + strspn(text + at + 1, "0123456789") == end;
  add(tokens, (Token){is_integer ? TOKEN_INTEGER : TOKEN_FLOAT, at, end - text, value});
  return end - text;
}

static size_t skip_string(const char *text, size_t at) {
  for (at++; text[at] && text[at] != '"'; at++)
    at += text[at] == '\\' && text[at + 1];
  return at + (text[at] != '\0');
}

GArray *reduce_tokens(const char *text) {
  GArray *tokens = g_array_new(false, false, sizeof(Token));
  size_t map_end = 0;
  for (size_t at = 0; text[at];) {
    if (starts(text + at, "affine_map<"))
      map_end = closing(text, at + strlen("affine_map"));
    if (text[at] == '"') {
      at = skip_string(text, at);
    } else if (g_ascii_isdigit(text[at + (text[at] == '-')])) {
      at = scan_number(tokens, text, at);
    } else if (g_ascii_isalpha(text[at]) || strchr("%@^#!_", text[at])) {
      at = scan_word(tokens, text, at);
    } else {
      bool is_side =
          at < map_end && text[at] == '(' && strchr("<>", text[at - 1 - (text[at - 1] == ' ')]);
      if (text[at] == '[' || is_side)
        add(tokens, (Token){TOKEN_LIST, at, closing(text, at)});
      at++;
    }
  }
  return tokens;
}

bool reduce_tokens_match(const char *text, const Token *one, const Token *other) {
  size_t length = one->end - one->start;
  return length == other->end - other->start &&
         memcmp(text + one->start, text + other->start, length) == 0;
}
