import pytest

from catalog.models import Paper, TableResult
from catalog.queries.audit.numbers import check_numbers
from catalog.queries.audit.table_numbers import read_numbers
from catalog.services.taxonomy.vocabulary import current_vocabulary
from tests.boards import add_paper, add_table, line
from tests.manuscript.projects import read
from tests.papers import import_records

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]


def audit(source, *rows, header="EM & F1", caption="Results on the SQuAD test set.", text="", itself=()):
    lines = [f"Model & {header}", *rows, "Tern (ours)" + " & 50.5" * (header.count("&") + 1)]
    body = " \\\\\n".join(lines)
    table = rf"\begin{{table}}\caption{{{caption}}}\begin{{tabular}}{{lcc}}{body}\end{{tabular}}\end{{table}}"
    manuscript = read(f"{text}\n\n{table}")
    cited = {at: source for at, key in enumerate(manuscript.keys) if key == "moss"}
    return check_numbers(manuscript, cited, read_numbers(manuscript, current_vocabulary()), itself)


def kinds(*arguments, **options):
    return " ".join(finding.kind for finding in audit(*arguments, **options))


def test_credited_numbers_are_compared_with_the_cited_papers_tables():
    source = add_paper("Deep Moss Layers", 2016, on="SQuAD")
    rows = line("FernNet", "61.2", "70.9"), line("MossNet", "71.34", "80.6", own=True)
    table = add_table(source, *rows, on="SQuAD", status="confirmed")
    moss = r"MossNet \cite{moss}"

    same, other = audit(source, f"{moss} & 71.3 & 86.0")
    assert (same.kind, same.key, same.is_checked) == ("agrees", "moss", True)
    assert (other.kind, other.value, other.catalog_value) == ("differs", 86.0, 80.6)
    assert other.url == table.results.get(written="80.6").get_absolute_url()
    assert kinds(source, f"{moss} & 0.713 & 0.806") == "agrees agrees"
    assert kinds(source, f"{moss} & 78.1", header="F1") == "differs"
    assert kinds(source, f"{moss} & 80.6 & 71.3") == "differs differs"  # the wrong columns
    assert kinds(source, f"{moss} & 61.2 & 70.9") == "differs differs"  # the wrong row

    assert kinds(source, "MossNet & 71.3 & 80.9", text=r"We compare with MossNet~\cite{moss}.") == "agrees differs"
    taken = r"Results on the SQuAD test set. Baselines are taken from \cite{moss}."
    assert kinds(source, "FernNet & 61.2 & 79.0", caption=taken) == "agrees differs"
    assert kinds(source, "FernNet & 61.2 & 79.0") == ""

    assert kinds(source, f"{moss} & 68.8 & 77.9") == "unchecked unchecked"
    assert kinds(source, f"{moss} & 80.1", header="F1", caption="Results on the SQuAD dev set.") == "unchecked"
    assert kinds(source, f"{moss} & 80.6", header="BLEU", caption="Results on WMT14.") == "unchecked"
    assert kinds(source, r"MossNet (ensemble) \cite{moss} & 82.6", header="F1") == "unchecked"
    [rerun] = audit(source, rf"{moss}$^\dagger$ & 80.1", header="F1", caption=r"SQuAD test. $\dagger$: our re-run.")
    assert "ran this system themselves" in rerun.reason
    [absent] = audit(source, r"PineNet \cite{pine} & 80.6", header="F1")
    assert (absent.key, absent.reason) == ("pine", "the cited paper is not in the catalog")
    assert kinds(source, f"{moss} & 80.6", header="F1", itself=[source]) == "unchecked"

    TableResult.objects.filter(written="80.6").update(is_rejected=True)
    assert kinds(source, f"{moss} & 80.6", header="F1") == "unchecked"


def test_an_abstract_is_a_source_and_an_error_rate_is_an_accuracy():
    abstract = "We propose MossNet, a small network. MossNet reaches an accuracy of 94.3% on CIFAR-10."
    import_records({"title": "Deep Moss Layers", "abstract": abstract})
    source = Paper.objects.get()

    def finding(written, header):
        return audit(source, rf"MossNet \cite{{moss}} & {written}", header=header, caption="Results on CIFAR-10.")[0]

    assert finding("5.7", "Error").kind == "agrees"
    changed = finding("93.4", "Accuracy")
    assert (changed.kind, changed.catalog_place, changed.is_checked) == ("differs", "abstract", False)
