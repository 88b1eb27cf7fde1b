"""One small reader for each way in which tools write patches down."""
