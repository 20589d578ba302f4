import pytest

from croupier.cli.files import read_lines
from croupier.config.decoding import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("text", ["P:4♥ B:K♠ P:A♦ B:6♣\n", "4H\u200b KS\n", "4♡,K♤,A♢,6♧,,\n", "4H KS # Иван\n", ""])
def test_signs_that_prose_would_not_have_come_back_whole(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_logs_first_accent_may_come_late(tmp_path, encoding):
    lines = ["9H 8S KD KC\n"] * 2000 + ['bank:1\xa0000€ relief("Hélène")\n']
    (tmp_path / "log").write_bytes("".join(lines).encode(encoding))
    assert list(read_lines(tmp_path / "log", 100)) == lines
