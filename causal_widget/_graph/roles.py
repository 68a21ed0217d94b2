"""What a source knew about its nodes besides their names. Lags are in the names: see lags.py."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from .._base.types import Ints

ROLE_NAMES = ("latent", "exposure", "outcome", "selected")


@dataclass(frozen=True)
class Roles:
    """Nodes go by their indices. A position is x + iy with y downward, in the source's units."""

    latent: tuple[int, ...] = ()
    exposure: tuple[int, ...] = ()
    outcome: tuple[int, ...] = ()
    positions: Mapping[int, complex] = field(default_factory=dict)
    # The sample was chosen by these, so every analysis is conditioned on them.
    selected: tuple[int, ...] = ()
    # The variance of a node's own noise, which is dagitty's eps.
    variances: Mapping[int, float] = field(default_factory=dict)

    def __bool__(self) -> bool:
        has_roles = self.latent or self.exposure or self.outcome or self.selected
        return bool(has_roles or self.positions or self.variances)

    def renumber(self, index: Ints) -> Roles:
        """Make node i node index[i], or drop it if that is negative."""
        if not self:
            return self
        new = index.tolist()
        latent, exposure, outcome, selected = (
            tuple(sorted({new[i] for i in getattr(self, role) if new[i] >= 0}))
            for role in ROLE_NAMES
        )
        positions = {new[i]: point for i, point in self.positions.items() if new[i] >= 0}
        variances = {new[i]: value for i, value in self.variances.items() if new[i] >= 0}
        return Roles(latent, exposure, outcome, positions, selected, variances)

    def attributes(self) -> dict[int, dict[str, bool | float]]:
        """Give each node's roles as flags, and its position as x and y, if it has any."""
        found: dict[int, dict[str, bool | float]] = {}
        for role in ROLE_NAMES:
            for node in getattr(self, role):
                found.setdefault(node, {})[role] = True
        for node, point in self.positions.items():
            found.setdefault(node, {}).update(x=point.real, y=point.imag)
        return found

    def attributes_with_variances(self) -> dict[int, dict[str, bool | float]]:
        """Give the roles and positions, and each node's variance as eps."""
        found = self.attributes()
        for node, variance in self.variances.items():
            found.setdefault(node, {})["eps"] = variance
        return found


NO_ROLES = Roles()
