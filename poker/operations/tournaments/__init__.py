"""What people do with tournaments."""
