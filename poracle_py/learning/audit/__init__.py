"""Whether a model's answer depends on how code is spelled."""
