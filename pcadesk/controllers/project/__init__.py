"""Opening, importing, saving and recovering projects."""
