"""What people search for: reading it, pulling it, and routing each query through the map."""
