"""Corpus files, from the user's data folder or else from their official addresses."""

from pathlib import Path
from typing import NamedTuple

import pooch

from reword.errors import RewordError


class Download(NamedTuple):
    name: str  # its path within a data folder
    url: str
    checksum: str | None  # algorithm:digest, if one is known

    def matches(self, path: Path) -> bool:
        if self.checksum is None:
            return True
        algorithm, digest = self.checksum.split(":")
        return bool(pooch.file_hash(str(path), alg=algorithm) == digest)


def _upsa(name: str, sha256: str) -> Download:
    commit = "4c22da9d937ee7381447b5731cea379d6c7aebd4"
    url = f"https://raw.githubusercontent.com/Liuxg16/UPSA/{commit}/quora-results/{name}"
    return Download(f"quora/upsa/{name}", url, f"sha256:{sha256}")


QUORA = Download(
    "quora/quora_duplicate_questions.tsv",
    "http://qim.fs.quoracdn.net/quora_duplicate_questions.tsv",
    "md5:b6d5672bd9dc1e66ab2bb020ebeafb8d",
)
UPSA = (
    _upsa("origin.txt", "19172b4b53f6b7c0754abd6efed3ab2d41897e06bbffcf0bb184667c342ba2aa"),
    _upsa("ref.txt", "df34ff5e3db4734734aa88674656c442db327cdc1cc31d763754b9cb27fce67f"),
    _upsa("gen.txt", "73ce8b7b00126e601f589c51a810e9974da801fbcc391f7bed746f84ef1666d7"),
)
PARALEX = Download(
    "wikianswers/wikianswers-paraphrases-1.0.tar.gz",
    "http://knowitall.cs.washington.edu/paralex/wikianswers-paraphrases-1.0.tar.gz",
    None,
)
MSCOCO = Download(
    "mscoco/annotations_trainval2017.zip",
    "http://images.cocodataset.org/annotations/annotations_trainval2017.zip",
    "sha256:113a836d90195ee1f884e704da6304dfaaecff1f023f49b6ca93c4aaae470268",
)
COLA = Download(
    "cola/cola_public_1.1.zip",
    "https://nyu-mll.github.io/CoLA/cola_public_1.1.zip",
    "sha256:2cf856f46df11c143d38e0cf2f9f34ff2fdb088c521cd859f5c4b9581683278b",
)


def obtain(download: Download, data: Path, *, allow_excerpt: bool = False) -> Path:
    """The file in `data` if it is there, else a download kept in the user's cache."""
    local = data / download.name
    if local.exists():
        if not (allow_excerpt or download.matches(local)):
            raise RewordError(
                f"{local} is damaged: its checksum is not {download.checksum}. "
                f"Replace it with {download.url}."
            )
        return local
    try:
        cached = pooch.retrieve(
            download.url,
            download.checksum,
            fname=local.name,
            path=pooch.os_cache("reword") / Path(download.name).parent,
            progressbar=True,
        )
    except (OSError, ValueError) as error:
        raise RewordError(
            f"{download.name} is not in the data folder, and the download failed ({error}).\n"
            f"Get {download.url}\nand save it as {local.absolute()}"
        ) from None
    return Path(cached)
