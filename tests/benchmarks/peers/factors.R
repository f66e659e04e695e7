# File to the oblimin pattern of five common factors, with fread and then factanal or psych::fa, given the rows or their cor().
suppressMessages(library(GPArotation))
words <- commandArgs(TRUE)
x <- as.matrix(data.table::fread(words[1], nThread = parallel::detectCores()))
fit <- switch(paste(if (words[2] == "factanal") "factanal" else "fa", words[3]),
  "factanal rows" = factanal(x, 5, rotation = "oblimin"),
  "factanal cor" = factanal(covmat = cor(x), n.obs = nrow(x), factors = 5, rotation = "oblimin"),
  "fa rows" = psych::fa(x, 5, fm = words[2], rotate = "oblimin"),
  "fa cor" = psych::fa(cor(x), 5, n.obs = nrow(x), fm = words[2], rotate = "oblimin")
)
write.csv(unclass(fit$loadings), stdout())
