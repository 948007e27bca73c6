"""The old import paths of modules that have moved or been split."""

import importlib
import sys
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

_SERVICES, _RULES = "services.noctvale", "rules.noctvale"


def _moved(old: str, new: str, names: str) -> dict[str, str]:
    """Each name went from one package to another. After `>` is the name that it now has."""
    pairs = (each.split(">") for each in names.split())
    return {f"{old}.{pair[0]}": f"{new}.{pair[-1]}" for pair in pairs}


_HOMES = {
    **_moved("commands", "dispatch", "client edge limiter metrics options reply request router"),
    **_moved("commands", "dispatch", "tree wire noctvale.live>live"),
    "commands.slash": "dispatch.slash dispatch.resume",
    "commands.noctvale.stunts": "commands.noctvale.actions",
    "commands.noctvale.follow": "cards.noctvale.deed",
    "cards.noctvale.loot": "cards.noctvale.condition",
    "services.privacy": "services.erasure services.mydata",
    "services.gloria.prospects": "services.gloria.project_odds",
    "services.gloria.ratings": "models.gloria.permissions",
    "models.gloria.inventory": "rules.gloria.inventory",
    "models.noctvale.copies": "models.noctvale.merging",
    **_moved("models.noctvale", _RULES, "career effects profiles surgery>surgeon"),
    **_moved("models.noctvale", _RULES, "dealings>purchases stunt>battle.actions"),
    **_moved(_SERVICES, f"{_SERVICES}.roster", "careers fighters gear purchases retinues"),
    **_moved(_SERVICES, f"{_SERVICES}.roster", "treasuries news>announcements"),
    **_moved(_SERVICES, f"{_SERVICES}.battle", "attacks battles checks condition field odds"),
    **_moved(_SERVICES, f"{_SERVICES}.battle", "spells turns musters>sides"),
    **_moved(_SERVICES, f"{_SERVICES}.league", "captives corrections leagues matches postgames"),
    **_moved(_SERVICES, f"{_SERVICES}.league", "reports scenarios surgeon"),
    **_moved(_SERVICES, f"{_RULES}.battle", "actions defences endings strikes stunts>actions"),
    **_moved(_SERVICES, f"{_RULES}.battle", "flow>turns launches>attacks looting>actions"),
    **_moved(_SERVICES, f"{_RULES}.battle", "moves>offers refusals>strikes sequels>attacks"),
    **_moved(_SERVICES, _RULES, "stages>attack marks>report"),
    **{
        f"{_SERVICES}.postgame_{name}": f"{_SERVICES}.league.postgames"
        for name in ("corrections", "moves", "prompts", "rolls", "spoils")
    },
}
MOVED = {f"bot.{old}": [f"bot.{each}" for each in new.split()] for old, new in _HOMES.items()}


class _Finder(MetaPathFinder, Loader):
    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        homes = [importlib.import_module(name) for name in MOVED[module.__name__]]
        if len(homes) == 1:
            sys.modules[module.__name__] = homes[0]
            return
        for home in homes:
            vars(module).update({k: v for k, v in vars(home).items() if not k.startswith("__")})


def install() -> None:
    sys.meta_path.append(_Finder())
