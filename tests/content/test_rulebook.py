import ast
import re
import tomllib
from functools import cache
from pathlib import Path

import pytest

import game.engine
from game.content import shipped_catalogue
from game.content.rulebook import open_book, pages, search
from game.content.rulebook.page import Paragraph, Ruling
from game.drills import drill_files
from game.formats.files import ASSETS, RULEBOOK


@cache
def shipped_book():
    return open_book(shipped_catalogue()).pages


def rules_cited_by_the_engine():
    """Every text passed as the `rule` of one of the engine's own functions or classes."""
    nodes = [
        node
        for path in Path(game.engine.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
    ]
    parameters = {"Refusal": ["rule"]}
    for node in nodes:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            names = [argument.arg for argument in node.args.args if argument.arg != "self"]
        elif isinstance(node, ast.ClassDef):
            names = [field.target.id for field in node.body if isinstance(field, ast.AnnAssign)]
        else:
            continue
        if "rule" in names:
            parameters[node.name] = names
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        names = parameters.get(getattr(call.func, "id", None) or getattr(call.func, "attr", ""), [])
        rule = dict(zip(names, call.args, strict=False)).get("rule")
        for choice in (rule.body, rule.orelse) if isinstance(rule, ast.IfExp) else (rule,):
            if isinstance(choice, ast.Constant):
                yield choice.value


@pytest.mark.slow
def test_every_rule_that_the_engine_cites_has_a_page():
    cited = set(rules_cited_by_the_engine())
    assert {"flanking", "cover", "rest", "opportunity"} <= cited
    assert not cited - set(pages())


def test_every_rule_that_a_drill_cites_has_a_page():
    cited = set()
    for path in drill_files([ASSETS / "drills"]):
        drill = tomllib.loads(path.read_text(encoding="utf-8"))
        for rules in [drill["rule"], *(step.get("refused", []) for step in drill["steps"])]:
            cited |= {rules} if isinstance(rules, str) else set(rules)
    assert len(cited) > 40
    assert not cited - set(pages())


def test_every_link_leads_to_a_page_and_no_id_is_used_twice():
    source = RULEBOOK.read_text(encoding="utf-8")
    assert set(re.findall(r"\]\(#(.*?)\)", source)) <= set(pages())
    assert source.count("\n### ") == len(set(re.findall(r'<a id="(.*?)">', source)) & set(pages()))


def test_rulings_are_set_apart_from_the_rule():
    rule, ruling = pages()["withdraw"].blocks
    assert isinstance(rule, Paragraph)
    assert isinstance(ruling, Ruling)
    assert ruling.blocks[0].line[0].words.startswith("You need not start")


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("Does walking diagonally up to a longspear provoke?", "threat"),
        ("AoO", "opportunity"),
        ("flanked", "flanking"),
        ("5-foot step", "step"),
        ("total defense", "full-defence"),
        ("crit", "critical"),
        ("fireball", "spell fireball"),
        ("ogre", "creature ogre"),
        ("shield", "item shield"),
    ],
)
def test_search_puts_the_right_page_first(query, first):
    assert search(query, shipped_book().values())[0].id == first


@pytest.mark.parametrize("query", ["", "xyzzy", "(?["])
def test_search_for_nonsense_finds_nothing(query):
    assert search(query, shipped_book().values()) == []
