"""The mathematics: arrays in, arrays out, with no labels or text."""
