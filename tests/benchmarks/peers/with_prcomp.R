# File to loadings and five scores with fread or readxl, and prcomp.
path <- commandArgs(TRUE)[1]
x <- as.matrix(if (endsWith(path, ".xlsx")) readxl::read_excel(path) else data.table::fread(path, nThread = parallel::detectCores()))
fit <- prcomp(x, scale. = TRUE, rank. = 5)
print(c(fit$rotation[1, ] * fit$sdev[1:5], fit$x[1, ]))
