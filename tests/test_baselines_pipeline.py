"""The searches, domain adaptation, RIPER, missing corpora and the human study, in one workspace."""

import shutil
from types import SimpleNamespace

import pandas as pd
import pytest
from runners import DVC, SNAKEMAKE, params_of, run, small_workspace, started

from reword.corpora.corpus import HeldOut
from reword.corpora.transfer import Transfer
from reword.pipeline.outputs import sample_rows
from reword.pipeline.provenance import PACKAGE
from reword.study.key import Key
from reword.text.normalize import identity

TO_TABLES = (*SNAKEMAKE, "--until", "tables", "ratings")


@pytest.fixture(scope="module")
def finished(tmp_path_factory, tiny_encoder):
    workspace = small_workspace(tmp_path_factory.mktemp("baselines") / "workspace", tiny_encoder)
    data = shutil.copytree(PACKAGE / "corpora/demo", workspace / "data")
    # The corpus that gives the pairs holds all of the other, its test sentences included.
    with (data / "scenes.tsv").open("a") as scenes:
        scenes.write((data / "helpdesk.tsv").read_text())
    with params_of(workspace) as params:
        params.update(data="data", systems=["vae"])
        params["datasets"]["twitter"] = {"title": "Twitter", "format": "twitter"}
        params["search"]["sample_size"] = 20
        del params["search"]["systems"]["cgmh"]
        for name in ("pointer_generator", "mtl", "mtl_copy", "dnpg"):
            del params["adaptation"]["systems"][name]
        params["adaptation"]["schedule"]["steps_per_epoch"] = 2
        params["study"].update(systems=["upsa", "vae"], sources=6)
        sizes = {"split": "pairs", "train_size": 300, "valid_size": 10, "test_size": 10}
        params["supervised"]["datasets"] = {
            "paired": {"title": "Paired", "format": "pairs", "file": "helpdesk.tsv", **sizes},
            "paranmt": {"title": "ParaNMT", "format": "paranmt", **sizes},
        }
        params["supervised"]["runs"]["extra"] = {"datasets": ["paired"], "systems": ["riper_v1k"]}
        params["supervised"]["systems"]["riper_v1k"]["schedule"]["steps_per_epoch"] = 2
    run(workspace, *TO_TABLES)
    return workspace


@pytest.fixture
def workspace(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "copy")


def test_a_search_shares_its_sample_with_every_other_system(finished):
    scores = pd.read_csv(finished / "results/scores.csv")
    adapted = ["copy", "transformer_copy", "shallow_fusion", "vae"]
    assert scores.groupby(["dataset", "n"])["system"].agg(list).to_dict() == {
        ("helpdesk", 72): adapted,
        ("helpdesk_sample", 20): [*adapted, "upsa"],
        ("paired", 10): ["copy", "riper_v1k"],
        ("scenes", 144): ["copy", "vae"],
        ("scenes_sample", 20): ["copy", "vae", "upsa"],
    }


@pytest.mark.parametrize(("size", "searched"), [(None, 40), (99, 40), (20, 40), (19, 19)])
def test_a_test_set_of_at_most_twice_the_sample_is_searched_whole(size, searched):
    settings = {"search.sample_size": size, "preprocess.split_seed": 0}
    stage = SimpleNamespace(setting=lambda key, _: settings[key])
    assert len(set(sample_rows(stage, 40))) == searched


def test_riper_fills_its_own_tables(finished):
    table = pd.read_csv(finished / "results/tables/riper_table_2.csv")
    assert table["System"].tolist() == ["Copy of the source", "V1K"]
    assert table["BLEU-2 low"][0] < table["BLEU-2"][0] < table["BLEU-2 high"][0]
    assert pd.read_csv(finished / "results/tables/riper_table_5.csv")["Tokens"].tolist() == [96]


def test_a_corpus_that_cannot_be_downloaded_is_left_out_with_its_reason(finished):
    assert "needs a browser" in (finished / "logs/score_copy@paranmt.log").read_text()
    assert "only on request" in (finished / "logs/score@twitter-vae.log").read_text()


def test_no_pair_to_learn_from_holds_a_sentence_that_the_target_holds_out(finished):
    transfer = Transfer.load(finished / "work/transfer/helpdesk")
    learnt = {identity("".join(words)) for words in transfer.sources + transfer.targets}
    assert learnt & {identity("".join(words)) for words in transfer.unpaired}
    for part in ("valid", "test"):
        held_out = HeldOut.load(finished / "work/heldout/helpdesk", part)
        assert learnt.isdisjoint(map(identity, held_out.sources + held_out.references))


def test_a_sheet_reruns_only_the_import_and_outlives_its_export(workspace):
    table = workspace / "results/tables/pup_table_4.md"
    assert "No ratings have been collected" in table.read_text()
    key = Key.load(workspace / "work/study/key.json")
    blank, returned = (
        workspace / f"study/exports/{key.export}/sheet.csv",
        workspace / "study/returned",
    )
    # Made-up ratings, typed into the exported file itself.
    sheet = pd.read_csv(blank).assign(rater="test", **dict.fromkeys(key.rating_columns, 2))
    sheet.to_csv(blank, index=False)
    shutil.copy(blank, returned)
    assert started(run(workspace, *TO_TABLES)) <= {"study", "ratings"}
    assert "| Collected here | Helpdesk | VAE | 2.00" in table.read_text()
    shutil.copy(returned / "sheet.csv", returned / "again.csv")
    output = run(workspace, *TO_TABLES, succeeds=False)
    assert started(output) == {"ratings"}
    assert "sheet.csv, row 2: test has rated" in output
    (returned / "again.csv").unlink()

    with params_of(workspace) as params:
        params["study"]["sources"] = 5
    output = run(workspace, *DVC, "ratings", succeeds=False)
    assert f"sheet.csv, row 2: this is from export {key.export}" in output
    with params_of(workspace) as params:
        params["ratings"]["export"] = key.export
    run(workspace, *DVC, "ratings")
    assert "of an earlier export" in table.read_text()
    assert blank.read_bytes() == (returned / "sheet.csv").read_bytes()
