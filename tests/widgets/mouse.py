"""What the canvas would send, without a browser."""

from kernlab_edu.widgets.painter import HEIGHT, WIDTH


def send(lab, kind, xy, gesture="g", panel="plane", **extra):
    x, y = lab._painter.axes[panel].transData.transform(xy) / (WIDTH, HEIGHT)
    lab._on_canvas(
        kind, {"x": x, "y": y, "reach": 0.01, "gesture": gesture, "shift": False} | extra
    )


def click(lab, xy, **extra):
    for kind in ("press", "release"):
        send(lab, kind, xy, **{"gesture": str(xy)} | extra)


def drawn(lab, gid, panel="plane"):
    return [a for a in lab._painter.axes[panel].get_children() if a.get_gid() == gid]


def rest(lab):
    """Say "rest" as the browser does: again and again, until the lab has finished."""
    lab._on_canvas("rest", {})
    while lab._settling.stale:
        lab._on_canvas("rest", {})
