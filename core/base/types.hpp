#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <numeric>
#include <vector>

namespace celldial {

/// Column-major. Expression is cells × genes, so each gene is contiguous.
using DenseMatrix = Eigen::MatrixXf;
using Indices = std::vector<int>;

/// The label or group of a cell that has none.
constexpr int kNone = -1;

template <typename Container>
int sizeOf(const Container& container) {
  return static_cast<int>(container.size());
}

inline Indices sequence(int count) {
  Indices indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

/// The indices that sort `values` upwards; ties keep their order.
template <typename Values>
Indices sortOrder(const Values& values) {
  Indices order = sequence(sizeOf(values));
  std::ranges::stable_sort(order, [&](int a, int b) { return values[a] < values[b]; });
  return order;
}

template <typename Values>
auto pick(const Values& values, const Indices& indices) {
  std::vector<typename Values::value_type> picked;
  picked.reserve(indices.size());
  for (const int index : indices) picked.push_back(values[index]);
  return picked;
}

template <typename Predicate>
Indices indicesWhere(int count, Predicate holds) {
  Indices indices;
  for (int index = 0; index < count; ++index) {
    if (holds(index)) indices.push_back(index);
  }
  return indices;
}

inline Indices labelledCells(const Indices& labels) {
  return indicesWhere(sizeOf(labels), [&](int cell) { return labels[cell] != kNone; });
}

/// The members of each group, given each item's group or `kNone`.
inline std::vector<Indices> membersOf(const Indices& groups) {
  std::vector<Indices> members(groups.empty() ? 0 : std::ranges::max(groups) + 1);
  for (int item = 0; item < sizeOf(groups); ++item) {
    if (groups[item] != kNone) members[groups[item]].push_back(item);
  }
  return members;
}

template <typename Values>
auto toVector(const Values& values) {
  return std::vector<typename Values::value_type>(values.data(), values.data() + values.size());
}

template <typename Scalar>
auto asArray(const std::vector<Scalar>& values) {
  return Eigen::Map<const Eigen::ArrayX<Scalar>>(values.data(), sizeOf(values));
}

}  // namespace celldial
