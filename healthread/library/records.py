from healthread.library.handouts import Handout as Entry  # moved
from healthread.library.handouts import Score  # moved

__all__ = ["Entry", "Score"]
