"""The words that reading knows, in several languages. They are matched against `plain(text)`."""
