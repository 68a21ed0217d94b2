"""What each result says as a whole, as the evidence that a document is made from."""
