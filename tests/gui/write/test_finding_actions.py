from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from healthread.vocabulary.word_list import WORD_LIST_STORE, Action, word_list_path
from tests.gui.writer import JARGON


def row_of(writer, words):
    result = writer.settle()
    rows = writer.write.results.fix_first.rows
    return next(r for r in rows if r.isVisible() and result.words(r.fix.first) == words)


def test_working_down_fix_first_by_keyboard_turns_the_verdict(writer):
    writer.paste(JARGON)
    verdict = writer.write.results.verdict.headline
    assert verdict.text() == "Too hard for these readers"
    writer.answers.append(lambda dialog: dialog.ok_button.click())
    writer.press("F7")
    for _ in range(2):
        writer.press("Return")
        writer.settle()
    assert "for redness each day" in writer.text and "Some swelling in your leg" in writer.text
    assert verdict.text() == "Easy enough for these readers"
    assert "Since opening" in writer.write.status.change.text()


def test_replace_all_changes_only_ticked_sentences_in_one_undo_step(writer):
    before = writer.paste(f"{JARGON} Erythema can itch.").analysis.text

    def untick_second(dialog):
        dialog.sentences.item(1).setCheckState(Qt.CheckState.Unchecked)
        dialog.ok_button.click()

    writer.answers.append(untick_second)
    writer.click(row_of(writer, "erythema"), "Replace…")
    assert writer.text == before.replace("for erythema", "for redness").replace(
        "Erythema", "Redness"
    )
    writer.choose("Undo")
    assert writer.text == before


def test_a_double_click_acts_once(writer):
    writer.paste("Look for edema. Look for erythema.")
    button = writer.write.results.fix_first.rows[0].keep
    QTest.mouseClick(button, Qt.MouseButton.LeftButton)
    writer.settle()
    QTest.mouseDClick(button, Qt.MouseButton.LeftButton)
    assert len(writer.marked()) == 1


def test_explaining_adds_brackets_once_and_quiets_the_term(writer):
    before = writer.paste(JARGON).analysis.text
    writer.press("Ctrl+Home", "F8")
    writer.click(writer.write.popup, "Explain")
    assert writer.text.count("erythema (") == 1
    assert "erythema" not in writer.marked()
    writer.press("Ctrl+Z")
    assert writer.text == before


def test_keeping_a_term_lists_it_and_can_be_undone(writer):
    before = writer.paste(JARGON).analysis.text
    writer.click(row_of(writer, "erythema"), "Keep")
    assert "erythema" not in writer.marked()
    assert WORD_LIST_STORE.load(word_list_path()).find("erythema").action is Action.KEEP
    syllables = writer.settle().analysis.readability.counts.syllables
    writer.choose("Score without the terms that we keep")
    assert writer.settle().analysis.readability.counts.syllables == syllables - 6
    writer.choose("Undo")
    assert writer.marked().count("erythema") == 2
    assert writer.text == before
    writer.choose("Redo")
    assert "erythema" not in writer.marked()


def test_an_unsafe_dose_comes_first_and_is_only_shown(writer):
    before = writer.paste(f"{JARGON} Take .5 mg at night.").analysis.text
    row = writer.write.results.fix_first.rows[0]
    assert row.advice.text().startswith("Safety")
    writer.click(row, "Show")
    assert writer.tinted().startswith(".5") and writer.editor.hasFocus()
    writer.press("Return")
    assert writer.text == before
    writer.type("0")
    assert "Take 0.5 mg" in writer.text


def test_hovering_after_an_emoji_shows_the_card_and_replaces_the_right_letters(writer):
    writer.paste("🙂🙂 Look for erythema today.")
    inside = writer.editor.document().find("thema")
    inside.setPosition(inside.selectionStart())
    QTest.mouseMove(writer.editor.viewport(), writer.editor.cursorRect(inside).center())
    popup = writer.write.popup
    writer.wait(popup.isVisible)
    assert "not clinically reviewed" in popup.source.text()
    writer.click(popup, "redness")
    assert writer.text == "🙂🙂 Look for redness today."


