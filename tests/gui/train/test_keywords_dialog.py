from PySide6.QtWidgets import QFileDialog

from healthread.gui.train.keywords_dialog import KeywordsDialog
from tests.training.tagged import tagged_table


def test_a_keyword_model_is_trained_saved_and_used(writer, monkeypatch, tmp_path):
    table = tagged_table(tmp_path / "tagged.csv")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(table), ""))
    dialog = KeywordsDialog(writer.window, writer.window.session)
    dialog.show()
    assert not dialog.train_button.isEnabled()
    writer.click(dialog, "Choose a table…")
    writer.click(dialog, "Train")
    writer.wait(dialog.banner.message.text)
    assert "Yours does better" in dialog.banner.message.text()
    writer.targets.append(tmp_path / "ours.hrkeys")
    assert dialog.focusWidget() is dialog.save_button
    writer.click(dialog, "Save and use…")
    assert writer.settle().analysis.options.keyword_ranker == str(tmp_path / "ours.hrkeys")
    dialog.method.setCurrentIndex(1)
    assert not dialog.save_button.isEnabled()
