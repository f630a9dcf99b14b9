"""`python -m reword`."""

from reword.cli import main

main()
