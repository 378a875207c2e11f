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
  const Indices labelled = labelledCells(labels);
  const Indices cells = random.sample(labelled, static_cast<int>(std::lround(share * sizeOf(labelled))));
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
    const int fairShare = (most - sizeOf(drawn)) / (sizeOf(members) - group);
    const Indices own = Random(seed, Stream::kCellsOfLabels, group).sample(members[group], fairShare);
    drawn.insert(drawn.end(), own.begin(), own.end());
  }
  std::ranges::sort(drawn);
  return drawn;
}

}  // namespace celldial::validate
