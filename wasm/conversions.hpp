#pragma once

#include <emscripten/bind.h>

#include <algorithm>
#include <array>
#include <boost/preprocessor/seq/for_each.hpp>
#include <boost/preprocessor/stringize.hpp>
#include <boost/preprocessor/variadic/to_seq.hpp>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

/// How values cross the boundary: vectors as typed arrays, always copied, and enumerations as their names.
namespace celldial::wasm {

using emscripten::val;

/// Specialise with `kNames`, in the enumeration's order.
template <typename Enum>
struct EnumNames;

template <typename Enum>
concept NamedEnum = requires { EnumNames<Enum>::kNames; };

template <NamedEnum Enum>
void registerEnum() {
  static std::string typeScript;
  for (const char* name : EnumNames<Enum>::kNames)
    typeScript += std::string(typeScript.empty() ? "'" : " | '") + name + "'";
  emscripten::register_type<Enum>(typeScript.c_str());
}

template <typename Value>
struct Conversion {
  static val toJs(const Value& value) { return val(value); }
  static Value fromJs(const val& value) { return value.as<Value>(); }
};

template <NamedEnum Enum>
struct Conversion<Enum> {
  static val toJs(Enum value) { return val(EnumNames<Enum>::kNames[static_cast<size_t>(value)]); }
  static Enum fromJs(const val& value) {
    const auto& names = EnumNames<Enum>::kNames;
    const auto name = value.as<std::string>();
    const auto found = std::ranges::find(names, std::string_view(name));
    if (found == names.end()) throw std::invalid_argument("Unknown choice " + name);
    return static_cast<Enum>(found - names.begin());
  }
};

template <typename Item>
struct Conversion<std::vector<Item>> {
  static val toJs(const std::vector<Item>& items) {
    if constexpr (std::is_arithmetic_v<Item>) {
      return val(emscripten::typed_memory_view(items.size(), items.data())).template call<val>("slice");
    } else {
      val array = val::array();
      for (const Item& item : items) array.call<void>("push", Conversion<Item>::toJs(item));
      return array;
    }
  }
  static std::vector<Item> fromJs(const val& array) {
    if constexpr (std::is_arithmetic_v<Item>) {
      return emscripten::convertJSArrayToNumberVector<Item>(array);
    } else {
      std::vector<Item> items(array["length"].as<size_t>());
      for (size_t index = 0; index < items.size(); ++index) items[index] = Conversion<Item>::fromJs(array[index]);
      return items;
    }
  }
};

template <typename Value>
struct ConvertedBinding {
  using Handle = emscripten::internal::BindingType<val>;
  using WireType = Handle::WireType;
  static WireType toWireType(const Value& value, emscripten::internal::rvp::default_tag tag) {
    return Handle::toWireType(Conversion<Value>::toJs(value), tag);
  }
  static Value fromWireType(WireType wire) { return Conversion<Value>::fromJs(Handle::fromWireType(wire)); }
};

/// For large results: Embind would otherwise copy them.
constexpr emscripten::return_value_policy::take_ownership kMoved;

/// Room in a reader for JavaScript to fill. The view must be used at once: growing memory detaches it.
EMSCRIPTEN_DECLARE_VAL_TYPE(ByteView);

}  // namespace celldial::wasm

template <typename Item>
struct emscripten::internal::BindingType<std::vector<Item>> : celldial::wasm::ConvertedBinding<std::vector<Item>> {};

/// Names an enumeration's values for JavaScript. Use at global scope, and call `registerEnum` among the bindings.
#define CELLDIAL_ENUM(Enum, ...)                     \
  template <>                                        \
  struct celldial::wasm::EnumNames<Enum> {           \
    static constexpr std::array kNames{__VA_ARGS__}; \
  };                                                 \
  template <>                                        \
  struct emscripten::internal::BindingType<Enum> : celldial::wasm::ConvertedBinding<Enum> {}

#define CELLDIAL_FIELD(r, Struct, name) .field(BOOST_PP_STRINGIZE(name), &Struct::name)

/// Binds a struct as a plain object with the same field names.
#define CELLDIAL_VALUE(Struct, ...)         \
  emscripten::value_object<Struct>(#Struct) \
      BOOST_PP_SEQ_FOR_EACH(CELLDIAL_FIELD, Struct, BOOST_PP_VARIADIC_TO_SEQ(__VA_ARGS__))
