// MLIR knows a trait by the compiler's spelling of its name, in which GCC and Clang differ:
//   mlir::OpTrait::ConstantLike<Empty>
//   mlir::OpTrait::ConstantLike<mlir::TypeID::get<mlir::OpTrait::ConstantLike>()::Empty>
// This stands in front of libMLIR's registry of names and respells those of the other compiler, so
// that its plugins see the same traits.
#include <dlfcn.h>

#include "core/ir.h"
#include "patterns/plugins.h"

#define REGISTER_NAME                                                                              \
  "_ZN4mlir6detail22FallbackTypeIDResolver22registerImplicitTypeIDEN4llvm9StringRefE"
#define CLANG_ENDING "<Empty>"
#define GCC_OPENING "<mlir::TypeID::get<"
#define GCC_ENDING ">()::Empty>"

const bool plugins_traits_are_respelt = true;

// Null if the name is no trait's in the other compiler's spelling.
static char *respell(const char *name) {
  const char *end =
      ASSAY_MLIR_IS_FROM_GCC ? g_strrstr(name, CLANG_ENDING) : strstr(name, GCC_OPENING);
  if (!end || !g_str_has_suffix(name, ASSAY_MLIR_IS_FROM_GCC ? CLANG_ENDING : GCC_ENDING))
    return NULL;
  g_autofree char *trait = g_strndup(name, end - name);
  return ASSAY_MLIR_IS_FROM_GCC ? g_strconcat(trait, GCC_OPENING, trait, GCC_ENDING, NULL)
                                : g_strconcat(trait, CLANG_ENDING, NULL);
}

typedef const void *Register(MlirStringRef name);
Register register_name __asm__(REGISTER_NAME);

const void *register_name(MlirStringRef name) {
  g_autofree char *text = g_strndup(name.data, name.length), *respelt = respell(text);
  // The registry keeps the string that it is given.
  return ((Register *)dlsym(RTLD_NEXT, REGISTER_NAME))(respelt ? ir_string(g_intern_string(respelt))
                                                               : name);
}
