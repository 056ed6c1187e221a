import asyncio

import pytest

from rejoinder.knowledge.folders import KnowledgeFolder
from rejoinder.knowledge.search.index import Index
from rejoinder.knowledge.search.ranking import rank


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "docs").mkdir()
    return tmp_path / "docs"


@pytest.fixture
def index_files(folder):
    """Writes files, and returns a function that searches their folder by words."""

    def index_files(files, url=None):
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        index = Index(KnowledgeFolder(folder, "docs", url).reader(None))

        def search(question):
            asyncio.run(index.update())
            return rank([index], question, 100)

        return search

    return index_files
