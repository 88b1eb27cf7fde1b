"""Orders patches by how likely each is to be correct."""
