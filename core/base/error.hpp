#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace celldial {

/// A fault that the user can act on. `what()` is "code|line|message", which is how it crosses into JavaScript.
class Error : public std::runtime_error {
 public:
  /// `line` counts from 1; 0 means that the fault has no place in a file.
  Error(std::string_view code, const std::string& message, int line = 0)
      : std::runtime_error(std::string(code) + '|' + std::to_string(line) + '|' + message) {}
};

/// The user's text in quotes, cut short so that a runaway field cannot flood a message.
inline std::string quote(std::string_view text) {
  constexpr size_t kLongest = 40;
  return '"' + std::string(text.substr(0, kLongest)) + (text.size() > kLongest ? "…\"" : "\"");
}

}  // namespace celldial
