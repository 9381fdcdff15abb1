"""The checks of the course's sheets. Their names and the answers' signatures are permanent."""

from . import sheet08, sheet10, sheet12, sheet13, sheet14, sheet15

CHECKS = {
    f"{sheet.__name__[-2:]}.{name.removeprefix('check_')}": function
    for sheet in (sheet08, sheet10, sheet12, sheet13, sheet14, sheet15)
    for name, function in vars(sheet).items()
    if name.startswith("check_")
}
