"""File to loadings and five scores after SNV and a first derivative, with pandas, scipy and scikit-learn."""

import sys

import pandas as pd
from scipy.signal import savgol_filter
from sklearn.decomposition import PCA

values = pd.read_csv(sys.argv[1], engine=sys.argv[2]).to_numpy(copy=True)
values -= values.mean(axis=1, keepdims=True)
values /= values.std(axis=1, ddof=1, keepdims=True)
model = PCA(5, copy=False)
scores = model.fit_transform(savgol_filter(values, 11, 2, deriv=1, axis=1))
loadings = model.components_.T * model.explained_variance_**0.5
print(loadings[0], scores[0])
