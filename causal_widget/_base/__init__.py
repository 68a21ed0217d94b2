"""What every stage needs: array types, messages, errors, progress and safe writing."""
