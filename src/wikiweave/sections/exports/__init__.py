"""The title index and the matched sections, as files and tables for other tools."""
