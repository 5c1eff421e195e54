"""Short drills, written in a test."""

from game.drills import failures, load_drill


def played(folder, picture, creatures, *steps, version=2):
    """The drill, once it has passed. `creatures` and each step are the insides of TOML tables."""
    lines = [
        f"version = {version}" if version else "",
        'map = """' + "\n".join(picture.split()) + '"""',
        *(f"creatures.{id} = {{ {keys} }}" for id, keys in creatures.items()),
        "steps = [" + ", ".join(f"{{ {step} }}" for step in steps) + "]",
    ]
    path = folder / "scene.toml"
    path.write_text("\n".join(lines), "utf-8")
    drill = load_drill(path)
    assert [str(finding) for finding in failures(drill)] == []
    return drill


def end(*ids):
    return [f'by = "{id}", do = "end"' for id in ids]
