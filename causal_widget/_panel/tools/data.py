"""Tables of data among the uploads. They come through the same button as graphs."""

from ..._base.messages import Message, quote
from ..._inputs.data_files import nodes_in_header
from ..._stats.data_table import DataTable, column_names
from ..action import Context, action
from ..entries import Entry
from ..results.check import ShownCheck
from ..state import Alert, State


def is_data(entry: Entry, state: State) -> bool:
    """Whether its columns are the other graphs' nodes, and it is no graph of those nodes itself."""
    own = entry.reading.graph if entry.reading else None
    if entry.origin != "upload" or entry.content is None or (own and own.nodes.complete):
        return False
    others = [graph for graph in state.graphs.values() if graph is not own]
    found = nodes_in_header(entry.content, column_names(others)) if others else set()
    return len(found) > 1 and not (own and found.intersection(own.names))


def with_data(state: State, file: str, content: bytes) -> State:
    """Raises if the table does not serve the graphs on screen."""
    table = DataTable.from_file(content, file, state.graphs.values())
    shown = {name: state.graphs[name] for name, _ in state.sides}
    truth = state.compared.truth and ShownCheck.key in state.results
    state = ShownCheck.of_table(table, shown).opened_in(state).changed(truth=truth)
    for text in (*table.notes, Message("check.added", file=quote(file), rows=table.rows)):
        state = state.with_alert(Alert(text))
    return state


@action
def use_as_data(state: State, context: Context, name: str) -> State:
    entry = state.entries.get(name)
    if entry is None or entry.content is None:  # the button was pressed twice
        return state
    rest = {other: own for other, own in state.entries.items() if other != name}
    return with_data(state.changed(entries=rest).with_pickers_filled(), name, entry.content)
