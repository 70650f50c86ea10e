import pytest

from healthread.documents.source import Source
from healthread.library.address_lists import find_addresses, read_addresses
from healthread.storage.errors import HealthreadError


def test_web_addresses_are_found_in_any_list():
    pasted = """Our pages (see https://clinic.example/flu).
        www.clinic.example/asthma#top, clinic.example
        clinic.example/falls
        https://clinic.example/a,https://clinic.example/flu
        Write to nurse@www.clinic.example or read notes.pdf first"""
    assert list(map(str, find_addresses(pasted))) == [
        "https://clinic.example/flu",
        "https://www.clinic.example/asthma",
        "https://clinic.example/falls",
        "https://clinic.example/a",
    ]


def test_web_addresses_are_read_from_a_table(tmp_path):
    table = tmp_path / "pages.csv"
    table.write_text("Page;Address\r\nFlu;https://clinic.example/flu\r\n", "utf-16")
    assert read_addresses(table) == [Source.given("https://clinic.example/flu")]
    table.write_text("Page;Owner\nFlu;Ward 4\n")
    with pytest.raises(HealthreadError, match="has no web addresses"):
        read_addresses(table)
