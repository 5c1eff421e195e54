"""A small declarative toolkit. A screen describes its widgets afresh whenever its state changes."""

from game.ui.widgets import plates
from game.ui.widgets.base import Canvas, Spacer, Widget
from game.ui.widgets.buttons import Button, Checkbox, Clickable, Tile
from game.ui.widgets.dropdown import Dropdown, Option, choices
from game.ui.widgets.labels import Bar, Divider, Icon, KeyCap, Label, Picture, Segments
from game.ui.widgets.layers import Anchor, Floating, Stack
from game.ui.widgets.layout import Column, Grid, Row, Wrap
from game.ui.widgets.numbers import Slider, stepper
from game.ui.widgets.panels import Box, Panel, caption, card, heading
from game.ui.widgets.rich import Die, Glyph, Part, Span, Text, strong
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
    "Die",
    "Divider",
    "Dropdown",
    "Floating",
    "Glyph",
    "Grid",
    "Icon",
    "KeyCap",
    "Label",
    "Option",
    "Panel",
    "Part",
    "Picture",
    "Row",
    "Scroll",
    "Segments",
    "Slider",
    "Spacer",
    "Span",
    "Stack",
    "Text",
    "TextField",
    "Tile",
    "Widget",
    "Wrap",
    "caption",
    "card",
    "choices",
    "heading",
    "plates",
    "stepper",
    "strong",
]
