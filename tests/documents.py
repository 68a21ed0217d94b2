"""Reading a saved document as someone without scripts does."""

import base64
import re
import zlib

from bs4 import BeautifulSoup


class Document:
    def __init__(self, path):
        self.source = path.read_text("utf-8")
        self.page = BeautifulSoup(self.source, "lxml").main

    @classmethod
    def of(cls, result, folder, **options):
        result.save(folder / "review.html", **options)
        return cls(folder / "review.html")

    @property
    def title(self):
        return self.page.h1.text

    @property
    def answers(self):
        return {each.dt.text: each.dd.text for each in self.page.select(".answers > div")}

    @property
    def warnings(self):
        return [each.text for each in self.page.select(".warning")]

    @property
    def headings(self):
        return [each.text for each in self.page.select("h2")]

    @property
    def methods(self):
        return self.section("Methods").p.text

    @property
    def everything(self):
        """The whole file, with the pages that are compressed in it."""
        packed = re.findall(r'"packed":"([^"]+)"', self.source)
        return self.source + "".join(zlib.decompress(base64.b64decode(p)).decode() for p in packed)

    def section(self, heading):
        return self.page.find("h2", string=heading).parent

    def table(self, heading, number=0):
        """Each row's cells by their titles, those under the fold included."""
        table = self.section(heading).select(".table")[number]
        titles = [each.text for each in table.thead.select("th")]
        rows = ([cell.text for cell in body.tr.select("td")] for body in table.select("tbody"))
        return [dict(zip(titles, row, strict=True)) for row in rows]


def numbers(cell):
    plain = cell.replace("−", "-").replace(",", "")
    return [float(each) for each in re.findall(r"-?\d+(?:\.\d+)?", plain)]
