"""The Solution and its stages: sample, matrix, components and scores."""
