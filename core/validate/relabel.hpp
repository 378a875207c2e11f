#pragma once

#include <cstdint>

#include "base/types.hpp"

namespace celldial::validate {

/// The labels in the same order, numbered from 0 with none absent.
Indices withoutGaps(const Indices& labels);

/// Up to `most` distinct random orders of `count` labels. None is the given order, or the reverse of it or of another,
/// since a model fits an order and its reverse alike.
std::vector<Indices> shuffledOrders(int count, int most, uint32_t seed);

/// The labels with a random `share` of the labelled cells having swapped theirs among themselves.
Indices perturbedLabels(const Indices& labels, double share, uint32_t seed, int repeat);

/// Draws at most `most` cells, with every group as equal in size as its cells allow. They are returned rising.
Indices drawEvenly(const Indices& groups, int most, uint32_t seed);

}  // namespace celldial::validate
