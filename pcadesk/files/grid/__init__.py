"""The cells of a file as they stand, before anything is known of their layout."""
