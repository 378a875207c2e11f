# One binary row for each cell and each cut that it meets, with an indicator column for each cut. Labels count from 1.
stacked_design <- function(x, labels, link = "stacked") {
  cuts <- seq_len(max(labels) - 1)
  rows <- expand.grid(cell = seq_along(labels), cut = cuts)
  label <- labels[rows$cell]
  rows <- rows[switch(link, stacked = TRUE, forward = label >= rows$cut, backward = label <= rows$cut + 1), ]
  list(x = cbind(x[rows$cell, ], outer(rows$cut, cuts, "==")), y = as.integer(labels[rows$cell] > rows$cut))
}
