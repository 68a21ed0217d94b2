"""What the browser is told. Everything here only reads the state."""
