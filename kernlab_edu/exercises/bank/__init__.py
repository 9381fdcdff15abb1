"""The checks of the course's sheets. Their names and the answers' signatures are permanent."""

from importlib import import_module

SHEETS = [f"{number:02}" for number in range(1, 19)]

CHECKS = {
    f"{sheet}.{name.removeprefix('check_')}": function
    for sheet in SHEETS
    for name, function in vars(import_module(f".sheet{sheet}", __name__)).items()
    if name.startswith("check_")
}
