"""`--preset paper`: the section paper's own evidence, features and ranker."""
