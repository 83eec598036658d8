"""Launcher for a checkout: `python cli.py …` is `solve …`."""

from solver.commands.main import main

if __name__ == "__main__":
    main()
