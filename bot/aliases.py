"""The old import paths of modules that have moved or been split."""

import importlib
import sys
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

_MACHINERY = "client edge limiter metrics options reply request router tree wire"
_LEAGUE = "captives corrections leagues matches postgames reports scenarios surgeon"
_POSTGAME = "corrections moves prompts rolls spoils"

MOVED = {
    **{f"bot.commands.{name}": [f"bot.dispatch.{name}"] for name in _MACHINERY.split()},
    "bot.commands.slash": ["bot.dispatch.slash", "bot.dispatch.resume"],
    "bot.commands.noctvale.live": ["bot.dispatch.live"],
    **{
        f"bot.services.noctvale.{name}": [f"bot.services.noctvale.league.{name}"]
        for name in _LEAGUE.split()
    },
    **{
        f"bot.services.noctvale.postgame_{name}": ["bot.services.noctvale.league.postgames"]
        for name in _POSTGAME.split()
    },
    "bot.services.noctvale.marks": ["bot.rules.noctvale.report"],
    "bot.models.noctvale.surgery": ["bot.rules.noctvale.surgeon"],
    "bot.services.privacy": ["bot.services.erasure", "bot.services.mydata"],
    "bot.models.gloria.inventory": ["bot.rules.gloria.inventory"],
    "bot.services.gloria.prospects": ["bot.services.gloria.project_odds"],
    "bot.services.gloria.ratings": ["bot.models.gloria.permissions"],
}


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
