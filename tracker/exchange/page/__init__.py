"""The players' page: one HTML file that asks nothing of any server."""
