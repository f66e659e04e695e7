"""Reading tables as people save them, and the project file."""
