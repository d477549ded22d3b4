import subprocess
import sys

SCRIPT = "from styleprofile import languages; print(languages.likelihoods('Das ist sehr schön.'))"


def likelihoods():
    return subprocess.check_output([sys.executable, "-c", SCRIPT], text=True)


def test_the_mapped_tables_score_as_the_packed_ones_and_outlive_damage(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HOME", str(tmp_path))
    unpacked = likelihoods()
    assert unpacked.startswith("{'de'")
    assert likelihoods() == unpacked
    largest = max(tmp_path.rglob("*.npy"), key=lambda path: path.stat().st_size)
    largest.write_bytes(largest.read_bytes()[:1000])
    assert likelihoods() == unpacked
    assert largest.stat().st_size > 1000
