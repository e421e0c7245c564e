"""Reading the files people write, and writing files safely."""
