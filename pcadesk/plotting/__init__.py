"""Draws a Figure with pyqtgraph, for screen and paper alike."""
