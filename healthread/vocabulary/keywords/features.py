from healthread.vocabulary.keywords.rankers import kea_features as kea_features  # moved
from healthread.vocabulary.keywords.rankers import turney_features as turney_features  # moved

__all__ = ["kea_features", "turney_features"]
