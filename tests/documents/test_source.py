import pytest

from healthread.documents.source import Source


@pytest.mark.parametrize(
    ("source", "name"),
    [
        (Source.given("leaflets/flu.pdf"), "flu.pdf"),
        (Source.given(" HTTPS://example.org/flu/ "), "example.org/flu"),
        (Source.unsaved("0a1b"), "Untitled"),
        (Source.unsaved(), "Untitled"),
    ],
)
def test_each_kind_has_a_name_and_comes_back_from_its_stored_form(source, name):
    assert source.name == name
    assert Source.stored(str(source)) == source


def test_two_ways_to_one_document_are_one_source(tmp_path):
    direct, roundabout = tmp_path / "a.txt", tmp_path / "b" / ".." / "a.txt"
    assert Source.given(direct).canonical() == Source.given(roundabout).canonical()
    page = Source.given("https://me@www.Example.org/flu#top").canonical()
    assert (str(page), page.folder) == ("https://me@www.Example.org/flu", "example.org")
