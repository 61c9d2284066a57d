import csv
import io
from datetime import UTC, datetime, timedelta, timezone

import pytest

from arena.services.common.csv_export import to_csv


def read_back(content: bytes, separator: str = ",") -> list[list[str]]:
    text = io.StringIO(content.decode("utf-8-sig"), newline="")
    return list(csv.reader(text, delimiter=separator))


def test_the_file_has_a_byte_order_mark_and_windows_line_ends():
    content = to_csv(["Bot", "Score"], iter([['Zoë, "the" bot', -3]]))
    assert content == '\ufeffBot,Score\r\n"Zoë, ""the"" bot",-3\r\n'.encode()


@pytest.mark.parametrize(
    ("value", "cell"),
    [
        (None, ""),
        (True, "TRUE"),
        (0, "0"),
        (-1.5, "-1.5"),
        (float("-inf"), ""),
        (float("nan"), ""),
        (datetime(2030, 1, 2, 3, 4, 5, 6, UTC), "2030-01-02T03:04:05+00:00"),
        (datetime(2030, 1, 2, tzinfo=timezone(timedelta(hours=-5))), "2030-01-02T00:00:00-05:00"),
        (datetime(2030, 1, 2), "2030-01-02T00:00:00+00:00"),
        ("well-made@example.org", "well-made@example.org"),
        ("007", "007"),
        ("-5", "'-5"),
        (" =1+1", "' =1+1"),
        ("a;=1+1", "a;'=1+1"),
        ("a\r\nb", "a\nb"),
        ("a\0\ud800", "a\\x00\\ud800"),
    ],
)
def test_values(value, cell):
    assert read_back(to_csv(["a", "b"], [[1, value]]))[1] == ["1", cell]


@pytest.mark.parametrize("formula", ["=1+1", "+1", "-x", "@SUM(A1)", "\uff1d1"])
def test_text_is_no_formula_whatever_separator_the_spreadsheet_expects(formula):
    starts = ["", " ", "\t", "\r", "\n ", "\xa0", '"', "a,", "a; ", 'a;"', "a\t", "a\n", "a\r"]
    texts = [start + formula for start in starts]
    content = to_csv(texts, [texts, *(["x", text] for text in texts)])
    for separator in ",;\t":
        cells = [cell for row in read_back(content, separator) for cell in row]
        assert not [cell for cell in cells if cell.lstrip().startswith(formula[0])]
