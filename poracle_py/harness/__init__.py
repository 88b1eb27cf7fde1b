"""What a harness author imports: conditions, inputs and comparison."""
