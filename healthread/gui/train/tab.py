"""Moved."""

from healthread.gui.train.train_tab import TrainTab  # moved

__all__ = ["TrainTab"]
