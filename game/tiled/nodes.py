"""One element of a Tiled file, read with checks whose errors name the file and the place."""

import base64
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element

from game.formats.files import FileError
from game.tiled.documents import locate
from game.tiled.limits import MAX_NESTING, Allowance
from game.tiled.model import Colour, Picture, Properties, Value, parse_colour, word

FAR = 10_000_000
"""No position or size in pixels lies beyond this."""


@dataclass(frozen=True)
class Node:
    element: Element
    path: Path
    place: str
    allowance: Allowance

    def error(self, cause: str) -> FileError:
        return FileError(self.path, f"{self.place}: {cause}" if self.place else cause)

    def children(self, *tags: str) -> Iterator["Node"]:
        for child in self.element:
            if child.tag in tags:
                name = child.get("name")
                label = f"{child.tag} {name[:40]!r}" if name else f"{child.tag} {child.get('id', '')[:12]}"
                yield Node(child, self.path, f"{self.place}, {label}".strip(", "), self.allowance)

    def child(self, tag: str) -> "Node | None":
        return next(self.children(tag), None)

    def text(self, key: str, default: str = "") -> str:
        return self.element.get(key, default)

    def role(self) -> str:
        """Its class, which every Tiled but 1.9 calls its type."""
        return word(self.text("type") or self.text("class"))

    def flag(self, key: str, default: bool = False) -> bool:
        return word(self.text(key, str(default))) not in ("0", "false", "")

    def number(self, key: str, default: float | None = 0, low: float = -FAR, high: float = FAR) -> float:
        """A numeric attribute. With a default of None it must be there."""
        text = self.text(key).strip()
        if not text:
            if default is None:
                raise self.error(f"{key} is missing; save the file again in Tiled")
            return default
        try:
            if low <= float(text) <= high:
                return float(text)
        except ValueError:
            pass
        raise self.error(f"{key} is {text[:20]!r}; make it a number from {low:,} to the limit of {high:,}")

    def whole(self, key: str, default: int | None = 0, low: int = -FAR, high: int = FAR) -> int:
        return int(self.number(key, default, low, high))

    def colour(self, key: str) -> Colour | None:
        colour = parse_colour(self.text(key))
        if colour is None and self.text(key).strip():
            raise self.error(f"{key} is {self.text(key)[:20]!r}; write a colour such as #ff8800")
        return colour

    def base64(self) -> bytes:
        try:
            return base64.b64decode(self.element.text or "")
        except ValueError as error:
            raise self.error("its Base64 is damaged; save the file again in Tiled") from error

    def file(self, key: str, what: str) -> Path:
        """The tileset or template that an attribute names."""
        path = locate(self.path, self.text(key))
        if not path.is_file():
            raise self.error(f"the {what} {self.text(key)} is missing; put it at {path}")
        return path

    def picture(self) -> Picture | None:
        image = self.child("image")
        if image is None:
            return None
        size, transparent = (image.whole("width"), image.whole("height")), image.colour("trans")
        source = image.text("source")
        if source.startswith("data:"):
            image.element.text = source.partition(",")[2]
            return Picture(self.path, image.base64(), transparent, size)
        if source:
            return Picture(locate(self.path, source), None, transparent, size)
        data = image.child("data")
        return Picture(self.path, data.base64(), transparent, size) if data else None

    def properties(self, depth: int = 0) -> Properties:
        return {
            word(member.text("name")): member._value(depth)
            for members in self.children("properties")
            for member in members.children("property")
        }

    def _value(self, depth: int) -> Value:
        self.allowance.spend("properties")
        if depth > MAX_NESTING:
            raise FileError(
                self.path, f"properties nest deeper than the limit of {MAX_NESTING}; flatten them"
            )
        if self.text("type") == "class":
            return self.properties(depth + 1)
        if self.text("type") == "list":
            return [item._value(depth + 1) for item in self.children("item")]
        return self.text("value", self.element.text or "").strip()
