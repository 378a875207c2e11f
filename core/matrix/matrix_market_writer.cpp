#include "matrix/matrix_market_writer.hpp"

#include <charconv>

namespace celldial::matrix {

std::string matrixMarketLines(const SparseMatrix& counts, int begin, int end, Job& job) {
  constexpr size_t kLongestNumber = 12;
  std::vector<std::string> parts(end - begin);
  job.forEach(end - begin, [&](int offset) {
    SparseGene gene;
    counts.gather(begin + offset, gene);
    std::string& text = parts[offset];
    text.resize(gene.cells.size() * 3 * kLongestNumber);
    char* next = text.data();
    const auto write = [&](int number, char after) {
      next = std::to_chars(next, next + kLongestNumber - 1, number).ptr;
      *next++ = after;
    };
    for (size_t entry = 0; entry < gene.cells.size(); ++entry) {
      write(begin + offset + 1, ' ');
      write(gene.cells[entry] + 1, ' ');
      write(static_cast<int>(gene.values[entry]), '\n');
    }
    text.resize(next - text.data());
  });
  std::string lines;
  for (const std::string& part : parts) lines += part;
  return lines;
}

}  // namespace celldial::matrix
