"""A figure as a widget: zooming, hovering, selecting and dragging."""
