"""A small declarative toolkit. A screen describes its widgets afresh whenever its state changes."""

from game.ui.widgets import plates
from game.ui.widgets.base import Canvas, Spacer, Widget
from game.ui.widgets.buttons import Button, Checkbox, Clickable, TileButton
from game.ui.widgets.dropdown import Dropdown, Option, choices
from game.ui.widgets.labels import Bar, Divider, Icon, KeyCap, Label, PictureBox, Segments
from game.ui.widgets.layers import Anchor, Floating, Stack
from game.ui.widgets.layout import Box, Column, GridLayout, Row, Wrap
from game.ui.widgets.numbers import Slider, number_field, stepper
from game.ui.widgets.panels import Panel, caption, card, heading
from game.ui.widgets.rich import DieGlyph, Glyph, Span, Text, TextPart, strong
from game.ui.widgets.scroll import Scroll
from game.ui.widgets.textfield import TextField

__all__ = [
    "Anchor",
    "Bar",
    "Box",
    "Button",
    "Canvas",
    "Checkbox",
    "Clickable",
    "Column",
    "DieGlyph",
    "Divider",
    "Dropdown",
    "Floating",
    "Glyph",
    "GridLayout",
    "Icon",
    "KeyCap",
    "Label",
    "Option",
    "Panel",
    "PictureBox",
    "Row",
    "Scroll",
    "Segments",
    "Slider",
    "Spacer",
    "Span",
    "Stack",
    "Text",
    "TextField",
    "TextPart",
    "TileButton",
    "Widget",
    "Wrap",
    "caption",
    "card",
    "choices",
    "heading",
    "number_field",
    "plates",
    "stepper",
    "strong",
]
