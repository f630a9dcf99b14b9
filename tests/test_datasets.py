"""Each corpus from its official layout and from a two-column excerpt. The text is made up."""

import io
import json
import tarfile
import zipfile
from itertools import chain

import pytest
from test_splits import assert_nothing_leaks, keys

from reword.corpora import datasets
from reword.corpora.datasets import DatasetSettings, fetch, split
from reword.corpora.downloads import MSCOCO, PARALEX
from reword.corpora.paralex import read_paralex
from reword.errors import LeftOut, RewordError


def settings(name):
    return DatasetSettings(title=name, format=name)


def save(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)


def paralex(data, pairs):
    numbers = sorted(set(chain(*pairs)))
    files = {
        "word_alignments.txt": "".join(
            f"be {a} ?\tbe {b} ?\t0-0\nbe {b} ?\tbe {a} ?\t0-0\n" for a, b in pairs
        ),
        "questions.txt": "cut\n"
        + "".join(f"Is {n}?\tIs {n} ?\tVBZ CD .\tbe {n} ?\n" for n in numbers),
    }
    path = data / PARALEX.name
    path.parent.mkdir(exist_ok=True)
    with tarfile.open(path, "w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(f"wikianswers-paraphrases-1.0/{name}")
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    return path


def captions(images):
    each = ({"image_id": i, "caption": f"Image {i}\nview {n}"} for n in range(5) for i in images)
    return json.dumps({"annotations": list(each)})


@pytest.mark.parametrize("name", ["wikianswers", "mscoco", "twitter"])
def test_a_two_column_file_is_an_excerpt(tmp_path, name):
    save(tmp_path / name / "pairs.tsv", "a\tb\n")
    raw = fetch(settings(name), tmp_path)
    assert (raw.pairs, raw.is_excerpt) == ([("a", "b")], True)


def test_paralex_gives_natural_questions_once_and_wins_over_an_excerpt(tmp_path):
    paralex(tmp_path, [(1, 2), (3, 4)])
    save(tmp_path / "wikianswers/pairs.tsv", "a\tb\n")
    raw = fetch(settings("wikianswers"), tmp_path)
    assert (raw.pairs, raw.is_excerpt) == ([("Is 1?", "Is 2?"), ("Is 3?", "Is 4?")], False)


def test_paralex_keeps_every_pair_among_the_questions_that_it_takes(tmp_path):
    path = paralex(tmp_path, [(1, 2), (3, 4), (4, 5), (2, 3)])
    assert read_paralex(path, enough=2)[2:] == [("Is 2?", "Is 3?")]


def test_a_truncated_archive_is_named(tmp_path):
    path = paralex(tmp_path, [(n, n + 1) for n in range(999)])
    path.write_bytes(path.read_bytes()[:-2000])
    with pytest.raises(RewordError, match=r"tar\.gz is damaged"):
        read_paralex(path)


@pytest.mark.parametrize("zipped", [False, True])
def test_mscoco_trains_on_one_caption_an_image_and_tests_on_two_pairs(
    tmp_path, monkeypatch, zipped
):
    files = {"captions_train2017.json": range(10, 50), "captions_val2017.json": range(3)}
    (tmp_path / "mscoco").mkdir()
    if zipped:
        monkeypatch.setattr(datasets, "MSCOCO", MSCOCO._replace(checksum=None))
        with zipfile.ZipFile(tmp_path / MSCOCO.name, "w") as archive:
            for name, images in files.items():
                archive.writestr(f"annotations/{name}", captions(images))
    else:
        for name, images in files.items():
            save(tmp_path / "mscoco" / name, captions(images))
    train, valid, test, _ = split(fetch(settings("mscoco"), tmp_path), settings("mscoco"), 0)
    assert sorted(test)[:2] == [(f"Image 0 view {n}", f"Image 0 view {n + 1}") for n in (0, 2)]
    trained, validated = ([text.split()[1] for text in part] for part in (train, chain(*valid)))
    assert (len(test), len(trained), len({*trained, *validated})) == (6, 38, 40)
    assert not set(trained) & set(validated)


def test_a_file_that_is_not_mscocos_is_named(tmp_path):
    save(tmp_path / "mscoco/captions_train2017.json", "[1]")
    with pytest.raises(RewordError, match=r"train2017\.json is not an MSCOCO caption file"):
        fetch(settings("mscoco"), tmp_path)


def test_a_tweet_pair_needs_four_votes(tmp_path):
    for part in ("train", "test"):
        lines = (f'"{part} {votes}\tother {votes}\t({votes},6)\turl\n' for votes in (2, 3, 4))
        save(tmp_path / f"twitter/Twitter_URL_Corpus_{part}.txt", "".join(lines))
    raw = fetch(settings("twitter"), tmp_path)
    assert (raw.pairs, raw.test) == ([('"train 4', "other 4")], [('"test 4', "other 4")])
    assert len(raw.sentences) == 6
    save(tmp_path / "twitter/Twitter_URL_Corpus_test.txt", "a\tb\t(4,6)\nc\td\tyes\n")
    with pytest.raises(RewordError, match=r"test\.txt, line 2"):
        fetch(settings("twitter"), tmp_path)


def test_twitter_is_left_out_if_absent_but_half_of_it_is_an_error(tmp_path):
    with pytest.raises(LeftOut, match="only on request"):
        fetch(settings("twitter"), tmp_path)
    save(tmp_path / "twitter/Twitter_URL_Corpus_train.txt", "")
    with pytest.raises(RewordError, match=r"Cannot read .*test\.txt"):
        fetch(settings("twitter"), tmp_path)


@pytest.mark.parametrize("name", ["wikianswers", "mscoco", "twitter"])
def test_the_real_corpora_do_not_leak(real_data, name):
    raw = fetch(settings(name), real_data)
    splits = split(raw, settings(name), seed=0)
    assert_nothing_leaks(splits, raw.pairs)
    assert len(keys(splits.train)) > 5_000
