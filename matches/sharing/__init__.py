"""What search engines and link previews read: robots.txt, the sitemap, JSON-LD and pictures."""
