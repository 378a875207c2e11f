// DeLorean's exact model: a dense covariance for each gene.
data {
  int cells;
  int genes;
  array[genes] vector[cells] centred;
  vector[cells] captures;
  real time_sd;
  real length_scale;
  vector[2] signal_prior;
  vector[2] noise_prior;
}
parameters {
  vector[cells] offsets;
  vector<lower=0>[genes] signals;
  vector<lower=0>[genes] noises;
}
model {
  matrix[cells, cells] kernel = gp_matern32_cov(to_array_1d(captures + offsets), 1, length_scale);
  offsets ~ normal(0, time_sd);
  signals ~ lognormal(signal_prior[1], signal_prior[2]);
  noises ~ lognormal(noise_prior[1], noise_prior[2]);
  for (gene in 1:genes) {
    centred[gene] ~ multi_normal(rep_vector(0, cells), signals[gene] * kernel + noises[gene] * identity_matrix(cells));
  }
}
