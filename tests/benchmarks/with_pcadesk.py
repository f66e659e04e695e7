"""File to loadings and five scores with pcadesk, held in memory as the peers' are."""

import sys

import pcadesk

solution = pcadesk.analyze(sys.argv[1], components=5).solution
print(solution.shown.loadings[0], solution.scores[0])
