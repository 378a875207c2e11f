#include <set>

#include "support.hpp"
#include "validate/clock.hpp"
#include "validate/delay.hpp"
#include "validate/relabel.hpp"

namespace celldial::testing {

TEST_CASE("the delay's interval is that of R's lm inside labels, and of t.test across them") {
  auto parts = fixture("delay.txt");
  for (const std::string design : {"nested", "donors"}) {
    const auto column = [&](int index) { return toVector(parts[design].col(index).cast<int>().eval()); };
    validate::SampleTimes rows;
    rows.samples = column(0);
    rows.labels = column(1);
    rows.conditions = column(2);
    rows.times = toVector(parts[design].col(3));
    const validate::Delay found = validate::estimateDelay(rows, 1);
    CHECK(largestDifference(Eigen::Vector3d(found.lower, found.upper, found.p), parts[design + "_test"]) < 1e-8);
  }
}

TEST_CASE("a clock passes through each label's mean, pools those out of order, and goes on past the ends") {
  const validate::Clock clock({-1, 1, 5, 3, 10, 99}, {0, 0, 1, 2, 3, kNone}, {0, 10, 20, 50});
  CHECK(clock.read(0) == doctest::Approx(0));
  CHECK(clock.read(4) == doctest::Approx(15));
  CHECK(clock.read(7) == doctest::Approx(32.5));
  CHECK(clock.read(12) == doctest::Approx(60));
  CHECK_FALSE(validate::Clock({2, 1}, {0, 1}, {0, 1}).runs());
}

TEST_CASE("three labels have two other orders, up to reversal") {
  const std::vector<Indices> orders = validate::shuffledOrders(3, 10, 1);
  CHECK(std::set<Indices>(orders.begin(), orders.end()) == std::set<Indices>{{0, 2, 1}, {1, 0, 2}});
  CHECK(orders.size() == 2);
}

TEST_CASE("perturbing keeps each label's size, and an even draw keeps every small label whole") {
  for (int trial = 0; trial < 20; ++trial) {
    Random random = randomStream(trial);
    Indices labels(1000);
    for (int& label : labels) label = std::min(random.below(40), 3) - 1;
    const Indices perturbed = validate::perturbedLabels(labels, 0.2, trial, 0);
    CHECK(std::ranges::is_permutation(perturbed, labels));
    CHECK(labelledCells(perturbed) == labelledCells(labels));
    CHECK((asArray(perturbed) != asArray(labels)).count() > 0);

    const std::vector<Indices> drawn = membersOf(pick(labels, validate::drawEvenly(labels, 300, trial)));
    CHECK(drawn[0].size() == membersOf(labels)[0].size());
    CHECK(drawn[0].size() + drawn[1].size() + drawn[2].size() == 300);
  }
}

}  // namespace celldial::testing
