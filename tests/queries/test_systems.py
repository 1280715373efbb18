from catalog.formats.curation import ResultEntry
from catalog.queries.reports.systems import system_of


def test_a_method_is_a_fact_only_where_the_quote_has_it_as_the_subject():
    cases = {
        "On Kerbs, Heron-7B reaches 61.5.": "Heron-7B",
        "Heron reaches more than 61.5.": "Heron",
        "Our model reaches 61.5.": "Heron (assumed)",
        "We reach 61.5, which shows the worth of Heron.": "Heron (assumed)",
        "Heron reaches 70, while a plain model stays at 61.5.": "Heron (assumed)",
        "Heron trains faster than a plain model (accuracy 61.5).": "",
        "Heron reaches 70, compared to 61.5.": "",
    }
    assert {quote: str(system_of(ResultEntry(value=61.5), quote, ["Heron"])) for quote in cases} == cases
    assert str(system_of(ResultEntry(value=61.5), "Wren reaches 61.5.", ["Heron", "Wren"])) == "Wren"
    assert str(system_of(ResultEntry(value=61.5, system="Stork"), "Heron beats its 61.5.", ["Heron"])) == "Stork"
