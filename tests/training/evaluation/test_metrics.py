import random

import pytest
from sklearn import metrics
from sklearn.preprocessing import MultiLabelBinarizer

from healthread.training.evaluation.evaluation import Evaluation, Trial, Trust, recommend
from healthread.training.evaluation.metrics import Scores, clear_lead, proportion
from healthread.training.evaluation.schemes import Scheme

LABELS = ("a", "b", "c")


def evaluation(right, total, cautions=()):
    truth = [(LABELS[number % 2],) for number in range(total)]
    predicted = truth[:right] + [("c",)] * (total - right)
    scores, guess = Scores(LABELS, truth, predicted), Scores(LABELS, truth, [("a",)] * total)
    return Evaluation(Scheme.KFOLD, "", cautions, scores, "a", guess, False)


@pytest.mark.parametrize("most", [1, 2])
def test_figures_equal_scikit_learns(most):
    chance = random.Random(0)
    truth, predicted = (
        [tuple(chance.sample(LABELS, chance.randint(1, most))) for _ in range(80)] for _ in "12"
    )
    scores = Scores(LABELS, truth, predicted)
    pair = [MultiLabelBinarizer(classes=LABELS).fit_transform(x) for x in (truth, predicted)]
    assert scores.accuracy.value == pytest.approx(metrics.accuracy_score(*pair))
    assert scores.macro_f1 == pytest.approx(metrics.f1_score(*pair, average="macro"))
    assert scores.micro_f1 == pytest.approx(metrics.f1_score(*pair, average="micro"))
    if most == 1:
        assert scores.confusion == metrics.confusion_matrix(*(x.argmax(1) for x in pair)).tolist()


def test_wilsons_interval():
    assert proportion(8, 10) == pytest.approx((0.8, 0.490, 0.943), abs=0.001)
    assert proportion(10, 10) == pytest.approx((1, 0.722, 1), abs=0.001)


def test_one_failing_source_widens_the_intervals():
    truth, predicted = [("a",)] * 400, [("a",)] * 300 + [("b",)] * 100
    by_source = Scores(LABELS, truth, predicted, [f"s{number // 100}" for number in range(400)])
    assert Scores(LABELS, truth, predicted).accuracy.low > 0.7
    assert by_source.accuracy.low <= 0.5
    assert by_source.by_label["a"].recall.low <= 0.5


@pytest.mark.parametrize(
    ("right", "total", "cautions", "trust"),
    [
        (95, 100, (), Trust.GOOD),
        (95, 100, ("One source.",), Trust.CARE),
        (68, 100, (), Trust.CARE),
        (55, 100, (), Trust.POOR),
        (5, 6, (), Trust.POOR),
    ],
)
def test_trust_needs_a_sure_lead_over_guessing_in_a_fair_test(right, total, cautions, trust):
    assert evaluation(right, total, cautions).verdict.trust is trust


def test_a_lead_is_clear_only_beyond_luck():
    assert clear_lead([True] * 3, [False] * 3) == 0
    assert clear_lead([True] * 8, [False] * 8) == 1
    assert clear_lead([False] * 8, [True] * 8) == -1


@pytest.mark.parametrize(("right", "winner"), [(89, "nb"), (80, "mlp")])
def test_the_simpler_learner_is_recommended_if_it_is_about_as_good(right, winner):
    ranking = [Trial("mlp", evaluation(90, 100)), Trial("nb", evaluation(right, 100))]
    assert recommend(ranking).learner == winner
