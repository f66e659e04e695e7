"""The fixes that several notices and errors offer."""

from pcadesk.i18n import message
from pcadesk.model.notices import Fix

AS_DATA = Fix(message("read-as-data", "Read as rows of data"), {"input": "data"})
AUTOMATIC_COUNT = Fix(message("choose-count-automatically", "Choose automatically"), {"components": None})
CLEAR_TURNS = Fix(message("clear-hand-turns", "Clear the turns"), {"turn": None})
FILL_GAPS = Fix(message("fill-gaps", "Fill them"), {"missing": "iterative"})
NO_DERIVATIVE = Fix(message("drop-derivative", "No derivative"), {"derivative": None})
NO_NORMALIZATION = Fix(message("drop-normalization", "No normalisation"), {"normalize": None})
NO_TRANSFORM = Fix(message("drop-transform", "No transform"), {"transform": None})
USE_COMPONENTS = Fix(message("use-principal-components", "Use principal components"), {"extraction": "components"})
USE_LIKELIHOOD = Fix(message("use-maximum-likelihood", "Use maximum likelihood"), {"extraction": "maximum-likelihood"})
USE_LISTWISE = Fix(message("use-listwise", "Leave them out"), {"missing": "listwise"})
USE_PAIRWISE = Fix(message("use-pairwise", "Use pairwise"), {"missing": "pairwise"})
USE_SPEARMAN = Fix(message("use-spearman", "Use Spearman"), {"matrix": "spearman"})
KEEP_COUNT = message("keep-count", "Keep {count}")


def keep_count(count: int) -> Fix:
    return Fix(KEEP_COUNT(count=count), {"components": str(count)})
