"""What makes a site its club's own: a logo, a colour, a welcome, links and news."""
