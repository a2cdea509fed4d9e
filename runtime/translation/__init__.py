"""Shows a game in another language, on the way out. Babel is imported only once a language is asked for."""
