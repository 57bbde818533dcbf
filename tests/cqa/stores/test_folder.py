import pytest

from askedbefore import Archive, AskedBeforeError
from cqa.stores import store_at
from cqa.stores.embedded import snapshot
from cqa.stores.protocol import Creation, Manifest
from tests.helpers import DEMO, cli, filler, thread


@pytest.mark.parametrize("replace", [False, True])
def test_a_folder_of_other_files_is_left_alone(tmp_path, replace):
    (tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(AskedBeforeError, match="not an archive"):
        Archive(tmp_path).index(DEMO, replace=replace)
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]


def test_replacing_keeps_a_users_file_inside_the_archive(tmp_path):
    Archive(tmp_path).index(DEMO, limit=1, embeddings=False)
    (tmp_path / "generation-notes").mkdir()
    Archive(tmp_path).index(DEMO, limit=2, embeddings=False, replace=True)
    assert len(list(tmp_path.glob("generation-*"))) == 2
    assert (tmp_path / "generation-notes").exists()


def test_a_second_writer_is_refused_while_asking_works(archive_of):
    archive = archive_of(thread("1", "How do I wax skis?"))
    with store_at(archive.where).writing():
        refused = cli("index", DEMO, "--archive", archive.where)
        assert archive.ask("how do i wax skis").answer == "Answer 1"
    assert refused.returncode == 1
    assert "Another process is writing" in refused.stderr


def test_another_encoder_is_named_and_export_still_works(tmp_path):
    archive = Archive(tmp_path)
    with store_at(archive.where).writing(Creation(Manifest("other/model"))):
        pass
    for use in (lambda: archive.ask("why"), lambda: archive.index(DEMO)):
        with pytest.raises(AskedBeforeError, match="other/model"):
            use()
    assert list(archive.export()) == []


def test_a_reader_outlives_its_generation(archive_of):
    archive = archive_of(thread("1", "How do I wax skis?"), thread("2", "Why bake?"))
    archive.entities.add("Acme", "Anvils")
    reader = store_at(archive.where).open()
    aliases = reader.read_state("added-aliases")
    archive.remove("2")
    assert not reader.folder.exists()
    assert (len(list(reader.threads())), reader.read_state("added-aliases")) == (2, aliases)


def test_a_large_archive_is_read_in_slices_that_miss_nothing(archive_of, monkeypatch):
    monkeypatch.setattr(snapshot, "_SLICE", 2)
    threads = [one | {"other_subjects": [f"tuning {one['id']}"]} for one in filler(40)]
    archive = archive_of(*threads, embeddings=False)
    archive.remove("f0")
    reader = store_at(archive.where).open()
    assert (len(list(reader.threads())), len(list(reader.scan()))) == (39, 78)
