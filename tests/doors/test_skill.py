from moot.verbs.doors.cli import run


def test_installing_keeps_the_users_other_files_and_can_be_repeated(tmp_path):
    (tmp_path / "moot").mkdir()
    (tmp_path / "moot" / "notes.txt").write_text("mine")
    assert run(["skill", "install", str(tmp_path)]) == 0
    assert run(["skill", "install", str(tmp_path)]) == 0
    assert (tmp_path / "moot" / "notes.txt").read_text() == "mine"
    assert (tmp_path / "moot" / "SKILL.md").read_text().startswith("---\nname: moot\ndescription: ")


def test_an_edited_skill_is_never_overwritten(tmp_path, capsys):
    run(["skill", "install", str(tmp_path)])
    skill = tmp_path / "moot" / "SKILL.md"
    edited = skill.read_text().replace("# Holding", "# My way of holding")
    skill.write_text(edited)
    assert run(["skill", "install", str(tmp_path)]) == 2
    assert "not-ours" in capsys.readouterr().err
    assert skill.read_text() == edited
