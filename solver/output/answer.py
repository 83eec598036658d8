"""What every reporting command hands to the output step."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from solver.output.data import Document, Table, as_json


class Answer(ABC):
    """One result in three formats, of which only the one asked for is worked out."""

    @abstractmethod
    def text(self) -> str: ...

    @abstractmethod
    def document(self) -> Document: ...

    @abstractmethod
    def table(self) -> Table: ...

    def render(self, format: str) -> Iterable[str]:
        if format == "json":
            return as_json(self.document())
        return self.table().as_csv() if format == "csv" else [self.text()]
