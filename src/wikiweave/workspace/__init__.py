"""The folder of immutable tables through which all data moves."""
