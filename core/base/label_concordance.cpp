#include "base/label_concordance.hpp"

#include <bit>
#include <boost/sort/spreadsort/integer_sort.hpp>
#include <cmath>
#include <cstdint>

namespace celldial {
namespace {

constexpr unsigned kLabelBits = 16;
constexpr uint64_t kLabelMask = (1U << kLabelBits) - 1;
constexpr uint32_t kSignBit = 1U << 31U;

/// An integer that sorts as the value does. Zero becomes `kSignBit`.
uint64_t sortable(float value) {
  const auto bits = std::bit_cast<uint32_t>(value);
  return (bits & kSignBit) != 0 ? ~bits : bits | kSignBit;
}

double pairsAmong(double count) { return count * (count - 1) / 2; }

/// Sweeps upwards through groups of tied values.
struct Sweep {
  Indices balance;  // for each label: the cells passed with a lower label, less those with a higher
  double concordance = 0;
  double tiedPairs = 0;

  void pass(int label, int count) {
    for (int other = 0; other < sizeOf(balance); ++other)
      balance[other] += (other > label ? count : 0) - (other < label ? count : 0);
  }

  void takeSorted(const uint64_t* key, const uint64_t* end) {
    while (key < end) {
      const uint64_t* first = key;
      for (; key < end && *key >> kLabelBits == *first >> kLabelBits; ++key) concordance += balance[*key & kLabelMask];
      tiedPairs += pairsAmong(static_cast<double>(key - first));
      for (; first < key; ++first) pass(static_cast<int>(*first & kLabelMask), 1);
    }
  }

  void takeTied(const Indices& cellsOfLabel) {
    concordance += (asArray(cellsOfLabel).cast<double>() * asArray(balance).cast<double>()).sum();
    tiedPairs += pairsAmong(asArray(cellsOfLabel).sum());
    for (int label = 0; label < sizeOf(balance); ++label) pass(label, cellsOfLabel[label]);
  }
};

}  // namespace

LabelConcordance::LabelConcordance(Indices labels) : labels_(std::move(labels)) {
  for (const Indices& cells : membersOf(labels_)) cellsOfLabel_.push_back(sizeOf(cells));
}

double LabelConcordance::kendallTau(const Indices& cells, const std::vector<float>& values) const {
  std::vector<uint64_t> keys;
  keys.reserve(cells.size());
  Indices zerosOfLabel = cellsOfLabel_;
  for (size_t entry = 0; entry < cells.size(); ++entry) {
    const int label = labels_[cells[entry]];
    if (label == kNone || values[entry] == 0) continue;
    keys.push_back(sortable(values[entry]) << kLabelBits | static_cast<uint64_t>(label));
    --zerosOfLabel[label];
  }
  boost::sort::spreadsort::integer_sort(keys.begin(), keys.end());
  const uint64_t* positives = keys.data() + (std::ranges::lower_bound(keys, sortable(0) << kLabelBits) - keys.begin());

  Sweep sweep{.balance = Indices(cellsOfLabel_.size())};
  sweep.takeSorted(keys.data(), positives);
  sweep.takeTied(zerosOfLabel);
  sweep.takeSorted(positives, keys.data() + keys.size());

  const double pairs = pairsAmong(asArray(cellsOfLabel_).sum());
  double pairsAcrossLabels = pairs;
  for (const int count : cellsOfLabel_) pairsAcrossLabels -= pairsAmong(count);
  const double scale = std::sqrt((pairs - sweep.tiedPairs) * pairsAcrossLabels);
  return scale > 0 ? sweep.concordance / scale : 0;
}

}  // namespace celldial
