"""Moved."""

from healthread.training.pipeline_options import (
    LabelKind,  # moved
    PipelineOptions,  # moved
    choose_options,  # moved
)

__all__ = ["LabelKind", "PipelineOptions", "choose_options"]
