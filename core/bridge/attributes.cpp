#include "core/bridge/attributes.h"

#include <llvm/ADT/TypeSwitch.h>
#include <mlir/CAPI/IR.h>
#include <mlir/Dialect/Index/IR/IndexAttrs.h>
#include <mlir/Dialect/Vector/IR/VectorOps.h>

using namespace mlir;

static bool store(const APInt &bits, uint64_t *words) {
  words[0] = bits.getRawData()[0];
  words[1] = bits.getNumWords() > 1 ? bits.getRawData()[1] : 0;
  return true;
}

// The parser accepts literals that a format without a sign or a NaN has no bits for.
static bool store(const APFloat &value, uint64_t *words) {
  APInt bits = value.bitcastToAPInt();
  APFloat read(value.getSemantics(), bits);
  return store(bits, words) && (value.isNaN() ? read.isNaN() : read == value);
}

static bool store(const std::complex<APFloat> &value, uint64_t *words) {
  return store(value.imag().bitcastToAPInt().concat(value.real().bitcastToAPInt()), words);
}

template <typename T> static bool storeAll(ElementsAttr elements, size_t count, uint64_t *words) {
  auto values = elements.try_value_begin<T>();
  for (size_t i = 0; values && i < count; i++, ++*values)
    if (!store(**values, words + 2 * i))
      return false;
  return values.has_value();
}

bool attribute_bits(MlirAttribute attribute, size_t count, uint64_t *words) {
  return TypeSwitch<Attribute, bool>(unwrap(attribute))
      .Case<IntegerAttr, FloatAttr>([&](auto scalar) { return store(scalar.getValue(), words); })
      .Case([&](ElementsAttr elements) {
        if (isa<FloatType>(elements.getElementType()))
          return storeAll<APFloat>(elements, count, words);
        if (isa<ComplexType>(elements.getElementType()))
          return storeAll<std::complex<APFloat>>(elements, count, words);
        return elements.getElementType().isIntOrIndex() && storeAll<APInt>(elements, count, words);
      })
      .Default([](Attribute) { return false; });
}

int64_t attribute_number(MlirAttribute attribute) {
  if (!attribute.ptr)
    return 0;
  return TypeSwitch<Attribute, int64_t>(unwrap(attribute))
      .Case([](IntegerAttr integer) {
        const APInt &value = integer.getValue();
        return value.getBitWidth() == 1 ? int64_t{value.isOne()} : value.getSExtValue();
      })
      .Case<arith::FastMathFlagsAttr, arith::IntegerOverflowFlagsAttr, index::IndexCmpPredicateAttr,
            vector::CombiningKindAttr, vector::PrintPunctuationAttr>(
          [](auto enumeration) { return static_cast<int64_t>(enumeration.getValue()); })
      .Default([](Attribute) { return 0; });
}

bool operation_is_free_of_effects(MlirOperation op) { return isMemoryEffectFree(unwrap(op)); }

bool operation_is_speculatable(MlirOperation op) { return isSpeculatable(unwrap(op)); }

MlirAttribute operation_properties(MlirOperation op) {
  return wrap(unwrap(op)->getPropertiesAsAttribute());
}
