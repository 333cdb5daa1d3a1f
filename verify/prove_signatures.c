// The types and attributes that elementwise ops can have. MLIR's verifier narrows them further, so
// an entry may allow too much, but never too little.
#include "verify/prove_graph.h"

#include <string.h>

#define LIST(...)                                                                                  \
  (const char *const[]) { __VA_ARGS__, NULL }
#define ENUMERATOR(number) #number " : i64"
#define FIRST_TEN                                                                                  \
  ENUMERATOR(0), ENUMERATOR(1), ENUMERATOR(2), ENUMERATOR(3), ENUMERATOR(4), ENUMERATOR(5),        \
      ENUMERATOR(6), ENUMERATOR(7), ENUMERATOR(8), ENUMERATOR(9)
#define INDEX_PREDICATE(name) "#index<cmp_predicate " #name ">"

// The first of each is the default.
static const char *const overflow[] = {"#arith.overflow<none>", "#arith.overflow<nsw>",
                                       "#arith.overflow<nuw>", "#arith.overflow<nsw, nuw>", NULL};
static const char *const fastmath[] = {"#arith.fastmath<none>",
                                       "#arith.fastmath<nnan>",
                                       "#arith.fastmath<ninf>",
                                       "#arith.fastmath<nnan,ninf>",
                                       "#arith.fastmath<nsz>",
                                       "#arith.fastmath<fast>",
                                       NULL};
static const char *const exact[] = {"", "unit", NULL};

#define WRAPS .flag = "overflowFlags", .flags = overflow
#define FAST .flag = "fastmath", .flags = fastmath

static const struct {
  const char *dialect, *ops;
  Signature signature;
} table[] = {
    {"arith.", "constant", {">a"}},
    {"arith.", "addi subi muli shli", {"aa>a", WRAPS}},
    {"arith.", "divui divsi shrui shrsi", {"aa>a", .flag = "isExact", .flags = exact}},
    {"arith.",
     "ceildivui ceildivsi floordivsi remui remsi andi ori xori maxsi maxui minsi minui",
     {"aa>a"}},
    {"arith.", "addui_extended", {"aa>ab"}},
    {"arith.", "mulsi_extended mului_extended", {"aa>aa"}},
    {"arith.", "negf", {"a>a", FAST}},
    {"arith.", "addf subf mulf divf remf maximumf maxnumf minimumf minnumf", {"aa>a", FAST}},
    {"arith.", "extui extsi uitofp sitofp fptoui fptosi index_cast index_castui bitcast", {"a>c"}},
    {"arith.", "trunci", {"a>c", WRAPS}},
    {"arith.", "extf", {"a>c", FAST}},
    {"arith.",
     "truncf",
     {"a>c", "roundingmode", LIST("", "0 : i32", "1 : i32", "2 : i32", "3 : i32", "4 : i32"),
      FAST}},
    {"arith.", "cmpi", {"aa>b", "predicate", LIST(FIRST_TEN)}},
    {"arith.",
     "cmpf",
     {"aa>b", "predicate",
      LIST(FIRST_TEN, ENUMERATOR(10), ENUMERATOR(11), ENUMERATOR(12), ENUMERATOR(13),
           ENUMERATOR(14), ENUMERATOR(15)),
      FAST}},
    {"arith.", "select", {"saa>a"}},
    {"index.", "constant", {">a"}},
    {"index.",
     "add sub mul divs divu ceildivs ceildivu floordivs rems remu maxs maxu mins minu shl shrs "
     "shru and or xor",
     {"aa>a"}},
    {"index.", "casts castu", {"a>c"}},
    {"index.",
     "cmp",
     {"aa>b", "pred",
      LIST(INDEX_PREDICATE(eq), INDEX_PREDICATE(ne), INDEX_PREDICATE(slt), INDEX_PREDICATE(sle),
           INDEX_PREDICATE(sgt), INDEX_PREDICATE(sge), INDEX_PREDICATE(ult), INDEX_PREDICATE(ule),
           INDEX_PREDICATE(ugt), INDEX_PREDICATE(uge))}},
    {"math.", "absi ctlz cttz ctpop", {"a>a"}},
    {"math.", "ipowi", {"aa>a"}},
    {"math.",
     "absf acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 expm1 floor log "
     "log10 log1p log2 round roundeven rsqrt sin sinh sqrt tan tanh trunc",
     {"a>a", FAST}},
    {"math.", "atan2 copysign powf", {"aa>a", FAST}},
    {"math.", "clampf fma", {"aaa>a", FAST}},
    {"math.", "fpowi", {"ac>a", FAST}},
    {"math.", "isfinite isinf isnan isnormal", {"a>b", FAST}},
};

const Signature *signature_of(const char *op) {
  for (size_t i = 0; i < G_N_ELEMENTS(table); i++) {
    if (!g_str_has_prefix(op, table[i].dialect))
      continue;
    g_auto(GStrv) names = g_strsplit(table[i].ops, " ", -1);
    if (g_strv_contains((const char *const *)names, op + strlen(table[i].dialect)))
      return &table[i].signature;
  }
  return NULL;
}
