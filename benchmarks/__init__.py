"""Measures Poracle beside Jazzer (`compare`) and on thousands of patches (`scale`)."""
