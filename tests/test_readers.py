import pytest

from reword.corpora.downloads import COLA, UPSA
from reword.corpora.readers import read_cola, read_pairs, read_quora, read_upsa
from reword.errors import RewordError
from reword.files import read_lines

QUORA = (
    "id\tqid1\tqid2\tquestion1\tquestion2\tis_duplicate\n"
    '0\t1\t2\t"Is ""tea""\nhot?"\tIs tea warm?\t1\n'
    "1\t3\t4\tWho won?\tWho lost?\t0\n"
    "2\t5\t6\tWhy?\t\t1\n"
)


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "corpus.tsv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.mark.parametrize(
    "text",
    [
        QUORA,
        "\ufeff" + QUORA.replace("\n", "\r\n"),
        QUORA.replace("\t", ";"),
        QUORA.replace("\t1\n", "\tTRUE\n").replace("\t0\n", "\t0.0\n"),
        QUORA.replace("question", "Question").replace("is_duplicate", "IS DUPLICATE"),
        "Exported pairs\n\n" + QUORA + "\n\t\t\t\t\t\n",
    ],
)
def test_quora_as_people_save_it(saved, text):
    duplicates, questions, _ = read_quora(saved(text))
    assert duplicates == [('Is "tea" hot?', "Is tea warm?")]
    assert questions == ['Is "tea" hot?', "Is tea warm?", "Who won?", "Who lost?", "Why?"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (QUORA + "3\t7\t8\tWhat is", "line 6: 4 columns"),
        (QUORA + '3\t7\t8\t"What is', "line 6: unexpected end"),
        (QUORA + "3\t7\t8\ta\tb\tmaybe", "line 6: is_duplicate is 'maybe'"),
        ("<html>Not found</html>", "no header"),
        ("", "no header"),
        (QUORA.encode() + b"caf\xe9", "line 6: not UTF-8"),
        (QUORA.encode() + b"\0\0\0", "NUL"),
    ],
)
def test_damaged_quora_is_named(saved, content, message):
    with pytest.raises(RewordError, match=f"corpus.tsv.*{message}"):
        read_quora(saved(content))


@pytest.mark.parametrize(
    "text",
    [
        'A 5" nail, bent\tA bent nail\nGo\tLeave\n',
        'Source\tReference\r\n\r\nA 5" nail, bent \tA bent nail\t\r\n\t\r\nGo\tLeave',
        '"A 5"" nail, bent"\tA bent nail\nGo\tLeave\n',
        '"A 5"" nail, bent",A bent nail\nGo,Leave\n',
        'Our pairs\n\nsentence 1;sentence 2\n"A 5"" nail, bent";A bent nail\nGo;Leave\n',
    ],
)
def test_pairs_as_people_save_them(saved, text):
    assert read_pairs(saved(text)) == [('A 5" nail, bent', "A bent nail"), ("Go", "Leave")]


@pytest.mark.parametrize("line", ["alone", "a\tb\tc", "a\t"])
def test_a_line_that_is_no_pair_is_named(saved, line):
    with pytest.raises(RewordError, match="line 3: expected two sentences"):
        read_pairs(saved(f"a\tb\n\n{line}\n"))


def test_missing_file_is_named(tmp_path):
    with pytest.raises(RewordError, match=r"Cannot read .*absent\.tsv"):
        read_pairs(tmp_path / "absent.tsv")


def test_upsa_files_are_aligned(real_data):
    pairs, outputs = read_upsa(*(real_data / download.name for download in UPSA))
    aligned = read_lines(real_data / "quora/upsa/aligned.tsv")[1:]
    assert [pair[1].split() for pair in pairs] == [line.split("\t")[1].split() for line in aligned]
    assert len(outputs) == 20_000


def test_cola_sizes(real_data):
    assert [len(part) for part in read_cola(real_data / COLA.name)] == [8551, 1043]
