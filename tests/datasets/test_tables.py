import io
import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from kernlab_edu.datasets import read_table

SMALL = pd.DataFrame(
    {"durée_$": [1.5, -2.25, 1234.5, 0.125], "<b>n</b>": [3, 0, 7, 3], "label": [1, -1, -1, 1]}
)


def csv(frame, **options):
    return frame.to_csv(**{"index": False, "lineterminator": "\n"} | options)


def xlsx(frame, **options):
    frame.to_excel(stream := io.BytesIO(), **{"index": False} | options)
    return stream.getvalue()


def padded(frame):
    lines = [f",{line.replace(',', ',,', 1)},," for line in csv(frame).splitlines()]
    return "\n".join(["", ",,,", *lines[:3], "", *lines[3:], ",,,", ""])


FORMS = {
    "clean": csv,
    "tabs": lambda f: csv(f, sep="\t"),
    "spaces": lambda f: csv(f, sep=" ").replace(" ", "   "),
    "semicolons": lambda f: csv(f, sep=";"),
    "decimal commas": lambda f: csv(f, sep=";", decimal=","),
    "quoted decimal commas": lambda f: csv(f, decimal=","),
    "sep line": lambda f: "sep=|\r\n" + csv(f, sep="|", lineterminator="\r\n"),
    "old Mac": lambda f: csv(f, lineterminator="\r"),
    "utf-8 with a mark": lambda f: csv(f).encode("utf-8-sig"),
    "cp1252": lambda f: csv(f, sep=";", decimal=",").encode("cp1252"),
    "Unicode text": lambda f: csv(f, sep="\t").encode("utf-16"),
    "title": lambda f: "Essai n° 2; série A\n\n" + csv(f),
    "padded title": lambda f: "Trial, again" + ";" * (f.shape[1] - 1) + "\n" + csv(f, sep=";"),
    "empty rows and columns": padded,
    "no header": lambda f: csv(f, header=False),
    "index": lambda f: csv(f, index=True),
    "index twice": lambda f: csv(f.reset_index(names="Unnamed: 0"), index=True),
    "R's index": lambda f: csv(f.set_axis(f.index + 1), sep=" ", index=True, index_label=False),
    "NumPy's": lambda f: "# " + csv(f, sep=" "),
    "stray spaces": lambda f: csv(f).replace(",", " , "),
    "capitals": lambda f: csv(f.rename(columns=str.upper)),
    "words": lambda f: csv(f.assign(label=f.label.map({1: "oui", -1: "non"}))),
    "xlsx": xlsx,
    "xlsx, moved and indexed": lambda f: xlsx(f, startrow=2, startcol=1, index=True),
}


@pytest.fixture
def read(tmp_path):
    def read(content, *arguments, **options):
        (path := tmp_path / "t").write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        return read_table(path, *arguments, **options)

    return read


def shared(name):
    if not (folder := os.environ.get("KERNLAB_EDU_DATA")):
        pytest.skip("KERNLAB_EDU_DATA is not set")
    return Path(folder) / name


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("source", ["small", "heart"])
def test_every_form_reads_as_the_clean_one(read, source, form):
    frame = SMALL if source == "small" else pd.read_csv(shared("heart.csv"))
    for label in [None] if form == "no header" else [None, " Label "]:
        table = read(FORMS[form](frame), label)
        assert table.X.tolist() == frame.iloc[:, :-1].to_numpy(float).tolist()
        words = frame.label.map({1: "oui", -1: "non"})
        assert table.y.tolist() == (words if form == "words" else frame.label).tolist()
        if form != "no header":
            assert [name.lower() for name in table.feature_names] == list(frame.columns[:-1])
        for aside in ("title", "index", "no header"):
            assert (aside in " ".join(table.notes)) == (aside in form)


def test_libsvm(read):
    table = read("# a comment\n+1 1:0.5 3:-2\n-1 2:1e-3 \n-1\n")
    assert table.X.tolist() == [[0.5, 0, -2], [0, 1e-3, 0], [0, 0, 0]]
    assert table.y.tolist() == [1, -1, -1]


def test_heart_scale_is_heart_on_another_scale():
    scaled, heart = read_table(shared("heart_scale")), read_table(shared("heart.csv"))
    assert scaled.X.shape == (270, 13) and (scaled.y == heart.y).all()
    assert np.corrcoef(scaled.X[:, 0], heart.X[:, 0])[0, 1] == pytest.approx(1)


