"""The test oracle: whether a test without assertions passes on a method, without running it."""
