#include "validate/relabel.hpp"

#include <cmath>

#include "base/random.hpp"

namespace celldial::validate {

Indices withoutGaps(const Indices& labels) {
  Indices renumbered = labels;
  int next = 0;
  for (const Indices& cells : membersOf(labels)) {
    for (const int cell : cells) renumbered[cell] = next;
    next += cells.empty() ? 0 : 1;
  }
  return renumbered;
}

std::vector<Indices> shuffledOrders(int count, int most, uint32_t seed) {
  Random random(seed, Stream::kBootstrap);
  const Indices given = sequence(count);
  std::vector<Indices> orders;
  for (int attempt = 0; attempt < 100 * most && sizeOf(orders) < most; ++attempt) {
    Indices order = given;
    random.shuffle(order);
    if (order.front() > order.back()) std::ranges::reverse(order);
    if (order != given && std::ranges::find(orders, order) == orders.end()) orders.push_back(order);
  }
  return orders;
}

Indices perturbedLabels(const Indices& labels, double share, uint32_t seed, int repeat) {
  Random random(seed, Stream::kBootstrap, repeat + 1);
  Indices cells = labelledCells(labels);
  random.shuffle(cells);
  cells.resize(std::lround(share * sizeOf(cells)));
  Indices perturbed = labels;
  for (size_t index = 0; index < cells.size(); ++index)
    perturbed[cells[index]] = labels[cells[(index + 1) % cells.size()]];
  return perturbed;
}

Indices drawEvenly(const Indices& groups, int most, uint32_t seed) {
  std::vector<Indices> members = membersOf(groups);
  std::ranges::stable_sort(members, {}, &Indices::size);
  Indices drawn;
  for (int group = 0; group < sizeOf(members); ++group) {
    Random(seed, Stream::kCellsOfLabels, group).shuffle(members[group]);
    const int count = std::min(sizeOf(members[group]), (most - sizeOf(drawn)) / (sizeOf(members) - group));
    drawn.insert(drawn.end(), members[group].begin(), members[group].begin() + count);
  }
  std::ranges::sort(drawn);
  return drawn;
}

}  // namespace celldial::validate
