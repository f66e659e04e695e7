"""What the readers can say about a file. Projects keep these by code, so a code is never removed or reused."""
