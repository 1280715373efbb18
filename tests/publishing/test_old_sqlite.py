import sqlite3

import pytest

from catalog.publishing.target import NotPublished, Target


def test_an_old_sqlite_is_named(monkeypatch, tmp_path):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    with pytest.raises(NotPublished, match=r"needs SQLite 3\.33 or later, and this Python has 3\.31\.1"):
        Target(f"sqlite:///{tmp_path}/analysis.db")
    assert str(Target("postgresql://user@127.0.0.1/name")) == "name on 127.0.0.1"
