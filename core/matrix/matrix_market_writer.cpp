#include "matrix/matrix_market_writer.hpp"

#include <charconv>
#include <cmath>

namespace celldial::matrix {

std::string matrixMarketLines(const SparseMatrix& matrix, int begin, int end, Job& job) {
  constexpr size_t kLongestNumber = 20;
  std::vector<std::string> parts(end - begin);
  job.forEach(end - begin, [&](int offset) {
    SparseGene gene;
    matrix.gather(begin + offset, gene);
    std::string& text = parts[offset];
    text.resize(gene.cells.size() * 3 * kLongestNumber);
    char* next = text.data();
    const auto write = [&](auto number, char after) {
      next = std::to_chars(next, next + kLongestNumber - 1, number).ptr;
      *next++ = after;
    };
    for (size_t entry = 0; entry < gene.cells.size(); ++entry) {
      write(begin + offset + 1, ' ');
      write(gene.cells[entry] + 1, ' ');
      const float value = gene.values[entry];
      if (value == std::trunc(value)) {
        write(static_cast<int>(value), '\n');
      } else {
        write(value, '\n');
      }
    }
    text.resize(next - text.data());
  });
  std::string lines;
  for (const std::string& part : parts) lines += part;
  return lines;
}

}  // namespace celldial::matrix