def test_keys_go_round_all_findings_both_ways(writer):
    writer.paste(JARGON)
    starts = [finding.start for finding in writer.settle().findings]
    writer.press("Ctrl+Home")
    visited = []
    for key in (*["F8"] * (len(starts) + 1), "Shift+F8"):
        writer.press(key)
        visited.append(writer.write.popup.finding.start)
    assert visited == [*starts, starts[0], starts[-1]]
    writer.press("Escape")
    assert writer.editor.hasFocus() and writer.write.popup.isHidden()


def test_a_fix_for_older_text_does_nothing(writer):
    writer.paste(JARGON)
    finding = writer.finding("edema")
    writer.press("Ctrl+Home")
    writer.type("Now: ")
    writer.write.fixes.replace(finding)
    assert "Some edema" in writer.text


def test_a_clinic_can_correct_approve_and_share_its_wording(writer, tmp_path):
    writer.paste(JARGON)

    def correct(dialog):
        dialog.form.alternatives.setText("red skin")
        dialog.form.approved.setChecked(True)
        writer.targets.append(tmp_path / "ours.csv")
        writer.click(dialog, "Export…")
        writer.click(dialog, "Close")

    writer.answers.append(correct)
    writer.press("Ctrl+Home", "F8")
    writer.click(writer.write.popup, "Edit")
    writer.settings.approved_only = True
    assert writer.finding("erythema").wordings == ("red skin",)
    assert writer.finding("edema").wordings == ()
    assert "red skin" in (tmp_path / "ours.csv").read_text("utf-8")


def test_a_card_that_follows_a_smaller_one_has_room_for_all_its_parts(writer):
    writer.paste("Take .5 mg of lorazepam at night.")
    writer.press("Ctrl+Home", "F8", "F8")
    popup = writer.write.popup
    assert popup.title.text() == "lorazepam"
    popup.layout().activate()
    assert popup.buttons[0].geometry().bottom() < popup.source.y()


def test_a_click_outside_the_card_closes_it(writer):
    writer.paste(JARGON)
    writer.press("Ctrl+Home", "F8")
    window, popup = writer.window, writer.write.popup
    for part, stays in ((popup.title, True), (writer.write.results.verdict, False)):
        point = part.mapTo(window, part.rect().center())
        QTest.mouseClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=point)
        assert popup.isVisible() == stays


def test_a_safety_message_is_shown_whole(writer):
    writer.paste("Take 5.0 mg at night for paroxysmal nocturnal dyspnea.")
    advice = writer.write.results.fix_first.rows[0].advice
    writer.wait(lambda: 0 < advice.heightForWidth(advice.width()) <= advice.height())
    assert advice.text().endswith(writer.finding("5.0 mg").message)


def test_arrow_keys_show_each_fix_in_the_text_and_the_focus_stays_in_the_list(writer):
    writer.paste(JARGON)
    writer.press("F7")
    assert writer.tinted() == "erythema"
    writer.press("Down", "Down")
    assert writer.tinted() == "edema"
    writer.press("Return")
    assert "Some swelling" in writer.text
    fix_first = writer.write.results.fix_first
    assert fix_first.rows[0].act.hasFocus()
    writer.press("Tab", "Return")
    assert writer.marked() == [] and fix_first.nothing.hasFocus()


def test_the_tint_goes_when_the_text_cursor_leaves_it(writer):
    writer.paste(JARGON)
    writer.press("Ctrl+Home", "F8", "Escape", "Right")
    assert writer.tinted() == "erythema"
    writer.press("End")
    assert writer.editor.extraSelections() == []


def test_replace_all_mends_each_article_and_keeps_bold_to_its_word(writer):
    page = "<h1>Cuts</h1><p>You have an <b>abrasion</b>.</p><ul><li>Wash the abrasion.</li></ul>"
    before = writer.paste("Cuts", page)
    previews = []

    def confirm(dialog):
        previews.append(dialog.sentences.item(0).data(Qt.ItemDataRole.AccessibleTextRole))
        dialog.ok_button.click()

    writer.answers.append(confirm)
    writer.click(row_of(writer, "abrasion"), "Replace…")
    _, first, second = writer.blocks
    assert previews == [first.text] == ["You have a scrape."]
    assert (first.bold, second.text) == (((11, 17),), "Wash the scrape.")
    assert writer.tinted() == "scrape"
    assert "in 2 places" in writer.write.status.message.text()
    writer.choose("Undo")
    assert writer.blocks == before.analysis.document.blocks
