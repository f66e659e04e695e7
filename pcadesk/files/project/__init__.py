"""The project file, its migrations, and the recovery copy."""
