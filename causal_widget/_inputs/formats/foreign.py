"""Well-known files that are not read, so that each is refused by its name."""

import re
from collections.abc import Collection

from ..._base.errors import GraphError, graph_error
from ..._base.messages import Message

# Each value names the entry of the catalogue that says what it is and how to convert it.
_MAGIC = {
    rb"PAR1\x15": "foreign.parquet",
    rb"ARROW1\0|FEA1\0": "foreign.feather",
    rb"MATLAB \d\.\d MAT-file": "foreign.matlab",
    rb"\x89HDF": "foreign.hdf5",
    rb"RD[XA][23]\n|X\n\0\0\0[\2\3]": "foreign.r_data",
    rb"SQLite format 3\0": "foreign.sqlite",
    rb"BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|\x28\xb5\x2f\xfd|Rar!\x1a": "foreign.archive",
    rb"(?s:.{257})ustar[\0 ]": "foreign.archive",
    rb"%PDF-\d|\x89PNG|\xff\xd8\xff|GIF8[79]a(?s:.{0,8})\0": "foreign.picture",
}
KNOWLEDGE = r"\A(?://.*\n|\s)*+(?i:/knowledge|addtemporal|forbiddirect|requiredirect)[\s,]*$"
# A line of lavaan's syntax, such as y ~ 0.5*x + w, f =~ a + b, a ~~ b or total := c + d.
_FORMULA = r"[\w.]++(?: *+\+ *+[\w.]++)*+ *+(?:=~|~~?+|:=) *+(?:[\w.+*() ]|-(?!-))++(?:#.*+)?"
_TEXT = {
    r"\A\s*\{\\rtf": "foreign.rtf",
    r"^ *@startuml": "foreign.plantuml",
    r"\A\s*(sequenceDiagram|(state|class|er)Diagram)\b": "foreign.mermaid",
    r'\A\s*belief network\s+"': "foreign.dsc",
    r"\A(?:%.*\n|\s)*+\*(?i:vertices|network)\s": "foreign.pajek",
    r"\A(?://.*\n|\s)*+bnet\s+\w+\s*\{": "foreign.netica",
    rf"\A(?:#.*\n|\s)*+(?:{_FORMULA}(?:[;\n](?:#.*+|\s)*+|\Z))++\Z": "foreign.formulas",
    r"^[#> ]*+(?:lavaan \(?\d[\d.-]*+\)? (?:ended|did|converged|--)"
    r"|(?:Regressions|Latent Variables|Covariances): *+\n[#> ]*+Estimate )": "foreign.lavaan",
    r'\A[\s#",;]*+(?:lhs|lval)[ \t",;]++op[ \t",;]++(?:rhs|rval)\b': "foreign.parameters",
    r"^[#> ]*+(?:Coefficients:.*+\n[#> ]*+Estimate +Std\. Error|Mplus VERSION \d"
    r"|\w[\w ]{0,40} Regression Results *+\n=====)": "foreign.model_summary",
    r"^ *\\(begin\{tikzpicture|documentclass)": "foreign.latex",
    KNOWLEDGE: "foreign.knowledge",
    r"\A(?:\s*<\?xml.*?>)?\s*<(bayesNet|semIm|graph>\s*<variables)": "foreign.tetrad_xml",
    r"\A(?:#.*\n|\s)*+[^\n<>,;]++<= *+[^\W\d][^\n<>]*+$": "foreign.parents",
    r"\Aversion https://git-lfs": "foreign.lfs",
    r'^ *(\[\d+,\] |\[,1\]|\[1\] "(?!\[)|# A tibble|IGRAPH \w)'
    r"|^ *(Bayesian network learned via|Random/Generated Bayesian network)"
    r"|^ *Object of class .(pcAlgo|fciAlgo).": "foreign.r_output",
}
_MEMBERS = {
    r".*\.npy": "foreign.npz",
    r"content\.xml|xl/workbook\.bin|Index/Document\.iwa": "foreign.workbook",
    r"(word|ppt)/.*": "foreign.document",
    r".*/data\.pkl": "foreign.torch",
}
# These have no mark of their own, so only their extension tells why they could not be read.
_EXTENSIONS = {"sif": "foreign.sif", "yaml": "foreign.yaml", "yml": "foreign.yaml"}


def _refused(key: str) -> GraphError:
    return graph_error("error.foreign", kind=Message(key))


def check_bytes(content: bytes) -> None:
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise graph_error("error.old_excel")
    if re.match(rb"\x80[\x02-\x05]", content):
        raise graph_error("error.pickle")
    for magic, key in _MAGIC.items():
        if re.match(magic, content):
            raise _refused(key)


def check_text(start: str) -> None:
    for pattern, key in _TEXT.items():
        if re.search(pattern, start[:4096], re.M):
            raise _refused(key)


def check_archive(members: Collection[str]) -> None:
    """Refuse a zip file that is no .xlsx workbook."""
    if not any(re.fullmatch(r"xl/workbook\w*\.xml", member) for member in members):
        kinds = (k for p, k in _MEMBERS.items() if any(re.fullmatch(p, m) for m in members))
        raise _refused(next(kinds, "foreign.archive"))


def check_extension(name: str | None) -> None:
    if key := _EXTENSIONS.get((name or "").rpartition(".")[2].lower()):
        raise _refused(key)
