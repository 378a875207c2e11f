#include <atomic>
#include <cmath>

#include "base/error.hpp"
#include "base/products.hpp"
#include "ordinal/solver.hpp"

namespace celldial::ordinal {
namespace {

/// Genes join the working set when their gradient is this close to the lasso weight.
constexpr double kNearlyActive = 0.95;

constexpr int kMostStepsAlone = 1000;
constexpr int kMostStepsShared = 30;

}  // namespace

/// Solvers with one working set and one Hessian, which the last of them holds. A solver may be a team alone.
class Team {
 public:
  explicit Team(std::span<Solver> members) : members_(members), leader_(&members.back()) {}

  /// Solves all `teams`, and returns false if one of them ran out of steps. One pass over the features checks the
  /// genes outside the working sets for all of them.
  static bool solve(std::vector<Team> teams, const Penalty& penalty, double tolerance, Job& job) {
    for (Team& team : teams) team.anticipate(penalty);
    while (!teams.empty()) {
      std::atomic<bool> solved = true;
      job.forEach(sizeOf(teams), [&](int index) {
        if (!teams[index].solveWorkingSet(penalty, tolerance, job)) solved = false;
      });
      if (!solved) return false;
      measureAllGenes(teams, job);
      std::erase_if(teams, [&](Team& team) { return !team.admitViolators(penalty, tolerance); });
    }
    return true;
  }

 private:
  [[nodiscard]] bool isShared() const { return members_.size() > 1; }
  [[nodiscard]] const DenseMatrix& features() const { return *leader_->features_; }
  [[nodiscard]] const Indices& working() const { return leader_->working_; }

  static void measureAllGenes(const std::vector<Team>& teams, Job& job) {
    const DenseMatrix& features = teams.front().features();
    std::vector<Solver*> solvers;
    Indices teamsWorking(features.cols());
    for (const Team& team : teams) {
      for (Solver& member : team.members_) solvers.push_back(&member);
      for (const int gene : team.working()) ++teamsWorking[gene];
    }
    const Indices outside =
        indicesWhere(sizeOf(teamsWorking), [&](int gene) { return teamsWorking[gene] < sizeOf(teams); });
    const DenseMatrix gradients = dotColumns(features, outside, slopesOf(solvers), job);
    for (int index = 0; index < sizeOf(solvers); ++index) {
      Solver& solver = *solvers[index];
      solver.gradient_.resize(features.cols());
      solver.gradient_(solver.working_) = solver.workingGradient_;
      solver.gradient_(outside) = gradients.col(index);
    }
  }

  static DenseMatrix slopesOf(const std::vector<Solver*>& solvers) {
    DenseMatrix slopes(solvers.front()->eta_.size(), sizeOf(solvers));
    for (int index = 0; index < sizeOf(solvers); ++index) slopes.col(index) = solvers[index]->slope_.cells;
    return slopes;
  }

  /// Admits the genes that are about to enter, going by how their gradients moved over the last step of the path.
  void anticipate(const Penalty& penalty) {
    if (leader_->gradient_.size() == 0) return;
    Eigen::VectorXf pulls = Eigen::VectorXf::Zero(features().cols());
    for (Solver& member : members_) {
      const Eigen::VectorXf& gradient = member.gradient_;
      if (member.earlierGradient_.size() == 0) member.earlierGradient_ = gradient;
      pulls = pulls.cwiseMax((gradient + 0.8F * (gradient - member.earlierGradient_)).cwiseAbs());
      member.earlierGradient_ = gradient;
    }
    admit(pulls, kNearlyActive * penalty.lasso);
  }

  bool admitViolators(const Penalty& penalty, double tolerance) {
    Eigen::VectorXf pulls = Eigen::VectorXf::Zero(features().cols());
    for (const Solver& member : members_) pulls = pulls.cwiseMax(member.gradient_.cwiseAbs());
    if (!admit(pulls, penalty.lasso + tolerance)) return false;
    admit(pulls, kNearlyActive * penalty.lasso);
    return true;
  }

  bool admit(const Eigen::VectorXf& pulls, double threshold) {
    std::vector<bool> isWorking(features().cols());
    for (const int gene : working()) isWorking[gene] = true;
    Indices entering;
    std::ranges::copy_if(leader_->allowed_, std::back_inserter(entering),
                         [&](int gene) { return !isWorking[gene] && pulls[gene] > threshold; });
    // Correlated genes cross the threshold in crowds, of which few stay once the first have entered.
    const size_t most = 32 + working().size() / 2;
    if (entering.size() > most) {
      std::ranges::stable_sort(entering, [&](int a, int b) { return pulls[a] > pulls[b]; });
      entering.resize(most);
    }
    for (Solver& member : members_) member.addToWorkingSet(entering);
    return !entering.empty();
  }

