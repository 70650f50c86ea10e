"""A trained model and its one file format. Nothing here needs more than numpy."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from healthread.languages.english.files import FILES
from healthread.models import stored
from healthread.models.calibration import Calibration
from healthread.models.card import ModelCard
from healthread.models.features import Features, Vector
from healthread.models.predictors import PREDICTORS, NaiveBayes, Predictor, Shape, Stored
from healthread.models.stored import Floats, Header
from healthread.storage.archive import Arrays, load_archive, save_archive
from healthread.storage.formats import Format
from healthread.text.tokens import TokenizedText

MODEL_FORMAT = Format("healthread-model", 1, "model")
MODEL_SUFFIX = ".hrmodel"
LEVELS = ("patient", "novice", "professional")


class Prediction(NamedTuple):
    """`labels` has the best first. `position` (0 to 1) is only given along ordered labels."""

    labels: tuple[str, ...]
    probabilities: dict[str, float]
    position: float | None


@dataclass(frozen=True, eq=False)
class Classifier:
    """`usage` (term columns by labels) is how much each label's documents use each term.

    It explains the model to people. Naive Bayes needs none, because its counts say the same.
    """

    card: ModelCard
    features: Features
    predictor: Predictor
    calibration: Calibration
    usage: Floats | None = None

    @property
    def name(self) -> str:
        return self.card.name

    @property
    def labels(self) -> tuple[str, ...]:
        return self.card.labels

    @property
    def ordered(self) -> bool:
        return self.card.ordered

    @property
    def multi_label(self) -> bool:
        return self.card.multi_label

    @cached_property
    def fingerprint(self) -> str:
        """The same for models that give the same answers, whatever they are called."""
        header, arrays = self._to_stored()
        header["card"] = (self.labels, self.ordered, self.multi_label)
        digest = hashlib.sha256(json.dumps(header, sort_keys=True).encode())
        for name in sorted(arrays):
            digest.update(arrays[name].tobytes())
        return digest.hexdigest()[:16]

    def with_card(self, **changes: Any) -> "Classifier":
        return replace(self, card=replace(self.card, **changes))

    def predict(self, text: TokenizedText) -> Prediction:
        return self.predict_counts(self.features.count(text), text.word_count)

    def predict_counts(self, counts: Vector, word_count: int) -> Prediction:
        scores = self.predictor.scores(self.features.weigh(counts))
        probabilities = self.calibration.probabilities(scores, word_count).tolist()
        # A text with no known term is about none of the topics, but it always has a level.
        blank = self.multi_label and not len(counts.columns)
        return Prediction(
            () if blank else tuple(self.labels[each] for each in self.calibration.chosen(scores)),
            dict(zip(self.labels, probabilities, strict=True)),
            self.calibration.position(scores) if self.ordered else None,
        )

    def _to_stored(self) -> Stored:
        features, feature_arrays = self.features.to_stored()
        predictor, predictor_arrays = self.predictor.to_stored()
        header = {
            "card": asdict(self.card),
            "features": features,
            "predictor": {"kind": self.predictor.kind, **predictor},
            "calibration": asdict(self.calibration),
        }
        usage = {} if self.usage is None else {"usage": self.usage}
        return header, feature_arrays | predictor_arrays | usage


def save_model(model: Classifier, path: Path) -> None:
    save_archive(path, MODEL_FORMAT, *model._to_stored())


def load_model(path: Path) -> Classifier:
    """Raises HealthreadError for a damaged, foreign or newer file."""
    header, arrays = load_archive(path, MODEL_FORMAT)
    with _refusing_damage(path):
        return _from_stored(header, arrays)


def read_card(path: Path) -> ModelCard:
    """A model's card, without checking the rest of the model."""
    header, _ = load_archive(path, MODEL_FORMAT)
    with _refusing_damage(path):
        return ModelCard.from_stored(header["card"])


def builtin_path() -> Path:
    return FILES.path("models", "level" + MODEL_SUFFIX)


@cache
def builtin_model() -> Classifier:
    return load_model(builtin_path())


@contextmanager
def _refusing_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except (KeyError, TypeError, ValueError) as error:
        raise MODEL_FORMAT.damaged(path) from error


def _from_stored(header: Header, arrays: Arrays) -> Classifier:
    card = ModelCard.from_stored(header["card"])
    features = Features.from_stored(header["features"], arrays)
    shape = Shape(features.width, len(card.labels), card.multi_label)
    settings = header["predictor"]
    predictor = PREDICTORS[settings["kind"]].from_stored(settings, arrays, shape)
    calibration = Calibration.from_stored(header["calibration"], card.multi_label)
    if isinstance(predictor, NaiveBayes):
        stored.require(features.projection is None, "counts cannot be projected")
        return Classifier(card, features, predictor, calibration)
    usage = stored.floats(arrays, "usage", len(features.factors), shape.labels, low=0)
    return Classifier(card, features, predictor, calibration, usage)
