import pytest

from .samples import document, write
from .test_tables import DRAW

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_finished_match_shows_its_date_alone(run_import, tmp_path, client):
    run_import(write(tmp_path / "1.json"))
    for path in ("/cup/", "/cup/matches/1/"):
        page = client.get(path).text
        assert "10 Apr" in page
        assert "time tbd" not in page.lower()


def test_each_table_shows_only_the_columns_of_its_format(run_import, tmp_path, client):
    run_import(write(tmp_path / "1.json", document(DRAW)), write(tmp_path / "2.json"))
    _, multi_day, t20 = client.get("/cup/").text.split('<table class="standings')
    assert [(">D<" in each, ">NRR<" in each) for each in (multi_day, t20)] == [
        (True, False),
        (False, True),
    ]
