"""The results on the Scores tab."""
