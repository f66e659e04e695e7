"""The results on the Regression tab."""
