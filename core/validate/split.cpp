#include "validate/split.hpp"

#include <map>
#include <set>

#include "base/error.hpp"
#include "base/random.hpp"

namespace celldial::validate {
namespace {

/// The units of each label, shuffled. A unit that spans labels goes with its commonest.
std::vector<Indices> strataOf(const std::vector<Indices>& unitCells, const Indices& labels, Random& random) {
  Indices homes(unitCells.size(), kNone);
  for (size_t unit = 0; unit < unitCells.size(); ++unit) {
    std::map<int, int> counts;
    int most = 0;
    for (const int cell : unitCells[unit]) {
      if (++counts[labels[cell]] <= most) continue;
      ++most;
      homes[unit] = labels[cell];
    }
  }
  std::vector<Indices> strata = membersOf(homes);
  for (Indices& units : strata) random.shuffle(units);
  return strata;
}

void takeTestUnits(std::vector<Indices>& strata, double share, Random& random, Indices& unitRoles) {
  int remaining = 0;
  for (const Indices& units : strata) remaining += sizeOf(units);
  const int total = remaining;
  const auto take = [&](Indices& units) {
    unitRoles[units.back()] = kTest;
    units.pop_back();
    --remaining;
  };
  double owed = random.uniform();
  for (Indices& units : strata) {
    owed += share * sizeOf(units);
    while (owed >= 1 && units.size() > 2) {
      take(units);
      owed -= 1;
    }
  }
  Indices& largest = *std::ranges::max_element(strata, {}, &Indices::size);
  if (share > 0 && remaining == total && largest.size() >= 2 && total >= 4) take(largest);
}

/// Keeps one unit of a label in training throughout, if no two folds share the label.
void protectLabel(const Indices& cells, const Indices& units, Indices& unitRoles) {
  std::set<int> roles;
  for (const int cell : cells) roles.insert(unitRoles[units[cell]]);
  roles.erase(kTest);
  if (roles.size() >= 2 || roles.contains(kAlwaysTrained)) return;
  const auto kept = std::ranges::find_if(cells, [&](int cell) { return unitRoles[units[cell]] != kTest; });
  unitRoles[units[kept == cells.end() ? cells.front() : *kept]] = kAlwaysTrained;
}

}  // namespace

Split splitCells(const Indices& labels, const Indices& samples, const SplitOptions& options) {
  Indices units = samples.empty() ? sequence(sizeOf(labels)) : samples;
  for (size_t cell = 0; cell < labels.size(); ++cell) {
    if (labels[cell] == kNone) units[cell] = kNone;
  }
  const std::vector<Indices> unitCells = membersOf(units);
  Random random(options.seed, Stream::kSplit);
  std::vector<Indices> strata = strataOf(unitCells, labels, random);

  Indices unitRoles(unitCells.size(), kNone);
  takeTestUnits(strata, options.testShare, random, unitRoles);
  int dealt = 0;
  for (const Indices& stratum : strata) {
    for (const int unit : stratum) unitRoles[unit] = dealt++ % options.folds;
  }
  for (const Indices& cells : membersOf(labels)) protectLabel(cells, units, unitRoles);

  Split split{.roles = Indices(labels.size(), kNone)};
  Indices foldNumbers(options.folds, kNone);  // folds left empty are dropped
  for (size_t unit = 0; unit < unitCells.size(); ++unit) {
    int role = unitRoles[unit];
    if (role >= 0) {
      if (foldNumbers[role] == kNone) foldNumbers[role] = split.folds++;
      role = foldNumbers[role];
    }
    for (const int cell : unitCells[unit]) split.roles[cell] = role;
  }
  if (split.folds < 2) {
    const std::string unit = samples.empty() ? "cell" : "sample";
    throw Error("too-few-cells", "There are too few " + unit + "s to hold any out and still train on every label. " +
                                     "Merge or bin the labels so that each has several " + unit + "s.");
  }
  return split;
}

Indices trainingLabels(const Indices& labels, const Split& split, int fold) {
  Indices kept = labels;
  for (size_t cell = 0; cell < labels.size(); ++cell) {
    if (split.roles[cell] == kTest || split.roles[cell] == fold) kept[cell] = kNone;
  }
  return kept;
}

}  // namespace celldial::validate
