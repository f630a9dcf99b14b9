"""Tables and figures, built from score files alone."""
