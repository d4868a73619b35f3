"""What is put before people, and their answers."""
