from loaders.graphs import semmeddb
from loaders.graphs.statements import Paper


def test_numbers_as_a_spreadsheet_formats_them():
    table = 'PMID,PYEAR\n"31,000,001","1,999"\n'
    assert list(semmeddb.read(table.splitlines(), table, "a.csv")) == [Paper("PMID:31000001", 1999)]
