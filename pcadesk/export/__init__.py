"""One writer per format. They know tables, figures and prose, and nothing of PCA."""
