#include <cmath>

#include "base/error.hpp"
#include "base/products.hpp"
#include "base/rounded_gram.hpp"
#include "base/simd.hpp"
#include "base/statistics.hpp"
#include "support.hpp"

namespace celldial::testing {

TEST_CASE("every task runs once, on any number of threads") {
  for (const int threads : {1, 2, 5}) {
    Job job(threads);
    for (int count = 0; count < 40; ++count) {
      Indices runs(count);
      job.forEach(count, [&](int task) { job.forEach(2, [&](int) { ++runs[task]; }); });
      CHECK(runs == Indices(count, 2));
    }
  }
}

TEST_CASE("of several failing tasks the first is reported, and the job still works") {
  Job job(4);
  const auto fail = [](int task) {
    if (task >= 3) throw std::runtime_error(std::to_string(task));
  };
  for (int round = 0; round < 50; ++round) CHECK_THROWS_WITH(job.forEach(20, fail), "3");
}

TEST_CASE("cancelling stops all threads, and only that one call") {
  bool carryOn = false;
  Job job(3, [&](double) { return carryOn; });
  const auto endless = [&](int) {
    while (true) job.checkpoint();
  };
  CHECK_THROWS_WITH_AS(job.forEach(3, endless), doctest::Contains("cancelled"), Error);
  carryOn = true;
  CHECK_NOTHROW(job.forEach(3, [](int) {}));
}

TEST_CASE("lane-wise exp and log agree with the standard library") {
  for (int step = -7900; step < 7900; step += 7) {
    const float x = static_cast<float>(step) / 100;
    CHECK(simd::exp(simd::splat(x))[0] / std::exp(double{x}) == doctest::Approx(1).epsilon(2e-7));
    CHECK(simd::log(simd::splat(std::exp(x)))[0] == doctest::Approx(std::log(double{std::exp(x)})).epsilon(2e-7));
  }
}

TEST_CASE("progress within stages is told as progress of the whole") {
  double heard = -1;
  Job job(1, [&](double fraction) {
    heard = fraction;
    return true;
  });
  const auto tell = [&](double fraction) {
    for (heard = -1; heard < 0;) job.report(fraction);
    return heard;
  };
  {
    const Job::Stage half(job, 0.5, 1);
    const Job::Stage quarter(job, 0.5, 1);
    CHECK(tell(0.5) == 0.875);
  }
  CHECK(tell(0.5) == 0.5);
}

TEST_CASE("products agree with Eigen's for any shape") {
  Job job(2);
  for (int trial = 0; trial < 12; ++trial) {
    Random random = randomStream(trial);
    const DenseMatrix a = normalMatrix(1 + random.below(trial < 2 ? 1500 : 150), 1 + random.below(150), random);
    const DenseMatrix right = normalMatrix(a.cols(), 1 + random.below(20), random);
    const DenseMatrix beside = normalMatrix(a.rows(), 1 + random.below(20), random);
    CHECK(largestDifference(product(a, right, job), a.lazyProduct(right)) < 1e-3);
    CHECK(largestDifference(crossProduct(a, beside, job), a.transpose().lazyProduct(beside)) < 1e-3);

    const Indices columns = sequence(static_cast<int>(a.cols()));
    Eigen::VectorXf dots(a.cols());
    dotColumns(a, columns, beside.data(), dots.data());
    CHECK(largestDifference(dots, a.transpose().lazyProduct(beside.col(0))) < 1e-3);
    CHECK(largestDifference(combineColumns(a, columns, right.data()), a.lazyProduct(right.col(0))) < 1e-3);
  }
}

TEST_CASE("products of named columns agree with Eigen's for any number of vectors") {
  Job job(2);
  Random random = randomStream(0);
  const DenseMatrix a = normalMatrix(8203, 40, random);
  const Indices columns = indicesWhere(40, [](int column) { return column % 3 != 1; });
  const DenseMatrix named = a(Eigen::placeholders::all, columns);
  for (int count = 1; count <= 7; ++count) {
    DenseMatrix weights = normalMatrix(named.cols(), count, random);
    weights.row(count).setZero();
    const DenseMatrix vectors = normalMatrix(a.rows(), count, random);
    CHECK(largestDifference(combineColumns(a, columns, weights, job), named.lazyProduct(weights)) < 1e-4);
    CHECK(largestDifference(dotColumns(a, columns, vectors, job), named.transpose().lazyProduct(vectors)) < 1e-2);
  }
}

TEST_CASE("rounded dot products are close to exact ones, even for a column with one value") {
  Job job;
  Random random = randomStream(0);
  DenseMatrix columns = normalMatrix(1101, 61, random);
  columns.col(3) = -1e4F * Eigen::VectorXf::Unit(1101, 1100);
  RoundedGram gram(1101);
  for (const auto column : columns.colwise()) gram.append(column);
  const Eigen::VectorXf norms = columns.colwise().norm();
  const DenseMatrix exact = columns.transpose().lazyProduct(columns.rightCols(56));
  const DenseMatrix scale = norms.lazyProduct(norms.tail(56).transpose());
  CHECK(largestDifference(gram.dotsFrom(5, job).cwiseQuotient(scale), exact.cwiseQuotient(scale)) < 1e-4);
}

TEST_CASE("statistics agree with R") {
  auto r = fixture("statistics.txt");
  CHECK(kendallTau(toVector(r["a"].cast<float>().eval()), toVector(r["b"].cast<float>().eval())) ==
        doctest::Approx(r["tau"](0)));
  CHECK(quantile(toVector(r["a"]), 0.37) == doctest::Approx(r["quantile"](0)));
  CHECK(largestDifference(asArray(adjustForMultipleTests(toVector(r["p"]))), r["adjusted"]) < 1e-9);
}

}  // namespace celldial::testing
