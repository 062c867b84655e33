"""Series: tournaments that are held daily or on some weekdays, and open by themselves."""
