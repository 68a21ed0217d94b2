"""Tables of data among the uploads. They come through the same button as graphs."""

from dataclasses import replace

from ..._base.messages import Message, quote
from ..._inputs.data_files import is_clearly_data, nodes_in_header
from ..._stats.data_table import DataTable, column_names
from ..action import Context, action
from ..doubtful_lists import is_held_back
from ..entries import Entry
from ..results.check import ShownCheck
from ..state import Alert, State
from .columns import table_in


def is_data(entry: Entry, state: State) -> bool:
    """Whether its columns are the other graphs' nodes, and it is no graph of those nodes itself.

    Before there is any graph, a long table that cannot be read as one is data too.
    """
    own = entry.reading.graph if entry.reading else None
    if entry.origin != "upload" or entry.content is None or (own and own.nodes.complete):
        return False
    others = [graph for graph in state.graphs.values() if graph is not own]
    if not others:
        return own is None and not is_held_back(entry) and is_clearly_data(entry.content)
    found = nodes_in_header(entry.content, column_names(others))
    return len(found) > 1 and not (own and found.intersection(own.names))


def with_data(state: State, file: str, content: bytes) -> State:
    """Raises if the table does not serve the graphs on screen, unless only their names differ."""
    table = DataTable.from_file(content, file, state.graphs.values())
    shown = state.shown
    named_alike = {name: g for name, g in shown.items() if not table.columns_for(g)[1]}
    truth = state.compared.truth and ShownCheck.key in state.results
    state = ShownCheck.of_table(table, named_alike).opened_in(_without_refused_tables(state))
    matched = table_in(state) or table
    lacks_columns = any(matched.columns_for(graph)[1] for graph in shown.values())
    if lacks_columns:
        state = state.with_tool("graphs", section="data")
    state = state.changed(learning=replace(state.tools.learning, columns=None))
    state = state if state.graphs else state.with_tool("graphs", section="learn")
    key = "check.added" if shown and not lacks_columns else "table.added"
    said = Message(key, file=quote(file), rows=table.rows)
    return state.changed(truth=truth).with_alert(Alert(said))


def _without_refused_tables(state: State) -> State:
    """A good table takes away the errors of those that were tried before it."""

    def is_refused_table(entry: Entry) -> bool:
        is_refused = entry.reading is None and not is_held_back(entry)
        return is_refused and entry.content is not None and is_clearly_data(entry.content)

    entries = {name: e for name, e in state.entries.items() if not is_refused_table(e)}
    alerts = tuple(alert for alert in state.session.alerts if alert.graph or not alert.is_error)
    inspected = state.tools.inspected if state.tools.inspected in entries else None
    return state.changed(entries=entries, alerts=alerts, inspected=inspected)


@action
def use_as_data(state: State, context: Context, name: str) -> State:
    entry = state.entries.get(name)
    if entry is None or entry.content is None:  # the button was pressed twice
        return state
    rest = {other: own for other, own in state.entries.items() if other != name}
    return with_data(state.changed(entries=rest).with_pickers_filled(), name, entry.content)
