"""Where things stand in a figure: data ranges, ticks, panels, and the mapping from data to pixels."""
