"""The panel beside the results: analyses, variables, steps and options."""
