"""Examples, fonts and icons; installed as pcadesk.resources."""