  void rebuildModel(const Penalty& penalty) {
    const Indices kept = indicesWhere(sizeOf(working()), [&](int index) {
      const bool justAdmitted = index >= leader_->model_.geneCount();
      return justAdmitted || std::ranges::any_of(members_, [&](const Solver& member) {
               return member.coefficients_[index] != 0 ||
                      std::abs(member.workingGradient_[index]) > kNearlyActive * penalty.lasso;
             });
    });
    for (Solver& member : members_) {
      member.narrowWorkingSet(kept);
      member.modelScale_ = 1;
    }
    const int sampleSize = (500 + 8 * sizeOf(kept)) * (isShared() ? 2 : 1);  // a shared Hessian is worth more care
    leader_->model_ = QuadraticModel(leader_->likelihood_.curvature(leader_->eta_, leader_->thresholds_, sampleSize));
    leader_->stepsOnModel_ = 0;
    leader_->modelUsable_ = true;
  }

  /// What a new Hessian costs, in steps. One is bought once the steps on the old one have cost as much.
  [[nodiscard]] double modelPrice() const {
    const double sampled = leader_->model_.sampleSize() / static_cast<double>(features().rows());
    return 3 + sizeOf(working()) / 32.0 * sampled;
  }

  /// One Newton step for each of `movers`, for which the working genes are read twice in all.
  void step(const std::vector<Solver*>& movers, const Penalty& penalty, double tolerance, Job& job) {
    const int count = sizeOf(movers);
    std::vector<NewtonStep> steps(count);
    DenseMatrix changes(sizeOf(working()), count);
    job.forEach(count, [&](int index) {
      const Solver& mover = *movers[index];
      const double innerTolerance = std::max(0.05 * mover.worstViolation(penalty), 0.3 * tolerance);
      steps[index] = leader_->model_.minimise(mover.coefficients_, mover.workingGradient_, mover.slope_.thresholds,
                                              penalty, mover.modelScale_, innerTolerance, job);
      changes.col(index) = steps[index].coefficients - mover.coefficients_;
    });
    const DenseMatrix etaChanges = combineColumns(features(), working(), changes, job);
    std::atomic<bool> allMoved = true;
    job.forEach(count, [&](int index) {
      if (!movers[index]->takeStep(steps[index], etaChanges.col(index), penalty)) allMoved = false;
    });
    const DenseMatrix gradients = dotColumns(features(), working(), slopesOf(movers), job);
    for (int index = 0; index < count; ++index) movers[index]->workingGradient_ = gradients.col(index);
    ++leader_->stepsOnModel_;
    leader_->modelUsable_ = allMoved;
  }

  bool solveWorkingSet(const Penalty& penalty, double tolerance, Job& job) {
    for (int steps = 0; steps < (isShared() ? kMostStepsShared : kMostStepsAlone); ++steps) {
      job.checkpoint();
      std::vector<Solver*> movers;
      for (Solver& member : members_) {
        if (!(member.worstViolation(penalty) <= tolerance)) movers.push_back(&member);
      }
      if (movers.empty()) return true;
      if (!leader_->modelUsable_ || leader_->stepsOnModel_ > modelPrice()) rebuildModel(penalty);
      leader_->model_.extend(features(), working(), job);
      step(movers, penalty, tolerance, job);
    }
    return false;
  }

  std::span<Solver> members_;
  Solver* leader_;
};

void solveTogether(std::span<Solver> solvers, const Penalty& penalty, double tolerance, Job& job) {
  std::vector<Team> teams;
  teams.reserve(solvers.size());
  for (Solver& solver : solvers) teams.emplace_back(std::span(&solver, 1));
  if (Team::solve(std::move(teams), penalty, tolerance, job)) return;
  throw Error("not-converged",
              "The ordinal fit did not converge. Try fewer genes, or merge labels that have few cells.");
}

bool solveAlike(std::span<Solver> solvers, const Penalty& penalty, double tolerance, Job& job) {
  return Team::solve({Team(solvers)}, penalty, tolerance, job);
}

}  // namespace celldial::ordinal
