"""The `rejoinder` command."""

from rejoinder.imports import import_lean

__all__ = ["main"]


def main() -> None:
    import_lean("structlog")
    from rejoinder.cli import commands

    commands.main()