def test_the_label_and_the_features(read):
    text = "kind,x,y,note\ncat,1,2,\ndog,3,4.5,\n"
    assert (read(text).label, read(text).feature_names) == ("kind", ("x", "y"))
    assert read(text).notes == ("The label is taken to be 'kind'.", "The column 'note' is empty.")
    assert read("a,smokes,y\n1,true,3\n2,false,4\n3,true,5\n").label == "y"
    assert read(text, "Y", features=["X"]).y.tolist() == [2, 4.5]
    assert read("a,b\n1,2\n3,4\n", False).X.shape == (2, 2)
    assert read("a,code\n1,007\n2,7\n").y.tolist() == ["007", "7"]
    assert "<b>n" not in read(csv(SMALL))._repr_html_()


def test_options_settle_what_is_ambiguous(read):
    text = "a;label\n1.234;1\n2.500;2\n"
    assert read(text, decimal=".").X.ravel().tolist() == [1.234, 2.5]
    assert read(text, decimal=",").X.ravel().tolist() == [1234, 2500]
    assert read("a;label\n1.234,5;1\n2 500;2\n").X.ravel().tolist() == [1234.5, 2500]
    assert read("h\n1,5\n2,5\n", False, decimal=",").X.tolist() == [[1.5], [2.5]]
    assert "Row 3 is empty" in read('h\n1.5\n""\n3.5\n', False).notes[0]
    assert len(read("0,1,2\n5,6,1\n", header=True).X) == 1
    with pd.ExcelWriter(stream := io.BytesIO()) as book:
        SMALL.to_excel(book, sheet_name="one")
        SMALL[:2].to_excel(book, sheet_name="two")
    assert len(read(stream.getvalue(), sheet="two").X) == 2
    with pytest.raises(ValueError, match="'one', 'two'. Choose one"):
        read(stream.getvalue())


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("a,b,label\n1,2,1\n\n3,,1\n", "row 4, column 'b' has no value. Fill"),
        ("sep=;\na;b;label\n1;?;1\n", "row 3, column 'b' has no value"),
        ("a,b,label\n1,2,x\n3,4,\n", "row 3, column 'label' has no value"),
        ("a,b,label\n1,2,\n3,4,\n", "row 2, column 'label' has no value"),
        ("a,b,label\n1,2,1\n3,4\n", "row 3, column 'label' has no value"),
        ("a,b,label\n1,2,1\n3,4o,1\n5,6,1\n", "row 3, column 'b' holds '4o'.*Correct it"),
        ("a,sex,label\n1,f,1\n2,m,1\n", "row 2, column 'sex' holds 'f'.*Code that column"),
        ("a,b,label\n1,2,1\n3,4,5,1\n5,6,1\n7,8,1\n", "row 3 has '1' in a column with no name"),
        ("a;label\n1.234;1\n", "row 2, column 'a' holds 1.234, which may be"),
        ("a;label\n1,5;1\n2,5;1\n3.5;1\n", "row 4, column 'a' holds 3.5, but the decimal mark"),
        ("a,label\n1,Yes\n2,yes\n", "row 3, column 'label' holds 'yes'.*one way"),
        ("a,A,label\n1,2,1\n", "two columns are named"),
        ("h\n1,5\n2,5\n3,7\n", "one column with decimal commas"),
        ("NA,a\n4.9,a\n4,b\n", "row 1 could hold names or data"),
        ("land,2019,2020\nFR,1.5,2.5\nDE,1,2\n", "row 1 could hold names or data"),
        (",a,b\nr1,1,2\nr2,3,4\n\nTotal,4,6\n", "row 5, 'Total', seems to sum"),
        (",b,c\n1.5,2,0\n3.2,4,1\n", "row 2 has '1.5' in a column with no name"),
        ("0,1,2\n5,6,1\n", "names or data"),
        ("1,?,2\n5,6,1\n7,8,1\n", "row 1 could hold names or data"),
        ('a,label\n"1,2\n3,4\n', "quotation mark"),
        ("a,label\n", "no rows of data"),
        ("", "no rows of data"),
        ("+1 1:0.5\n-1 2:x\n", "row 2 is not"),
        ("+1 1:0.5 99999999:1\n", "limit is 2,000,000 cells"),
        (b"PK\x03\x04 cut short", "not a sound xlsx"),
        (b"\xd0\xcf\x11\xe0\0\0", "Save it as CSV"),
        (b"1," * 4_000_001, "over 8 MB"),
        (b"," * 3000 + b"\n" * 3000, "limit is 2,000,000 cells"),
        (xlsx(SMALL.assign(day=pd.Timestamp(2020, 1, 1))), "row 2, column 'day' holds '2020"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "",  # an xlsx holds the time
)
def test_what_is_unusable_is_named(read, content, words):
    with pytest.raises(ValueError, match=f"Cannot read t: .*{words}"):
        read(content)


def test_an_unknown_label_or_file(read, tmp_path):
    with pytest.raises(ValueError, match="no column 'lable'.*Did you mean 'label'"):
        read(csv(SMALL), "lable")
    with pytest.raises(ValueError, match="There is no file"):
        read_table(tmp_path / "absent.csv")
