"""Lua modules, as Scribunto runs them, in a sandbox that has no files, network or Python."""
