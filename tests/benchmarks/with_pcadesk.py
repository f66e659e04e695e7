"""File to loadings and five scores with pcadesk, held in memory as the peers' are."""

import sys

import pcadesk

options = {"normalize": "snv", "derivative": 1, "matrix": "covariance"} if "spectra" in sys.argv[2:] else {}
solution = pcadesk.analyze(sys.argv[1], components=5, **options).solution
print(solution.shown.loadings[0], solution.scores[0])
