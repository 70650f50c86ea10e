from healthread.training.rebuild.build_level import LevelCorpus as LevelCorpus  # moved
from healthread.training.rebuild.build_level import mean_of_means as mean_of_means  # moved
from healthread.training.rebuild.build_level import source_accuracies as source_accuracies  # moved

__all__ = ["LevelCorpus", "mean_of_means", "source_accuracies"]
