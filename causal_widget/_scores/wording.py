"""The words for a pair. Where neither graph is true, nothing is added, removed, right or wrong."""

from .._base.messages import Message, catalogue
from .pair import AlignedPair


def phrase(pair: AlignedPair, key: str, **names: str) -> Message:
    """That entry, or its twin under [neutral]. `names` take the place of the pair's titles."""
    is_neutral = not pair.truth and f"neutral.{key}" in catalogue()
    return Message(f"neutral.{key}" if is_neutral else key, **pair.titles._asdict() | names)
