"""The panel's tools. Each module has one tool's actions, and the data that its page shows."""
