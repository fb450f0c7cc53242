"""Scripts that `common.workers` runs, each in a process of its own.

Each reads standard input and writes standard output. They import nothing of the project's, so that they start quickly.
"""
