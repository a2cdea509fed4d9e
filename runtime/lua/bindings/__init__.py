"""Writes both halves of a function's binding from its declaration.

They are written as source, because a loop over the parameters would double the cost of a call.
"""
