"""Prints a command's usage and options from its parser, for cog. argparse's own layout differs between Pythons."""

from argparse import Action, ArgumentParser

from pixies.commands.main import parser


def _commands() -> dict[str, ArgumentParser]:
    return next(action.choices for action in parser()._actions if isinstance(action.choices, dict))


def _written(action: Action) -> str:
    value = "\\|".join(map(str, action.choices)) if action.choices else str(action.metavar or "")
    if not action.option_strings:
        return {"+": "{}...", "*": "[{}...]"}.get(str(action.nargs), "{}").format(value)
    return f"{', '.join(action.option_strings)} {value}".strip()


def _sentence(words: str | None) -> str:
    return words[0].upper() + words[1:] if words else ""


def options(name: str) -> None:
    command = _commands()[name]
    apart = [group._group_actions for group in command._mutually_exclusive_groups]
    print("\n| Argument | Means |\n| --- | --- |")
    for action in (action for action in command._actions if action.dest != "help"):
        others = [
            option.option_strings[0] for group in apart if action in group for option in group if option is not action
        ]
        print(f"| `{_written(action)}` | {_sentence(action.help)}{''.join(f'; not with `{o}`' for o in others)} |")
    print()
