"""What anyone looks at. Each view is built once, from a snapshot and an audience."""
