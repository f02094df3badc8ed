"""What people do. Forms, the API and the command are thin adapters over these functions."""
