"""The JSON routes: our own, and those that other tools' clients already call."""
