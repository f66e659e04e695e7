"""The window's widgets. They show values and emit intents."""
