"""The results on the Loadings tab."""
