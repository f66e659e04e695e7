"""The results on the Summary tab."""
