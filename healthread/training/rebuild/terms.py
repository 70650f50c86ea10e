from healthread.training.rebuild.build_terms import fit_terms as fit_terms  # moved
from healthread.training.rebuild.build_terms import read_abstracts as read_abstracts  # moved
from healthread.training.rebuild.build_terms import read_vocabulary as read_vocabulary  # moved

__all__ = ["fit_terms", "read_abstracts", "read_vocabulary"]
