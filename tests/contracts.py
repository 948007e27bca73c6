"""Two kinds of contract that import-linter lacks. `pyproject.toml` uses them."""

import sys
from graphlib import CycleError, TopologicalSorter
from itertools import accumulate

from importlinter import Contract, ContractCheck, fields, output


class _Listing(Contract):
    def check(self, graph, verbose):
        faults = self.faults(graph)
        return ContractCheck(kept=not faults, metadata={"faults": faults})

    def render_broken_contract(self, check):
        for fault in check.metadata["faults"]:
            output.print_error(fault)


def _lineage(module):
    return set(accumulate(module.split("."), "{}.{}".format))


class NoCycles(_Listing):
    """Among modules, not folders. An import from another package runs that package too."""

    def faults(self, graph):
        needs = {module: set() for module in graph.modules}
        for module, needed in needs.items():
            for other in graph.find_modules_directly_imported_by(module):
                needed |= {other} | (_lineage(other) - _lineage(module))
        try:
            TopologicalSorter(needs).prepare()
        except CycleError as cycle:
            return [" imports ".join(reversed(cycle.args[1]))]
        return []


class StandardLibraryOnly(_Listing):
    """The `modules` import only each other and the standard library."""

    modules = fields.SetField(subfield=fields.StringField())

    def faults(self, graph):
        inside = {m for m in graph.modules if _lineage(m) & self.modules}
        return [
            f"{module} imports {other}"
            for module in sorted(inside)
            for other in graph.find_modules_directly_imported_by(module) - inside
            if other not in sys.stdlib_module_names
        ]
