import hashlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pooch
import pytest

from reword.corpora.downloads import COLA, UPSA, Download, obtain
from reword.errors import RewordError

CHECKSUM = f"sha256:{hashlib.sha256(b'official').hexdigest()}"


@pytest.fixture
def download(tmp_path, monkeypatch):
    """A file on a local server, with an empty cache."""
    monkeypatch.setattr(pooch, "os_cache", lambda name: tmp_path / "cache")
    (tmp_path / "served.txt").write_bytes(b"official")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield Download(
            "set/file.txt", f"http://127.0.0.1:{server.server_port}/served.txt", CHECKSUM
        )
        server.shutdown()


def test_a_download_is_made_once(download, tmp_path):
    assert obtain(download, tmp_path / "data").read_bytes() == b"official"
    (tmp_path / "served.txt").unlink()
    assert obtain(download, tmp_path / "data").read_bytes() == b"official"


@pytest.mark.parametrize("fault", [lambda p: p.unlink(), lambda p: p.write_bytes(b"offi")])
def test_a_failed_download_says_which_file_goes_where(download, tmp_path, fault):
    fault(tmp_path / "served.txt")
    with pytest.raises(RewordError) as error:
        obtain(download, tmp_path / "data")
    assert f"Get {download.url}\nand save it as {tmp_path / 'data/set/file.txt'}" in str(
        error.value
    )


def test_a_local_file_must_match_unless_it_may_be_an_excerpt(download, tmp_path):
    local = tmp_path / download.name
    local.parent.mkdir()
    local.write_bytes(b"offi")
    assert obtain(download, tmp_path, allow_excerpt=True) == local
    with pytest.raises(RewordError, match=r"file\.txt is damaged"):
        obtain(download, tmp_path)


def test_checksums_match_the_real_files(real_data):
    assert all(download.matches(real_data / download.name) for download in (COLA, *UPSA))
