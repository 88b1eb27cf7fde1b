"""The errors that reach users."""


class PoracleError(Exception):
    """The run could not be made. The message names the cause and, where there is one, the remedy."""


class HarnessError(PoracleError):
    """A mistake in a harness, as opposed to a fault in a patch."""


class InvalidPatch(PoracleError):
    """One patch does not apply or does not compile. The others are unaffected."""
