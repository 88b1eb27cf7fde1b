"""The learned models. They order and suggest patches, and never reject one."""
