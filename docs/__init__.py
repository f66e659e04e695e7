"""The manual; installed as pcadesk.manual, so that help works offline."""
