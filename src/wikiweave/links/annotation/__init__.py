"""Entity linking: every mention in many texts, with its concept."""
