"""File to loadings and five scores with Orange's library."""

import sys

from Orange.data import Table
from Orange.preprocess import Normalize
from Orange.projection import PCA

data = Normalize()(Table(sys.argv[1]))
model = PCA(n_components=5)(data)
print(model.components_[:, 0], model(data).X[0])
