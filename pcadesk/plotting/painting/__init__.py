"""Draws a laid-out figure with a QPainter, alike on screen and on paper."""
