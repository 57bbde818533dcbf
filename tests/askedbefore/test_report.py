import base64
import re
from xml.etree import ElementTree

import pytest

from askedbefore import AskedBeforeError
from askedbefore.evaluation.display import Plot
from askedbefore.evaluation.report import Report, writable

LINE = ([0, 1], [1, 0])
REPORT = Report(
    "Ranking",
    {"all_systems": [{"system": "a", "nDCG": 0.5}, {"MAP_95": [0.1, 0.2], "system": "b"}]},
    plots=[
        Plot("Both", "x", "y", {"a": LINE, "b": LINE}, caption="Each <query> once."),
        Plot("Second", "x", "y", {"b": LINE}),
        Plot("Measures", "x", "y", {"precision": LINE, "answer rate": LINE}, system="b"),
    ],
    captions={"all_systems": "Means over 12 queries."},
)


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    REPORT.write_html(file := tmp_path_factory.mktemp("report") / "report.html")
    return file.read_text()


def test_readers_get_headers_and_captions_and_json_keeps_its_keys(page):
    for shown in (str(REPORT), page):
        for words in ("All systems", "Means over 12 queries.", "nDCG", "MAP, 95% interval"):
            assert words in shown
    assert "<td>b</td><td>-</td><td>0.100 to 0.200</td>" in page
    assert "<figcaption>Each &lt;query&gt; once." in page
    assert "MAP_95" in REPORT.to_dict()["all_systems"][1]


def test_a_system_is_named_in_every_plot_and_keeps_its_colour(page):
    images = [base64.b64decode(data).decode() for data in re.findall(r'base64,([^"]+)', page)]
    both, second, measures = (set(re.findall(r'<path stroke="(#\w+)"', image)) for image in images)
    assert second == measures < both
    assert (len(second), len(both)) == (1, 2)
    assert "Second: b" in images[1]
    assert "b: precision<" in images[2] and "b: answer rate (dashed)<" in images[2]


@pytest.mark.parametrize("kind", ["lines", "diagonal"])
@pytest.mark.parametrize("points", [([0.5], [1]), ([0.9, 0.9 + 1e-15], [7, 7])])
def test_a_plot_of_one_point_is_drawn_and_names_stay_text(tmp_path, kind, points):
    series = {"<b>ü & $x$": points, "other": points}
    report = Report("Few", {}, plots=[Plot("Few", "x", "y", series, kind)])
    report.write_html(file := tmp_path / "report.html")
    (image,) = re.findall(r'base64,([^"]+)', file.read_text())
    drawing = ElementTree.fromstring(base64.b64decode(image))
    assert "<b>ü & $x$" in drawing.itertext()
    assert drawing.findall(".//{*}circle")


def test_a_path_that_cannot_be_written_is_refused(tmp_path):
    (tmp_path / "file").write_text("kept")
    for path in (tmp_path, tmp_path / "absent" / "r.html", tmp_path / "file" / "r.html"):
        with pytest.raises(AskedBeforeError, match=re.escape(str(path))):
            writable(path)
    for path in (None, tmp_path / "file", tmp_path / "new"):
        assert writable(path) == path
    assert [file.read_text() for file in tmp_path.iterdir()] == ["kept"]
