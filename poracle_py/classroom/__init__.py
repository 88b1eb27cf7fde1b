"""Find-the-correct-patch exercises."""
