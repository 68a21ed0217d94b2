"""Learn the estimates of causal_widget.examples.sachs() from the Sachs measurements.

    pip install . causal-learn lingam "scipy>=1.11" gcastle torch
    python scripts/learn_sachs.py MEASUREMENTS.tsv

The measurements are those of Sachs et al. (2005), as published in cmu-phil/example-causal-datasets
(CC0): 7,466 cells, whose first 11 columns are the proteins as log(x + 10). The files in the
package came from causal-learn 0.1.4.8, lingam 1.12.2 and gCastle 1.0.4.
"""

import sys
from pathlib import Path

import lingam
import pandas as pd
from castle.algorithms import Notears
from causallearn.search.ConstraintBased.FCI import fci
from causallearn.search.ConstraintBased.PC import pc
from causallearn.search.ScoreBased.GES import ges

import causal_widget as cw

FOLDER = Path(__file__).parent.parent / "causal_widget" / "_data" / "sachs"


def main(measurements: str) -> None:
    data = pd.read_csv(measurements, sep="\t").iloc[:, :11]
    notears = Notears()
    notears.learn(data)
    results = {
        "PC": pc(data.to_numpy(), 0.05, show_progress=False),
        "GES": ges(data.to_numpy()),
        "FCI": fci(data.to_numpy(), alpha=0.05, show_progress=False),
        "DirectLiNGAM": lingam.DirectLiNGAM().fit(data),
        "NOTEARS": notears,
    }
    for name, result in results.items():
        graph = cw.as_graph(result, nodes=data.columns)
        graph.save(FOLDER / f"{name}.csv")
        print(name, graph, cw.compare(FOLDER / "truth.csv", graph))


if __name__ == "__main__":
    main(sys.argv[1])
