"""`python -m companion` is the `rummy-companion` command."""

from companion.cli import main

main(prog_name="rummy-companion")
