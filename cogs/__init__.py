"""The commands. Each reads its options, calls one service and shows the result.

Discord shows each command's docstring, and its `Args`, to members.
"""
