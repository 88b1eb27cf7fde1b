"""What the neural models share: a byte-pair tokenizer, a training loop and a way of storing and loading."""
